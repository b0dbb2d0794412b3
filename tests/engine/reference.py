"""ForceAtlas2 in float64 with dense matrices, written from the paper and the manual."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components


def relative_errors(found, expected):
    """Each node's error over its force. A force that cancels to almost nothing is measured against
    a thousandth of the mean force instead, as rounding in its terms does not cancel."""
    found, expected = np.asarray(found, float), np.asarray(expected, float)
    sizes = np.linalg.norm(expected, axis=1)
    return np.linalg.norm(found - expected, axis=1) / np.maximum(sizes, 1e-3 * sizes.mean() + 1e-30)


def repulsion_on(targets, positions, masses, scaling_ratio=2.0):
    """The exact repulsion on the nodes `targets`."""
    xy = np.asarray(positions, float)
    z = xy[:, 0] + 1j * xy[:, 1]
    result = np.empty(len(targets), complex)
    for k, node in enumerate(targets):
        apart = z[node] - z
        result[k] = np.conj(np.sum(masses[apart != 0] / apart[apart != 0]))
    result *= scaling_ratio * masses[targets]
    return np.column_stack([result.real, result.imag])


@dataclass
class Model:
    edges: pd.DataFrame
    ids: pd.Index
    scaling_ratio: float = 2.0
    gravity: float = 1.0
    strong_gravity: bool = False
    tether: bool = True
    linlog: bool = False
    dissuade_hubs: bool = False
    edge_weight_influence: float = 1.0
    jitter_tolerance: float = 1.0
    node_mass: np.ndarray | None = None
    pinned: tuple = ()

    def __post_init__(self):
        n = len(self.ids)
        u, v = (self.ids.get_indexer(self.edges[end]) for end in ("source", "target"))
        self.linked = np.zeros((n, n), bool)
        self.linked[u, v] = self.linked[v, u] = True
        np.fill_diagonal(self.linked, False)
        self.weights = self.linked * 1.0
        if "weight" in self.edges:
            sums = np.zeros((n, n))
            np.add.at(sums, (u, v), self.edges["weight"].to_numpy(float))
            self.weights *= (sums + sums.T) ** self.edge_weight_influence
        self.degrees = self.linked.sum(axis=1)
        self.masses = self.degrees + 1.0 if self.node_mass is None else self.node_mass

    def forces(self, xy):
        masses = self.masses[:, None]
        towards = xy[None] - xy[:, None]
        distance = np.maximum(np.linalg.norm(towards, axis=2), 1e-300)
        pull = self.weights * (np.log1p(distance) / distance if self.linlog else 1)
        radius = np.maximum(np.linalg.norm(xy, axis=1, keepdims=True), 1e-300)
        return {
            "repulsion": repulsion_on(np.arange(len(xy)), xy, self.masses, self.scaling_ratio),
            "attraction": (pull[..., None] * towards).sum(axis=1)
            / (masses if self.dissuade_hubs else 1),
            "gravity": -self.gravity * masses * xy / (1 if self.strong_gravity else radius),
        }

    def iterate(self, xy, iterations):
        n, m = len(xy), self.masses[:, None]
        free = ~self.ids.isin(self.pinned)
        part = connected_components(self.linked)[1]
        small = (5 * np.bincount(part) < np.bincount(part).max())[part]
        stiffness = np.maximum(self.weights.sum(axis=1) / np.maximum(self.degrees, 1), 1)[:, None]
        strength = self.scaling_ratio * m.sum()
        natural = m.sum() * np.sqrt(self.scaling_ratio / np.sum(self.degrees + 1))
        centre = np.median(xy, axis=0)
        core = 3 * np.median(np.linalg.norm(xy - centre, axis=1))
        last, recoil, twist, radius = np.zeros_like(xy), np.zeros(2), 0.0, np.inf
        speed = efficiency = 1.0
        for _ in range(iterations):
            forces, offset = self.forces(xy), xy - centre
            reach = np.linalg.norm(offset, axis=1, keepdims=True)
            across = offset[:, ::-1] * [-1, 1]
            taut = np.clip(4 * (reach / (2 * radius) - 1), 0, 2) * self.tether
            tethers = -m * strength * taut * offset / reach**2
            held = np.where(small[:, None], tethers, m * (recoil + twist * across))
            force = (sum(forces.values()) + held) / stiffness * free[:, None]

            pulled = forces["attraction"][~small] * self.dissuade_hubs
            recoil = -(tethers[small].sum(axis=0) + pulled.sum(axis=0)) / m[~small].sum()
            twist = -np.sum(pulled * across[~small]) / np.sum((m * reach**2)[~small])
            centre = centre + (offset * np.minimum(1, core / reach))[~small].mean(axis=0)
            core = 3 * np.exp(np.log(reach + 0.01 * core)[~small].mean())
            radius = np.sqrt(np.mean(reach[~small] ** 2))

            swing = self.masses * np.linalg.norm(force - last, axis=1)
            traction = np.sum(self.masses * np.linalg.norm(force + last, axis=1)) / 2
            speed, efficiency = self.adapt(n, speed, efficiency, swing.sum(), traction)
            step = force * (speed / (1 + np.sqrt(speed * swing)))[:, None]
            length = np.linalg.norm(step, axis=1, keepdims=True)
            xy, last = xy + step / np.maximum(1, length / max(natural, radius)), force
        return xy

    def adapt(self, n, speed, efficiency, swing, traction):
        suited = 0.05 * np.sqrt(n)
        tolerance = self.jitter_tolerance * max(np.sqrt(suited), min(10, suited * traction / n**2))
        if swing > 2 * traction:
            efficiency *= 0.5 if efficiency > 0.05 else 1
            tolerance = max(tolerance, self.jitter_tolerance)
        wanted = tolerance * efficiency * traction / swing
        if swing > tolerance * traction:
            efficiency *= 0.7 if efficiency > 0.05 else 1
        elif speed < 1000:
            efficiency *= 1.3
        return min(wanted, 1.5 * speed), efficiency
