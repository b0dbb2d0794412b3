"""Saving a widget's picture: to a file, and with its notebook."""

from __future__ import annotations

import os
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import pandas as pd
import traitlets

from gpugraph_widget.arguments import spell_checked
from gpugraph_widget.picture import svg
from gpugraph_widget.picture.composing import Subject, compose
from gpugraph_widget.picture.files import checked_path, write_whole
from gpugraph_widget.picture.options import Options
from gpugraph_widget.picture.painting import painted
from gpugraph_widget.picture.png import png_bytes
from gpugraph_widget.picture.preview import preview
from gpugraph_widget.picture.strokes import shown_edges
from gpugraph_widget.picture.style import Theme
from gpugraph_widget.picture.viz import styled_networkx
from gpugraph_widget.progress import Progress
from gpugraph_widget.tables.messages import warn_caller
from gpugraph_widget.widget.picking import Picking
from gpugraph_widget.widget.snapshot import HIDING_CSS, Snapshot, in_kernel


class Saving(Picking):
    """`Picking`, with `save` and the picture that a notebook keeps."""

    snapshot = traitlets.Bool(True, help="Whether a saved notebook keeps a picture of the widget.")
    _snapshot: Snapshot | None = None
    """None outside a notebook."""

    if TYPE_CHECKING:

        @property
        def positions(self) -> pd.DataFrame: ...
        def wait(self, timeout: float | None = None) -> bool: ...
        def _html(self) -> str: ...

    def __init__(self, **keywords: Any) -> None:
        self._css: str = self._css + HIDING_CSS
        super().__init__(**keywords)
        if in_kernel():
            self._snapshot = Snapshot(self, self._preview)

    @spell_checked
    def save(
        self,
        path: str | os.PathLike[str],
        *,
        width: int | None = None,
        height: int | None = None,
        theme: Theme | None = None,
        transparent: bool = False,
        legend: bool = True,
        labels: int | None = None,
        crop: bool = True,
        font: str | os.PathLike[str] | None = None,
        font_size: float = 9,
    ) -> None:
        """Wait until the layout is at rest, and write it to a file. No browser is needed.

        Args:
            path: Its ending chooses the format: `.png`, `.svg` or `.html`. The other arguments
                are for the first two. If saving fails, a file that was there is left as it was.
            width, height: In pixels, with the legend. One that is left out follows the layout's
                shape; with neither, the width is 2000.
            theme: "light" or "dark". None is the widget's `background`, or else light.
            transparent: Whether to leave out the background.
            legend: Whether to draw the legends, and the count of nodes that are out of view.
            labels: The most labels to draw, the largest nodes first. None suits the graph.
            crop: Whether to leave out nodes far from the rest, as the canvas does at first.
            font: An installed family's name, or a font file. None is DejaVu Sans.
            font_size: In the pixels of `node_size`, which grow with the picture.
        """
        look = "light" if theme is None else theme
        options = Options(width, height, look, transparent, legend, labels, crop, font, font_size)
        target = checked_path(path, (".png", ".svg", ".html"))
        if self.comm is None:
            raise RuntimeError("This widget is closed.")
        if target.suffix.lower() == ".html":
            for field in fields(options):
                if getattr(options, field.name) != field.default:
                    raise TypeError(f"{field.name} is for .png and .svg; a page fits its window.")
            data = self._html().encode()
        else:
            options = options.on(None if theme else self.style.background)
            data = self._svg(options) if target.suffix.lower() == ".svg" else self._png(options)
        write_whole(target, data)

    def to_networkx(self) -> Any:
        """Wait until the layout is at rest, and return a networkx graph of the data and results.

        Places, sizes and colours are in `viz`, which `networkx.write_gexf` writes for Gephi.
        """
        positions = self.positions
        return styled_networkx(self._styled, self._shown_style, positions)

    def close(self) -> None:
        snapshot, self._snapshot = self._snapshot, None
        if snapshot is not None:
            snapshot.close()
        super().close()

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        if self._snapshot is not None:
            self._snapshot.add_to_cell()
        return super()._repr_mimebundle_(**keywords)

    @traitlets.observe("style", "legend_picks", "snapshot", "_rests")
    def _outdate_snapshot(self, _: object) -> None:
        if (snapshot := self._snapshot) is not None:
            snapshot.outdate()

    def _preview(self) -> tuple[bytes, int]:
        return preview(self._subject(), self.positions)

    def _subject(self) -> Subject:
        values, style = self._styled, self._shown_style
        return Subject(values.graph.topology, style, values.ends, shown_edges(values.ends, style))

    def _svg(self, options: Options) -> bytes:
        subject = self._subject()
        svg.check_fits(subject.n_nodes, len(subject.edges))
        return svg.svg_bytes(compose(subject, self.positions, options))

    def _png(self, options: Options) -> bytes:
        subject = self._subject()
        sheet = compose(subject, self.positions, options)
        with Progress("picture") as progress:
            picture = painted(subject.topology.gpu, sheet, progress.update)
        if lacking := "".join(sorted(sheet.typeface.lacking)):
            warn_caller(
                f"No installed font has {lacking[:20]!r}, so the picture shows boxes instead. "
                "Pass font= a file that has them, or save an .svg."
            )
        return png_bytes(picture, sheet.transparent)
