"""Sliders, menus and switches for the layout parameters."""

from __future__ import annotations

import math
from typing import Any

import ipywidgets
import traitlets

from gpugraph_widget.layouts.parameters import PARAMETERS, Parameter


class Controls(ipywidgets.Box):  # type: ignore[misc]
    """One control for each layout parameter of `owner`, kept equal to its trait.

    Those of other methods than the owner's are hidden.
    """

    def __init__(self, owner: traitlets.HasTraits, weighted: bool) -> None:
        self._owner = owner
        sliders_first = sorted(PARAMETERS.values(), key=_is_switch)
        super().__init__(
            [_control(owner, parameter) for parameter in sliders_first],
            layout={"flex_flow": "row wrap", "align_content": "flex-start"},
        )
        for control in self.children:
            control.disabled = control.description == "edge_weight_influence" and not weighted

    def __repr__(self) -> str:
        return f"{self._owner!r}.controls()"

    def close(self) -> None:
        if self.comm is not None:
            for control in self.children:
                for part in (control, control.layout, control.style):
                    part.close()
            self.layout.close()
        super().close()


def _is_switch(parameter: Parameter) -> bool:
    return isinstance(parameter.default, bool)


def _control(owner: Any, parameter: Parameter) -> ipywidgets.ValueWidget:
    name = parameter.name
    if parameter.choices:
        control = ipywidgets.Dropdown(options=parameter.choices)
    else:
        control = ipywidgets.Checkbox() if _is_switch(parameter) else _slider(parameter)
    control.description = name
    control.tooltip = parameter.help
    control.style.description_width = "150px"
    control.layout.width = "400px"
    control.layout.max_width = "calc(100% - 4px)"

    def show(_: object = None) -> None:
        value = getattr(owner, name)
        if isinstance(control, _Steady):
            # A slider would clamp a value beyond its ends, and so change the parameter.
            place = math.log10(value) if parameter.logarithmic else value
            if place < control.min:
                control.min = math.floor(place)
            if place > control.max:
                control.max = math.ceil(place)
        control.value = value
        control.layout.display = None if parameter.serves(owner.method) else "none"

    def apply(change: dict[str, Any]) -> None:
        try:
            setattr(owner, name, change["new"])
        finally:
            show()

    show()
    owner.observe(show, list({name, "method"}))
    control.observe(apply, "value")
    return control


def _slider(parameter: Parameter) -> ipywidgets.ValueWidget:
    low, high = map(math.log10, parameter.slider) if parameter.logarithmic else parameter.slider
    kind = _LogSlider if parameter.logarithmic else _LinearSlider
    return kind(min=low, max=high, step=None, readout_format=".3g")


class _Steady(ipywidgets.Widget):  # type: ignore[misc]
    """A slider that only the user can move from the browser.

    A slider's view answers each value that it is given with its own rounding of it. That would
    wake the layout and, arriving late under Run All, undo later assignments. With no step the
    rounding is in the last digits, where it can be told from a move.
    """

    _given = traitlets.Set()

    @traitlets.observe("value")
    def _remember(self, change: Any) -> None:
        self._given |= {change.old, change.new}

    def set_state(self, sync_data: dict[str, Any]) -> None:
        value = sync_data.get("value")
        if value is not None:
            known = {*self._given, self.value}
            if value not in known and any(math.isclose(value, other) for other in known):
                return
        super().set_state(sync_data)
        self._given = set()


class _LinearSlider(_Steady, ipywidgets.FloatSlider):  # type: ignore[misc]
    pass


class _LogSlider(_Steady, ipywidgets.FloatLogSlider):  # type: ignore[misc]
    pass
