"""Spelling help for error messages."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches


def did_you_mean(name: object, known: Iterable[object]) -> str:
    """A sentence that offers the known name nearest to `name`, with a leading space; or nothing."""
    spellings = {str(other).strip().casefold(): other for other in known}
    nearest = get_close_matches(str(name).strip().casefold(), spellings, n=1)
    return f" Did you mean {spellings[nearest[0]]!r}?" if nearest else ""
