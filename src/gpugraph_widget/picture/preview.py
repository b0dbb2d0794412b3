"""A picture small enough to keep in a notebook."""

from __future__ import annotations

import io

import pandas as pd
from PIL import Image

from gpugraph_widget.picture.composing import Subject, compose
from gpugraph_widget.picture.options import Options
from gpugraph_widget.picture.painting import painted

MOST_BYTES = 225_000
"""In base64 that is 300 kB. With the widget's script, which a notebook may store too, under 500."""
COMMENT = b"gpugraph-widget"
"""It starts 24 bytes into the file, a multiple of three, so its base64 is always the same."""
_SHARPNESS = 1.5
_MOST_EDGES = {"hardware": 20_000_000, "software": 200_000}


def preview(subject: Subject, positions: pd.DataFrame) -> tuple[bytes, int]:
    """A JPEG, and the width in CSS pixels at which to show it."""
    gpu = subject.topology.gpu
    options = Options(font_size=10, scale=_SHARPNESS).on(subject.style.background)
    sheet = compose(subject, positions, options, _MOST_EDGES[gpu.adapter.tuning])
    image = Image.fromarray(painted(gpu, sheet)).convert("RGB")
    return within_limit(image), round(image.width / _SHARPNESS)


def within_limit(image: Image.Image) -> bytes:
    """Gives up quality first, and then resolution."""
    for quality in (88, 75, 60):
        file = io.BytesIO()
        image.save(file, "JPEG", quality=quality, subsampling=0, comment=COMMENT)
        if file.tell() <= MOST_BYTES:
            return file.getvalue()
    return within_limit(image.resize((3 * image.width // 4, 3 * image.height // 4)))
