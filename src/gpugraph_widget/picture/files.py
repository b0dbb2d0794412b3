"""Writing a file so that a failure leaves the one that was there."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Collection
from pathlib import Path

from gpugraph_widget.suggest import did_you_mean


def checked_path(path: str | os.PathLike[str], suffixes: Collection[str]) -> Path:
    """Raises for what could not be written, before any work is spent on it."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a file's name, such as 'graph.png', not {path!r}.")
    target = Path(path).expanduser()
    if target.suffix.lower() not in suffixes:
        hint = did_you_mean(target.suffix, suffixes)
        raise ValueError(f"The name must end in {' or '.join(suffixes)}: {str(path)!r}.{hint}")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(target.parent)!r} to save in.")
    if target.is_dir():
        raise IsADirectoryError(f"{str(path)!r} is a folder.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise PermissionError(f"{str(path)!r} may not be written.")
    return target


def write_whole(path: Path, data: bytes) -> None:
    """A link is followed, and a file that is replaced keeps its permissions."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
