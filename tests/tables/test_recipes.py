"""The manual's recipes for files, run as they are written there."""

import gzip
import re
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
import scipy

from gpugraph_widget import Graph

MANUAL = Path(__file__).parents[2] / "docs" / "data.md"
RECIPES = dict(re.findall(r"^# (\w+).*\n(Graph\(.*)$", MANUAL.read_text("utf-8"), re.MULTILINE))
FILES = {
    "snap.txt.gz": "# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n7\t1\t1700\n1 2 1701\n",
    "edges.csv": "Source,Target,Type,Id,Label,timeset,Weight\n"
    "7,1,Undirected,0,,,2.5\n1,2,Undirected,1,,,4\n",
    "nodes.csv": "Id,Label,timeset\n7,seven,\n2,two,\n1,one,\n9,nine,\n",
    "links.txt.gz": "protein1 protein2 combined_score\n"
    "9606.A 9606.B 170\n9606.B 9606.A 170\n9606.B 9606.C 900\n9606.C 9606.B 900\n",
    "graph.mtx": "%%MatrixMarket matrix coordinate real symmetric\n% A comment\n"
    "4 4 2\n2 1 0.5\n3 2 4\n",
    "graph.graphml": """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
        <key id="w" for="edge" attr.name="weight" attr.type="double"/>
        <graph edgedefault="directed"><node id="b"/><node id="a"/>
        <edge source="a" target="b"><data key="w">2.5</data></edge></graph></graphml>""",
}
EXPECTED = {
    "SNAP": ([1, 2, 7], [[7, 1], [1, 2]]),
    "Gephi": ([7, 2, 1, 9], [[7, 1, 2.5], [1, 2, 4]]),
    "STRING": (
        ["9606.A", "9606.B", "9606.C"],
        [["9606.A", "9606.B", 170], ["9606.B", "9606.C", 900]],
    ),
    "Matrix": ([0, 1, 2, 3], [[0, 1, 0.5], [1, 2, 4]]),
    "GraphML": (["b", "a"], [["a", "b", 2.5]]),
}


@pytest.mark.parametrize("name", EXPECTED | RECIPES)
def test_recipe(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file, text in FILES.items():
        data = text.encode()
        Path(file).write_bytes(gzip.compress(data) if file.endswith(".gz") else data)
    graph = eval(RECIPES[name], {"Graph": Graph, "pd": pd, "nx": nx, "scipy": scipy})
    rows = graph.edges.filter(["source", "target", "weight"]).to_numpy().tolist()
    assert (graph.nodes.index.tolist(), rows) == EXPECTED[name]
    assert graph.directed == (name == "GraphML")
