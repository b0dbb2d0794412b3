"""The analyses, as methods that `Graph` and `GraphWidget` share: ids in, DataFrames out."""

from collections.abc import Mapping

from gpugraph_widget.analyses.centralities import ConvergenceError
from gpugraph_widget.analyses.methods import Analyses

__all__ = ["COLUMNS", "Analyses", "ConvergenceError"]

COLUMNS: Mapping[str, str] = {
    "degree": "degree",
    "in_degree": "degree",
    "out_degree": "degree",
    "strength": "degree",
    "triangles": "triangles",
    "clustering": "triangles",
    "component": "components",
    "core": "core_number",
    "pagerank": "pagerank",
    "hub": "hits",
    "authority": "hits",
    "eigenvector": "eigenvector",
    "katz": "katz",
    "betweenness": "betweenness",
    "closeness": "closeness",
    "community": "communities",
}
"""For each result column, the method that makes it with no arguments."""
