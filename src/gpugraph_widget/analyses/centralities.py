"""Who matters: scores by walks and by shortest paths."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.algorithms import series, spectrum
from gpugraph_widget.algorithms.betweenness import dependencies
from gpugraph_widget.algorithms.closeness import arrivals
from gpugraph_widget.algorithms.iteration import Outcome, Stopping
from gpugraph_widget.analyses.base import Analysable
from gpugraph_widget.analyses.checks import check_flag, check_number, check_positive_count
from gpugraph_widget.arguments import check_count, spell_checked
from gpugraph_widget.tables import node_numbers

MAX_ITER = 10_000
KATZ_SHARE = 0.85
"""Katz's default `alpha`, as a share of the largest that is sure to converge."""


class ConvergenceError(RuntimeError):
    """An iteration has not reached its tolerance."""


def _stopping(tol: object, max_iter: object) -> Stopping:
    return Stopping(check_number("tol", tol), check_positive_count("max_iter", max_iter))


def _facts(name: str, outcome: Outcome, stopping: Stopping, advice: str = "") -> dict[str, object]:
    """The run's `.attrs`; raises if it should have converged and has not."""
    if stopping.tol and not outcome.converged:
        raise ConvergenceError(
            f"{name} has not converged in {outcome.iterations:,} iterations: its error is about "
            f"{outcome.error:.1g}, and tol is {stopping.tol:g}. Raise max_iter or tol{advice}."
        )
    return {"iterations": outcome.iterations, "converged": outcome.converged}


def _unit_length(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    scores /= scores.max()
    scores /= np.sqrt(np.square(scores).sum())
    return scores


class Centralities(Analysable):
    def _no_scores(self, *columns: str) -> pd.DataFrame:
        self.topology.check_open()
        return self._result({name: np.zeros(0) for name in columns}, iterations=0, converged=True)

    def _shares(self, name: str, value: object) -> NDArray[np.float64] | None:
        """A number for each node, of which some are positive and none negative."""
        if value is None:
            return None
        numbers = np.nan_to_num(node_numbers(self.nodes, value, name))
        if numbers.min() < 0 or not numbers.any():
            raise ValueError(f"{name} must be above 0 for some node, and below 0 for none.")
        return numbers

    @spell_checked
    def pagerank(
        self,
        alpha: float = 0.85,
        personalization: object = None,
        tol: float = 1e-6,
        max_iter: int = MAX_ITER,
    ) -> pd.DataFrame:
        """Each node's `pagerank`: the share of its time that a random walker spends there.

        Args:
            alpha: The chance of following an edge, chosen by weight, rather than jumping.
            personalization: Where jumps land, also those from nodes with no way out: a mapping or
                Series by id, an array, or a node column's name. Nodes left out get 0.
            tol: The error to stop at, both in sum and relative to the largest score. With 0,
                exactly `max_iter` iterations run.
            max_iter: After so many iterations, a run that has not converged raises.

        `.attrs` has `iterations` and `converged`.
        """
        alpha, stopping = check_number("alpha", alpha, below=1), _stopping(tol, max_iter)
        if not self.topology.n_nodes:
            return self._no_scores("pagerank")
        jumps = self._shares("personalization", personalization)
        scores, outcome = series.pagerank(self.topology, alpha, jumps, stopping)
        facts = _facts("pagerank", outcome, stopping, ", or lower alpha")
        return self._result({"pagerank": scores}, **facts)

    @spell_checked
    def hits(self, tol: float = 1e-5, max_iter: int = MAX_ITER) -> pd.DataFrame:
        """`hub` and `authority`, each summing to 1: good hubs point to good authorities.

        Weights count. In an undirected graph the two are equal. `tol`, `max_iter` and `.attrs` are
        as for `pagerank`.
        """
        stopping = _stopping(tol, max_iter)
        if not self.topology.n_nodes:
            return self._no_scores("hub", "authority")
        hubs, authorities, outcome = spectrum.hits(self.topology, stopping)
        facts = _facts("hits", outcome, stopping)
        columns = {"hub": hubs / hubs.sum(), "authority": authorities / authorities.sum()}
        return self._result(columns, **facts)

    @spell_checked
    def eigenvector(self, tol: float = 1e-5, max_iter: int = MAX_ITER) -> pd.DataFrame:
        """`eigenvector` centrality: in proportion to the scores of the nodes that point to each.

        Weights count, and the squares sum to 1. A directed graph must have a cycle. `tol` and
        `max_iter` are as for `pagerank`; `.attrs` also has the `eigenvalue`.
        """
        stopping = _stopping(tol, max_iter)
        if not self.topology.n_nodes:
            return self._no_scores("eigenvector")
        scores, outcome = spectrum.eigenvector(self.topology, stopping)
        if outcome.failed:
            raise ValueError(
                "This directed graph has no cycle, so all scores drain away and it has no "
                "eigenvector centrality. Use katz() or pagerank(), or pass directed=False."
            )
        advice = ", or use katz() or pagerank(), which suit graphs that are not strongly connected"
        facts = _facts("eigenvector", outcome, stopping, advice * self.topology.directed)
        columns = {"eigenvector": _unit_length(scores)}
        return self._result(columns, **facts, eigenvalue=outcome.eigenvalue)

    @spell_checked
    def katz(
        self,
        alpha: float | None = None,
        beta: object = None,
        normalized: bool = True,
        tol: float = 1e-6,
        max_iter: int = MAX_ITER,
    ) -> pd.DataFrame:
        """`katz` centrality: the walks that end at each node, with a factor `alpha` for each step.

        Args:
            alpha: It must be below 1 over the largest eigenvalue. By default it is 0.85 over the
                largest singular value, which is that eigenvalue if the graph is undirected.
            beta: What the walks from each node count for, given like `personalization`; else 1.
            normalized: Whether the squares sum to 1.

        Weights count. `tol` and `max_iter` are as for `pagerank`; `.attrs` also has `alpha`.
        """
        stopping, normalized = _stopping(tol, max_iter), check_flag("normalized", normalized)
        alpha = None if alpha is None else check_number("alpha", alpha)
        if not self.topology.n_nodes:
            return self._no_scores("katz")
        starts, norm = self._shares("beta", beta), spectrum.spectral_norm(self.topology)
        limit = 1 / norm if norm else 1.0
        alpha = float(f"{KATZ_SHARE * limit:.2g}") if alpha is None else alpha
        advice = f"take an alpha below {limit:.3g}, or leave it out"
        diverging = ConvergenceError(f"katz grows without bound at alpha={alpha:g}: {advice}.")
        if alpha * norm >= 1 and not self.topology.directed:
            raise diverging
        scores, outcome = series.katz(self.topology, alpha, norm, starts, stopping)
        if outcome.failed:
            raise diverging
        facts = _facts("katz", outcome, stopping, f", or {advice}" * (alpha * norm > 0.9))
        columns = {"katz": _unit_length(scores) if normalized else scores}
        return self._result(columns, **facts, alpha=alpha)

    def _sample(
        self, name: str, k: object, seed: object, weight: object
    ) -> tuple[NDArray[np.intp], NDArray[np.int64], dict[str, Any]]:
        """The sources to search from, for each node how many are not itself, and `.attrs`."""
        if weight is not None:
            raise ValueError(
                f"{name} counts hops and cannot use weights; leave weight out. For lengths by "
                "weight there are shortest_paths() and distances()."
            )
        n, rng = self.topology.n_nodes, np.random.default_rng(check_count("seed", seed))
        count = n if k is None else min(check_positive_count("k", k), n)
        sources = np.arange(n) if count == n else rng.choice(n, count, replace=False)
        others = np.full(n, count)
        others[sources] -= 1
        return sources, others, {"distance": "hops", "sources": count, "exact": count == n}

    @spell_checked
    def betweenness(
        self, k: int | None = None, seed: int = 0, normalized: bool = True, weight: None = None
    ) -> pd.DataFrame:
        """`betweenness`: the share of the shortest paths between other nodes that pass each node.

        Paths are counted in hops, also in a weighted graph; a `weight` is refused.

        Args:
            k: Estimate it from so many random sources. By default all are taken, and the time
                grows as nodes times edges.
            seed: Chooses those sources.
            normalized: Whether to take the mean over the pairs of other nodes, or the sum.

        `.attrs` has the number of `sources`, and whether the result is `exact`.
        """
        n, normalized = self.topology.n_nodes, check_flag("normalized", normalized)
        sources, others, facts = self._sample("betweenness", k, seed, weight)
        scores = dependencies(self.topology, sources) / np.maximum(others, 1)
        scores *= 1 / max(n - 2, 1) if normalized else (n - 1) / (2 - self.topology.directed)
        return self._result({"betweenness": scores}, **facts)

    @spell_checked
    def closeness(self, k: int | None = None, seed: int = 0, weight: None = None) -> pd.DataFrame:
        """`closeness`: 1 over the mean distance from the nodes that reach each, times their share.

        Distances are counted in hops, also in a weighted graph; a `weight` is refused. `k`, `seed`
        and `.attrs` are as for `betweenness`.
        """
        sources, others, facts = self._sample("closeness", k, seed, weight)
        reached, hops = arrivals(self.topology.outgoing(), sources).T
        scores = reached / np.maximum(hops, 1) * reached / np.maximum(others, 1)
        return self._result({"closeness": scores}, **facts)
