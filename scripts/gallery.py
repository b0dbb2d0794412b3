"""Makes the pictures of docs/gallery.md by running its code: python -m scripts.gallery"""

from __future__ import annotations

import contextlib
import re
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).resolve().parent.parent / "docs"


def main() -> None:
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "gallery.md").read_text("utf-8"), re.DOTALL)
    with contextlib.chdir(DOCS / "gallery"):
        exec("\n".join(blocks), {})
        # A tenth of the size, for the repository's sake.
        for path in Path().glob("*.png"):
            with Image.open(path) as image:
                image.save(path.with_suffix(".webp"), quality=88, method=6)
            path.unlink()


if __name__ == "__main__":
    main()
