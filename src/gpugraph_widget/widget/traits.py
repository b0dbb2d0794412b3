"""The widget's own kinds of trait: layout parameters, and a `layout` that can be called."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets
import traitlets

from gpugraph_widget.layouts.parameters import Parameter, Value

if TYPE_CHECKING:
    from gpugraph_widget.widget.widget import GraphWidget


class ParameterTrait(traitlets.TraitType[Value, object]):
    def __init__(self, parameter: Parameter) -> None:
        super().__init__(parameter.default, help=parameter.help)
        self.tag(parameter=True)
        self._parameter = parameter

    def validate(self, owner: object, value: object) -> Value:
        return self._parameter.check(value)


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
