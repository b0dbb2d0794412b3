"""The force models, as far as Python knows them. Their rules are in `wgsl/layouts/models`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gpugraph_widget.layouts.level import Level
from gpugraph_widget.layouts.parameters import Values

Number = TypeVar("Number", float, NDArray[np.float64])
LINEAR_COOLING = 500
"""Linear cooling takes this many iterations, unless `max_iter` is given."""


class Model(ABC):
    """A model with its parameters."""

    falloff = 1
    """Repulsion falls with the distance to this power."""
    mass_per_neighbour: float
    restless = 30
    """So many iterations after an expansion or a disturbance are never calm. Steps that are tiny on
    average may still be untangling new nodes, or drawing a few after one that was moved."""
    has_velocities = False
    linlog = one_sided = False

    def __init__(self, parameters: Values) -> None:
        self.parameters = parameters
        self.name: str = parameters["method"]

    def masses(self, degrees: NDArray[np.uint32]) -> NDArray[np.float64]:
        return 1 + self.mass_per_neighbour * degrees.astype(np.float64)

    @abstractmethod
    def edge_length(self, mass: Number, bulk: Number) -> Number:
        """Roughly, the length of the edges at rest. `bulk` counts nodes and ends of edges."""

    def natural_radius(self, level: Level) -> float:
        """The scale of the main component at rest: about the length of its edges."""
        return self.edge_length(level.main_mass, level.main_bulk)

    @abstractmethod
    def constants(self, level: Level, max_iter: int | None) -> dict[str, Any]:
        """What the kernels need, besides the parameters as they are."""


class ForceAtlas2(Model):
    mass_per_neighbour = 1

    def __init__(self, parameters: Values) -> None:
        super().__init__(parameters)
        self.linlog, self.one_sided = parameters["linlog"], parameters["dissuade_hubs"]

    def edge_length(self, mass: Number, bulk: Number) -> Number:
        length: Number = mass * (self.parameters["scaling_ratio"] / bulk) ** 0.5
        return length

    def constants(self, level: Level, max_iter: int | None) -> dict[str, Any]:
        # The speed rules suit masses of about the degree, so others are scaled into that range.
        swing_scale = (min(max(level.heaviness, 1), 10) / level.heaviness) ** 2
        repulsion = self.parameters["scaling_ratio"]
        return {"repulsion": repulsion, "attraction": 1, "swing_scale": swing_scale}


class FruchtermanReingold(Model):
    mass_per_neighbour = 0

    def edge_length(self, mass: Number, bulk: Number) -> Number:
        length: Number = self.parameters["k"] * (mass**2 / bulk) ** (1 / 3)
        return length

    def constants(self, level: Level, max_iter: int | None) -> dict[str, Any]:
        k, is_linear = self.parameters["k"], self.parameters["cooling"] == "linear"
        return {
            "repulsion": k**2,
            "attraction": 1 / k,
            "least_stiffness": level.main_mass / level.main_count,
            "cooling_span": is_linear * (max_iter or LINEAR_COOLING),
        }


class SpringElectrical(Model):
    falloff = 2
    mass_per_neighbour = 1 / 3
    restless = 150
    """Drag makes a mesh slow to lose its wrinkles."""
    has_velocities = True

    def edge_length(self, mass: Number, bulk: Number) -> Number:
        strain = self.parameters["charge"] / self.parameters["spring_coefficient"]
        length: Number = self.parameters["spring_length"] + (strain * mass**2 / bulk) ** (1 / 3)
        return length

    def constants(self, level: Level, max_iter: int | None) -> dict[str, Any]:
        return {
            "repulsion": self.parameters["charge"],
            "attraction": self.parameters["spring_coefficient"],
            # Coulomb's push does not grow with the graph, and full gravity would crush a mesh.
            "gravity": self.parameters["gravity"] / 50,
        }


_MODELS: dict[str, type[Model]] = {
    "forceatlas2": ForceAtlas2,
    "fruchterman_reingold": FruchtermanReingold,
    "spring_electrical": SpringElectrical,
}


def model_of(parameters: Values) -> Model:
    return _MODELS[parameters["method"]](parameters)
