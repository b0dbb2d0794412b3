"""Symbols and images that are drawn inside nodes."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image, ImageOps

from gpugraph_widget.picture.categories import OTHER, Categories
from gpugraph_widget.picture.style import Legend, Pictograms, as_text
from gpugraph_widget.tables.messages import shown

# One emoji can take ten code points.
_SYMBOL = re.compile(r".{0,3}|\W{4,10}")
_SIDE = 256
"""Of an image as it is kept, in pixels."""
_RIM = 18
"""The clear pixels around it, which leave a ring of the node's colour."""
_SMOOTH = Image.Resampling.LANCZOS


def is_pictogram(value: object) -> bool:
    """Text never names a file, so that a table cannot bring one into a shared picture."""
    if isinstance(value, str):
        return _SYMBOL.fullmatch(value) is not None
    return isinstance(value, os.PathLike | Image.Image)


def check_pictograms(value: Any, name: str) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"{name} must be a mapping of categories to symbols, not {shown(value)}.")
    _check(value.values(), name)


def _check(values: Iterable[object], name: str, remedy: str = "") -> None:
    for value in values:
        if not is_pictogram(value):
            raise ValueError(
                f"{name} takes a symbol, up to three characters, or an image as a pathlib.Path or "
                f"from Pillow; not {shown(value)}.{remedy}"
            )


def pictograms(values: pd.Series[Any], mapping: Any) -> tuple[Pictograms, Legend | None]:
    """With no `mapping` the values stand for themselves, and need no legend."""
    images: dict[object, Image.Image] = {}
    if values.dtype == object:
        # Pillow's images cannot be hashed, so each gets a stand-in.
        images = {("image", id(one)): one for one in values if isinstance(one, Image.Image)}
    if images:
        values = values.map(lambda one: ("image", id(one)) if isinstance(one, Image.Image) else one)
    categories = Categories(values, "node_pictogram")
    if mapping is None:
        remedy = " Choose symbols for categories with node_pictogram_mapping."
        if len(categories.distinct) > OTHER:
            raise ValueError(f"node_pictogram can have at most {OTHER} different values.{remedy}")
        named = np.arange(len(categories.distinct))
        distinct = (images.get(one, one) for one in categories.distinct)
        chosen = [one if is_pictogram(one) else as_text(one) for one in distinct]
        _check(chosen, "node_pictogram", remedy)
    else:
        named, rows = categories.among(mapping)
        symbols = list(mapping.values())
        chosen = [symbols[row] for row in rows]
    codes, entries = categories.coded(named)
    legend = Legend("node_pictogram", as_text(values.name), entries)
    return tabulated(codes, chosen), None if mapping is None else legend


def tabulated(codes: NDArray[np.uint8] | None, chosen: list[Any]) -> Pictograms:
    table = [one if isinstance(one, str) else _image(one) for one in chosen]
    return Pictograms(codes, (*table, *[""] * (256 - len(table))))


def _image(source: os.PathLike[str] | Image.Image) -> Image.Image:
    if isinstance(source, Image.Image):
        return _round(source)
    try:
        with Image.open(os.fspath(source)) as image:
            image.draft(None, (2 * _SIDE, 2 * _SIDE))
            return _round(image)
    except OSError as error:
        raise ValueError(f"node_pictogram cannot read an image: {error}") from None


def _round(image: Image.Image) -> Image.Image:
    """A square that is clear outside a circle. A photo is cut to that, and an icon shrunk."""
    image, across = ImageOps.exif_transpose(image).convert("RGBA"), _SIDE - 2 * _RIM
    if np.asarray(image.getchannel("A")).min() < 255:
        diagonal = int(np.ceil(np.hypot(*image.size)))
        image = image.resize([max(side * across // diagonal, 1) for side in image.size], _SMOOTH)
    else:
        offsets = np.arange(across) - (across - 1) / 2
        inside = np.clip(across / 2 - np.hypot(offsets[:, None], offsets), 0, 1)
        pixels = np.array(ImageOps.fit(image, (across, across), _SMOOTH))
        pixels[..., 3] = 255 * inside
        pixels[inside == 0] = 0
        image = Image.fromarray(pixels)
    # Made afresh, so that none of a photo's metadata goes with it.
    square = Image.new("RGBA", (_SIDE, _SIDE))
    square.paste(image, ((_SIDE - image.width) // 2, (_SIDE - image.height) // 2))
    return square
