"""Who belongs together."""

from __future__ import annotations

import pandas as pd

from gpugraph_widget.algorithms.communities import communities
from gpugraph_widget.algorithms.partition import Partition
from gpugraph_widget.algorithms.propagation import label_propagation
from gpugraph_widget.analyses.base import Analysable
from gpugraph_widget.analyses.checks import check_number, check_positive_count
from gpugraph_widget.arguments import check_count, spell_checked

MAX_RESOLUTION = 1e9


class Communities(Analysable):
    def _grouped(self, found: Partition, **facts: object) -> pd.DataFrame:
        columns = {"community": found.numbers}
        return self._result(columns, count=found.count, modularity=found.modularity, **facts)

    @spell_checked
    def communities(self, resolution: float = 1, seed: int = 0) -> pd.DataFrame:
        """Each node's `community`, chosen for high modularity and numbered from 0 by falling size.

        Every community is connected. Weights count, and so does direction, as in networkx.

        Args:
            resolution: Higher values give more and smaller communities.
            seed: Decides the order of the nodes, and ties.

        `.attrs` has their `count`, and the `modularity` at this resolution.
        """
        resolution = check_number("resolution", resolution, below=MAX_RESOLUTION)
        return self._grouped(communities(self.topology, resolution, check_count("seed", seed)))

    @spell_checked
    def label_propagation(self, seed: int = 0, max_iter: int = 1000) -> pd.DataFrame:
        """Each node's `community`: the one that most of its neighbours, by weight, belong to.

        It is quicker than `communities` and less dependable: a dense graph can end as a single
        community. Direction is ignored. Every community is connected.

        `.attrs` has their `count` and `modularity`, the `iterations`, and whether the labels have
        `converged` within `max_iter` of them.
        """
        seed, max_iter = check_count("seed", seed), check_positive_count("max_iter", max_iter)
        found, clock = label_propagation(self.topology, seed, max_iter)
        return self._grouped(found, iterations=clock.rounds, converged=clock.calm)
