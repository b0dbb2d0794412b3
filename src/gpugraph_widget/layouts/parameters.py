"""The layout parameters, each declared once; validation, traits, sliders and docs follow."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from gpugraph_widget.arguments import check_choice
from gpugraph_widget.suggest import did_you_mean

Value = float | bool | str
Values = Mapping[str, Any]
"""Parameters by name."""


@dataclass(frozen=True)
class Parameter:
    """One of `choices`, a switch if its default is a bool, or else a number within `limits`."""

    name: str
    default: Value
    help: str
    limits: tuple[float, float] = (0, 1)
    slider: tuple[float, float] = (0, 1)
    """The part of `limits` that is worth exploring by hand."""
    logarithmic: bool = False
    choices: tuple[str, ...] = ()
    """What it can be, if it is neither number nor switch."""
    methods: tuple[str, ...] = ()
    """The methods that use it; all, if empty."""

    @property
    def described(self) -> str:
        choices = f" One of {', '.join(self.choices)}." if self.choices else ""
        methods = f" For {', '.join(self.methods)}." if self.methods else ""
        return f"{self.help}{choices}{methods} Default: {self.default}."

    def serves(self, method: str) -> bool:
        return not self.methods or method in self.methods

    def check(self, value: object) -> Value:
        """`value` as a plain float, bool or str; raises if this parameter cannot take it."""
        if self.choices:
            check_choice(self.name, value, self.choices)
            return str(value)
        is_switch = isinstance(value, bool | np.bool_)
        if isinstance(self.default, bool):
            if not is_switch:
                raise TypeError(f"{self.name} must be True or False, not {value!r}.")
            return bool(value)
        if is_switch or not isinstance(value, Real):
            raise TypeError(f"{self.name} must be a number, not {value!r}.")
        low, high = self.limits
        if not low <= float(value) <= high:
            raise ValueError(f"{self.name} must be between {low:g} and {high:g}, not {value!r}.")
        return float(value)


def _factor(
    name: str, default: float, help: str, limits: tuple[float, float], slider: tuple[float, float]
) -> Parameter:
    return Parameter(name, default, help, limits, slider, logarithmic=True)


_OWN = {
    "forceatlas2": (
        _factor(
            "scaling_ratio",
            2.0,
            "Strength of the repulsion between nodes.",
            (1e-4, 1e6),
            (0.1, 100),
        ),
        _factor(
            "jitter_tolerance",
            1.0,
            "How much swinging is accepted in exchange for speed.",
            (1e-3, 100),
            (0.1, 10),
        ),
        Parameter("linlog", False, "Logarithmic attraction, for tighter clusters."),
        Parameter("dissuade_hubs", False, "Divide attraction by mass, so that hubs move outwards."),
    ),
    "fruchterman_reingold": (
        _factor("k", 10.0, "The distance at which two linked nodes rest.", (1e-3, 1e4), (1, 100)),
        _factor(
            "temperature",
            0.1,
            "The longest step before any cooling, as a share of the layout's radius.",
            (1e-4, 1),
            (0.01, 1),
        ),
        Parameter(
            "cooling",
            "adaptive",
            "Whether the temperature follows the progress made, or falls at a fixed rate.",
            choices=("adaptive", "linear"),
        ),
    ),
    "spring_electrical": (
        _factor("spring_length", 10.0, "The length of an edge at rest.", (1e-2, 1e4), (1, 100)),
        _factor("spring_coefficient", 0.8, "Stiffness of the edges.", (1e-4, 1e3), (0.01, 10)),
        _factor("charge", 12.0, "Strength of the Coulomb repulsion.", (1e-3, 1e6), (1, 1000)),
        _factor("drag", 0.9, "How fast nodes lose their velocity.", (1e-2, 100), (0.1, 10)),
        _factor("time_step", 0.5, "The time that one iteration covers.", (1e-2, 10), (0.05, 2)),
    ),
}
_SHARED = (
    Parameter("gravity", 1.0, "Pull of each node towards the origin.", (0, 1e6), (0, 50)),
    Parameter(
        "edge_weight_influence",
        1.0,
        "Power to which edge weights are raised; 0 ignores them.",
        limits=(0, 8),
        slider=(0, 2),
    ),
    Parameter("strong_gravity", False, "Make gravity grow with distance, for a round picture."),
    Parameter("pack_components", True, "Lay each component out alone, beside the largest."),
    Parameter("prevent_overlap", False, "Push apart nodes whose discs overlap."),
)

PARAMETERS = {
    parameter.name: parameter
    for parameter in (
        Parameter("method", "forceatlas2", "The force model.", choices=tuple(_OWN)),
        *(replace(own, methods=(method,)) for method in _OWN for own in _OWN[method]),
        *_SHARED,
    )
}
DEFAULTS: Values = {name: parameter.default for name, parameter in PARAMETERS.items()}


def check_parameters(values: Mapping[str, object], *also_known: str) -> dict[str, Any]:
    """`values` validated. An unknown name raises, offering the nearest, `also_known` included."""
    for name in values:
        if name not in PARAMETERS:
            hint = did_you_mean(name, [*PARAMETERS, *also_known])
            raise TypeError(
                f"{name!r} is not a layout parameter.{hint} There are: {', '.join(PARAMETERS)}."
            )
    return {name: PARAMETERS[name].check(value) for name, value in values.items()}


def check_served(values: Values) -> None:
    """Raise if one of `values` belongs to a method other than theirs."""
    method = values["method"]
    for name in values:
        if not PARAMETERS[name].serves(method):
            raise TypeError(
                f"{name} is a parameter of method={PARAMETERS[name].methods[0]!r}. "
                f"{method!r} has {', '.join(own.name for own in _OWN[method])}."
            )
