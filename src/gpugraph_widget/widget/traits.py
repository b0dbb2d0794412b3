"""The widget's own kinds of trait: layout parameters, the camera, and a callable `layout`."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

import ipywidgets
import traitlets

from gpugraph_widget.layouts.parameters import Parameter, Value
from gpugraph_widget.tables.messages import shown

if TYPE_CHECKING:
    from gpugraph_widget.widget.widget import GraphWidget


class ParameterTrait(traitlets.TraitType[Value, object]):
    def __init__(self, parameter: Parameter) -> None:
        super().__init__(parameter.default, help=parameter.help)
        self.tag(parameter=True)
        self._parameter = parameter

    def validate(self, owner: object, value: object) -> Value:
        return self._parameter.check(value)


class CameraTrait(traitlets.TraitType[dict[str, float] | None, object]):
    """`js/src/view/camera.ts` is the other side."""

    def __init__(self, help: str) -> None:
        super().__init__(None, allow_none=True, help=help)
        # An echo would pull back a view that has moved on meanwhile.
        self.tag(sync=True, echo_update=False)

    def validate(self, owner: object, value: object) -> dict[str, float]:
        place = dict(value) if isinstance(value, Mapping) else {}
        if not (
            {"x", "y", "span"} <= place.keys() <= {"x", "y", "span", "turn", "tilt"}
            and all(isinstance(n, Real) and math.isfinite(n) for n in place.values())
            and place["span"] > 0
        ):
            raise ValueError(
                "camera takes None, or a dict of the numbers x, y and span, which is above 0, and "
                f"perhaps turn and tilt; not {shown(value)}."
            )
        return {name: float(number) for name, number in place.items()}


class CallableLayout(ipywidgets.Layout):  # type: ignore[misc]
    """Call it to lay out the graph. Its attributes, such as `width`, are the widget's CSS.

    Every ipywidgets widget has a `layout` of CSS, on which the containers rely, so a plain method
    cannot have that name.
    """

    def __init__(self, start: Callable[..., GraphWidget]) -> None:
        super().__init__()
        self._start = start
        self._links: list[traitlets.directional_link] = []

    def __call__(self, method: str | None = None, **arguments: Any) -> GraphWidget:
        """Start a new layout, live in the canvas, and return the widget at once.

        It takes the arguments of `Graph.layout`, such as `seed`, `max_iter`, `positions` and
        `pinned`. The method and the parameters that are given, such as `gravity`, become the
        widget's; the others keep the values that the widget has.
        """
        return self._start(**arguments if method is None else {"method": method, **arguments})

    def mirror(self, other: ipywidgets.Layout) -> None:
        """Takes on the CSS of `other`, now and when it changes."""
        self._unlink()
        names = [name for name in self.keys if not name.startswith("_")]
        self._links = [traitlets.dlink((other, name), (self, name)) for name in names]

    def close(self) -> None:
        self._unlink()
        super().close()

    def _unlink(self) -> None:
        while self._links:
            self._links.pop().unlink()
