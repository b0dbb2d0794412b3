"""The layout parameters, each declared once; validation, traits, sliders and docs follow."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from gpugraph_widget.suggest import did_you_mean

Values = Mapping[str, Any]
"""Parameters by name."""


@dataclass(frozen=True)
class Parameter:
    """A number within `limits`, or a switch if its default is a bool."""

    name: str
    default: float | bool
    help: str
    limits: tuple[float, float] = (0, 1)
    slider: tuple[float, float] = (0, 1)
    """The part of `limits` that is worth exploring by hand."""
    logarithmic: bool = False
    choices: tuple[str, ...] = ()
    """What it can be, if it is neither number nor switch."""
    methods: tuple[str, ...] = ()
    """The methods that use it; all, if empty."""

    def check(self, value: object) -> float | bool:
        """`value` as a plain float or bool; raises if this parameter cannot take it."""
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


PARAMETERS = {
    parameter.name: parameter
    for parameter in (
        Parameter(
            "scaling_ratio",
            2.0,
            "Strength of the repulsion between nodes.",
            limits=(1e-4, 1e6),
            slider=(0.1, 100),
            logarithmic=True,
        ),
        Parameter(
            "gravity",
            1.0,
            "Pull of each node towards the origin.",
            limits=(0, 1e6),
            slider=(0, 50),
        ),
        Parameter("strong_gravity", False, "Make gravity grow with distance, for a round picture."),
        Parameter("tether", True, "Keep small components beside the large ones."),
        Parameter("linlog", False, "Logarithmic attraction, for tighter clusters."),
        Parameter("dissuade_hubs", False, "Divide attraction by mass, so that hubs move outwards."),
        Parameter(
            "edge_weight_influence",
            1.0,
            "Power to which edge weights are raised; 0 ignores them.",
            limits=(0, 8),
            slider=(0, 2),
        ),
        Parameter(
            "jitter_tolerance",
            1.0,
            "How much swinging is accepted in exchange for speed.",
            limits=(1e-3, 100),
            slider=(0.1, 10),
            logarithmic=True,
        ),
    )
}


def check_parameters(values: Mapping[str, object], *also_known: str) -> dict[str, float | bool]:
    """`values` validated. An unknown name raises, offering the nearest, `also_known` included."""
    for name in values:
        if name not in PARAMETERS:
            hint = did_you_mean(name, [*PARAMETERS, *also_known])
            raise TypeError(
                f"{name!r} is not a layout parameter.{hint} There are: {', '.join(PARAMETERS)}."
            )
    return {name: PARAMETERS[name].check(value) for name, value in values.items()}
