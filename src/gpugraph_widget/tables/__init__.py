"""Users' tables to index arrays. Ids stay here; everything above works with node numbers."""

from gpugraph_widget.tables.blocks import map_blocks, map_items
from gpugraph_widget.tables.inputs import read_input
from gpugraph_widget.tables.lookup import locate
from gpugraph_widget.tables.node_frame import NodeFrame
from gpugraph_widget.tables.per_node import node_numbers, node_positions, node_set
from gpugraph_widget.tables.reading import Tables, read_tables

__all__ = [
    "NodeFrame",
    "Tables",
    "locate",
    "map_blocks",
    "map_items",
    "node_numbers",
    "node_positions",
    "node_set",
    "read_input",
    "read_tables",
]
