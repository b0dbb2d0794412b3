"""The force models in float64 with dense matrices, written from the papers and the manual."""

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


def lengths(vectors):
    return np.linalg.norm(vectors, axis=-1, keepdims=True)


def capped(steps, longest):
    return steps / np.maximum(1, lengths(steps) / longest)


@dataclass(kw_only=True)
class Model:
    edges: pd.DataFrame
    ids: pd.Index
    gravity: float = 1.0
    strong_gravity: bool = False
    pack_components: bool = True
    edge_weight_influence: float = 1.0
    node_mass: np.ndarray | None = None
    pinned: tuple = ()

    falloff = 1
    gravity_scale = 1
    dissuade_hubs = False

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
        usual = 1.0 + self.mass_per_neighbour * self.degrees
        self.masses = usual if self.node_mass is None else self.node_mass
        self.heaviest = np.maximum(self.weights.sum(axis=1) / np.maximum(self.degrees, 1), 1)[
            :, None
        ]
        self.part = connected_components(self.linked)[1] * self.pack_components
        self.main = self.part == np.bincount(self.part).argmax()

    def forces(self, places, feel=True, calm_radius=0):
        masses = self.masses[:, None]
        towards = places[None] - places[:, None]
        distance = np.maximum(lengths(towards)[..., 0], 1e-60)
        push = feel * self.strength * masses * masses.T / distance**self.falloff
        pull = self.weights * self.pull(distance)
        directions = towards / distance[..., None]
        reach = 1 if self.strong_gravity else np.maximum(lengths(places), calm_radius + 1e-60)
        return {
            "repulsion": -np.einsum("ij,ijk->ik", push, directions),
            "attraction": np.einsum("ij,ijk->ik", pull, directions)
            / (masses if self.dissuade_hubs else 1),
            "gravity": -self.gravity * self.gravity_scale * masses * places / reach,
        }

    def iterate(self, places, iterations):
        """Where the nodes get to, with each satellite about its own origin."""
        main, m = self.main, self.masses[:, None]
        places, self.free = places.copy(), ~self.ids.isin(self.pinned)[:, None]
        for part in set(self.part[~main]):
            places[self.part == part] -= places[self.part == part].mean(axis=0)
        mass, bulk = m[main].sum(), np.sum(self.degrees[main] + 1)
        self.natural = self.edge_length(mass, bulk)
        calm_radius = self.edge_length(4 * mass / bulk, 4) * ~main[:, None]
        centre = np.median(places[main], axis=0)
        core = 3 * np.median(lengths(places[main] - centre))
        self.start(places)
        self.size, recoil, twist, dim = 0, np.zeros(3), np.zeros(3), places.shape[1]
        for self.age in range(iterations):
            forces = self.forces(places, self.part[:, None] == self.part, calm_radius)
            net, offset = sum(forces.values()), (places - centre)[main]
            reach = lengths(offset)
            if self.dissuade_hubs:
                arm, pulled = (
                    np.pad(v, [(0, 0), (0, 3 - dim)]) for v in (offset, forces["attraction"][main])
                )
                held = m[main] * (recoil + np.cross(twist, arm))
                net[main] += held[:, :dim]
                recoil -= (pulled + held).sum(axis=0) / mass
                twist -= np.cross(arm, pulled + held).sum(axis=0) / np.sum(m[main] * reach**2)
            centre = centre + capped(offset, core).mean(axis=0)
            core = 3 * np.exp(np.log(reach + 0.01 * core).mean())
            self.radius, self.last_size = np.sqrt(np.mean(reach**2)), self.size
            self.size = max(min(self.radius, core), 0.1 * self.natural)
            places = places + self.step(places, net * self.free)
        return places


@dataclass(kw_only=True)
class ForceAtlas2(Model):
    scaling_ratio: float = 2.0
    linlog: bool = False
    dissuade_hubs: bool = False
    jitter_tolerance: float = 1.0

    mass_per_neighbour = 1
    strength = property(lambda self: self.scaling_ratio)

    def pull(self, distance):
        return np.log1p(distance) if self.linlog else distance

    def edge_length(self, mass, bulk):
        return mass * np.sqrt(self.scaling_ratio / bulk)

    def start(self, places):
        self.last, self.speed, self.efficiency = np.zeros_like(places), 1.0, 1.0

    def step(self, places, net):
        force, m = net / self.heaviest, self.masses[:, None]
        swing = m * lengths(force - self.last)
        self.adapt(len(places), swing.sum(), np.sum(m * lengths(force + self.last)) / 2)
        self.last = force
        pace = self.speed / (1 + np.sqrt(self.speed * swing))
        return capped(force * pace, max(self.natural, self.radius))

    def adapt(self, n, swing, traction):
        suited = 0.05 * np.sqrt(n)
        tolerance = self.jitter_tolerance * max(np.sqrt(suited), min(10, suited * traction / n**2))
        if swing > 2 * traction:
            self.efficiency *= 0.5 if self.efficiency > 0.05 else 1
            tolerance = max(tolerance, self.jitter_tolerance)
        wanted = tolerance * self.efficiency * traction / swing
        if swing > tolerance * traction:
            self.efficiency *= 0.7 if self.efficiency > 0.05 else 1
        elif self.speed < 1000:
            self.efficiency *= 1.3
        self.speed = min(wanted, 1.5 * self.speed)


@dataclass(kw_only=True)
class FruchtermanReingold(Model):
    k: float = 10.0
    temperature: float = 0.1
    cooling: str = "adaptive"

    mass_per_neighbour = 0
    strength = property(lambda self: self.k**2)

    def pull(self, distance):
        return distance**2 / self.k

    def edge_length(self, mass, bulk):
        return self.k * np.cbrt(mass**2 / bulk)

    def start(self, _):
        self.heat, self.energy, self.streak = 1.0, np.inf, -1
        self.last_net = 0.0

    def step(self, places, net):
        distance = lengths(places[None] - places[:, None])[..., 0]
        stiffness = np.sum(self.weights * 2 * distance / self.k, axis=1)
        stiffness = (stiffness + self.masses * self.masses[self.main].mean())[:, None]
        energy = np.sum(net**2 / stiffness)
        is_steady = np.sum(net * self.last_net / stiffness) >= 0.8 * energy
        if self.cooling == "linear":
            self.heat = 1 - self.age / 500
        elif energy >= self.energy and not is_steady:
            self.heat, self.streak = 0.9 * self.heat, 0
        elif self.streak == 4:
            self.heat, self.streak = min(self.heat / 0.9, 1), 0
        else:
            self.streak += 1
        self.energy, self.last_net = energy, net
        return capped(net / stiffness, self.temperature * self.heat * self.size)


@dataclass(kw_only=True)
class SpringElectrical(Model):
    spring_length: float = 10.0
    spring_coefficient: float = 0.8
    charge: float = 12.0
    drag: float = 0.9
    time_step: float = 0.5

    falloff = 2
    gravity_scale = 1 / 50
    mass_per_neighbour = 1 / 3
    strength = property(lambda self: self.charge)

    def pull(self, distance):
        return self.spring_coefficient * (distance - self.spring_length)

    def edge_length(self, mass, bulk):
        return self.spring_length + np.cbrt(self.charge / self.spring_coefficient * mass**2 / bulk)

    def start(self, places):
        self.last, self.velocity = np.zeros_like(places), np.zeros_like(places)

    def step(self, _, net):
        dt = self.time_step
        springs = self.spring_coefficient * self.weights.sum(axis=1) / np.maximum(self.degrees, 1)
        acceleration = net / (self.masses * np.maximum(springs, 1))[:, None]
        moved = np.maximum(dt * lengths(self.velocity), 1e-4 * self.last_size + 1e-15)
        resistance = 1 + dt * self.drag + dt**2 * lengths(acceleration - self.last) / moved
        self.last = acceleration
        self.velocity = capped(
            (self.velocity + dt * acceleration) / resistance, 0.1 * self.size / dt
        )
        return dt * self.velocity


MODELS = {
    "forceatlas2": ForceAtlas2,
    "fruchterman_reingold": FruchtermanReingold,
    "spring_electrical": SpringElectrical,
}


def model(edges, ids, method="forceatlas2", **options):
    return MODELS[method](edges=edges, ids=ids, **options)
