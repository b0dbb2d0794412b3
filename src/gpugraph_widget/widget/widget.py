"""GraphWidget: a graph, its live layout and its canvas."""

from __future__ import annotations

import inspect
from collections.abc import Hashable, Sequence
from typing import Any

import ipywidgets
import pandas as pd
import traitlets

from gpugraph_widget.gpu import Gpu
from gpugraph_widget.graph import Graph
from gpugraph_widget.layouts.parameters import PARAMETERS
from gpugraph_widget.layouts.simulation import Simulation
from gpugraph_widget.picture.settings import SETTINGS
from gpugraph_widget.suggest import did_you_mean
from gpugraph_widget.tables import NodeFrame
from gpugraph_widget.topology import Topology
from gpugraph_widget.widget import page, requests, wire
from gpugraph_widget.widget.live import LiveLayout
from gpugraph_widget.widget.replacement import Survivors
from gpugraph_widget.widget.selection import NOTHING, Selection
from gpugraph_widget.widget.steering import Steering
from gpugraph_widget.widget.stream import Stream

_SETTINGS = ("camera", "height", "layout", "snapshot", "tooltip", *PARAMETERS, *SETTINGS)


class GraphWidget(Steering):
    """A graph in a notebook, laid out live on the GPU.

        w = GraphWidget(df_edges).layout()
        w.positions

    `edges` and the named arguments are those of `Graph`; or `edges` is a `Graph`. The other
    keywords are `height`, in pixels, the visual settings, such as `node_color`, and the layout
    parameters, such as `gravity`. All of those are traits too. Setting a parameter changes the
    running layout, and wakes a settled one.

    A widget that is shown or asked for positions before `layout()` starts the default layout.
    """

    # As text: given a path, anywidget watches it with a callback that keeps every widget alive.
    _esm = (page.STATIC / "widget.js").read_text("utf-8")
    _css = (page.STATIC / "widget.css").read_text("utf-8")

    height = traitlets.CInt(520, min=100, max=8000, help="In CSS pixels.").tag(sync=True)

    def __init__(
        self,
        edges: Any,
        *,
        source: Hashable = None,
        target: Hashable = None,
        weight: Hashable = "auto",
        edge_columns: Sequence[Hashable] | None = None,
        nodes: Any = None,
        node_id: Hashable = None,
        directed: bool | None = None,
        device: str | int | Gpu | None = None,
        **settings: Any,
    ) -> None:
        self._check_settings(settings)
        options: dict[str, Any] = {
            "source": source,
            "target": target,
            "weight": weight,
            "edge_columns": edge_columns,
            "nodes": nodes,
            "node_id": node_id,
            "directed": directed,
            "device": device,
        }
        graph = _as_graph(edges, options)
        self._adopt(graph, NodeFrame(graph.nodes), owned=graph is not edges, generation=1)
        self._reading = {name: options[name] for name in options.keys() - {"nodes", "node_id"}}
        """How the edge table was read, which holds for one that replaces it."""
        super().__init__(**settings)
        self._show_state()
        self.on_msg(self._receive)

    def _adopt(self, graph: Graph, nodes: NodeFrame, owned: bool, generation: int) -> None:
        self._graph, self._nodes, self._owns_graph = graph, nodes, owned
        self._results: set[Hashable] = set()
        """The columns that analyses have made."""
        self._selection = NOTHING
        self._stream = Stream(graph, self.send, generation)
        self._live = LiveLayout(graph, self._stream, self._came_to_rest)

    @property
    def graph(self) -> Graph:
        return self._graph

    @property
    def topology(self) -> Topology:
        """The graph on the device, in node numbers."""
        self._check_open()
        return self._graph.topology

    @property
    def nodes(self) -> pd.DataFrame:
        """The node table, indexed by id, with the latest columns of each analysis."""
        return self._nodes.frame

    def _keep(self, result: pd.DataFrame) -> None:
        self._nodes.join(result)
        self._results.update(result.columns)
        self._columns_changed(result.columns)

    @property
    def edges(self) -> pd.DataFrame:
        return self._graph.edges

    @property
    def n_nodes(self) -> int:
        return self._graph.n_nodes

    @property
    def n_edges(self) -> int:
        return self._graph.n_edges

    def replace_data(self, edges: Any, **options: Any) -> None:
        """Show other data in this widget. The arguments are those of `Graph`, or a `Graph`.

        Nodes that remain keep their positions, pins and selection, and the layout carries on from
        there. Unless there is a new `nodes` table, they keep their attributes too. Other arguments
        that are left out are as before. If the data is refused, nothing changes.
        """
        self._check_open()
        if not isinstance(edges, Graph):
            same = {"directed": self._graph.directed, "device": self.topology.gpu}
            options = self._reading | same | options
        graph = _as_graph(edges, options)
        try:
            survivors = Survivors(self._ids, graph.nodes.index)
            table = graph.nodes
            if graph is not edges and options.get("nodes") is None and table.columns.empty:
                table = survivors.columns(
                    self.nodes.drop(columns=[*self._results], errors="ignore")
                )
            nodes, paused, simulation = NodeFrame(table), self._live.hand_over(), None
            if self._applied is not None:
                arguments = survivors.layout_arguments(self._live.newest, self._arguments)
                simulation = graph.begin_simulation(nodes, self._applied, **arguments)
                self._arguments = arguments
        except BaseException:
            if graph is not edges:
                graph.close()
            raise
        selected, kept = self.selection, Selection(survivors.renumbered(self._selection.nodes))
        self._live.close()
        if self._owns_graph and graph is not self._graph:
            self._graph.close()
        owned = self._owns_graph if graph is self._graph else graph is not edges
        self._adopt(graph, nodes, owned, self._stream.generation + 1)
        self._reading = {name: options.get(name, was) for name, was in self._reading.items()}
        self._selection = kept
        try:
            self._data_replaced()
        finally:
            self._show_state()
            if simulation is not None:
                self._live.start(simulation, self.style.node_sizes, paused)
        if len(kept.nodes) < len(selected):
            self._tell_of_selection(selected)

    def close(self) -> None:
        """End the layout, remove the views, and close the graph unless it was passed in."""
        # ipywidgets also calls this on an object whose constructor raised.
        if self.comm is None:
            return
        super().close()
        if self._owns_graph:
            self._graph.close()

    def __repr__(self) -> str:
        if self.comm is None:
            return "GraphWidget(closed)"
        return f"GraphWidget(n_nodes={self.n_nodes}, n_edges={self.n_edges})"

    def _html(self) -> str:
        page.check_fits(self._graph)
        return page.page_html(self._graph, self.nodes, self.style, self._marks(), self.positions)

    def _check_settings(self, settings: dict[str, Any]) -> None:
        """Raises for a bad keyword before the graph is built, which can take a while."""
        for name, value in settings.items():
            if name not in _SETTINGS:
                hint = did_you_mean(name, [*_SETTINGS, *inspect.signature(Graph).parameters])
                if name in inspect.signature(Simulation).parameters:
                    hint = " It is an argument of layout()."
                raise TypeError(f"GraphWidget has no argument {name!r}.{hint}")
            if name != "layout" and name not in SETTINGS:
                self.set_trait(name, value)
            elif name == "layout" and not isinstance(value, dict | ipywidgets.Layout):
                raise TypeError(
                    f"layout is the widget's CSS, a dict or ipywidgets.Layout, not {value!r}. "
                    "To lay out the graph, call GraphWidget(...).layout()."
                )

    def _show_state(self) -> None:
        self._show_parameters()
        for message in self._marks():
            self._stream.state(message)

    def _marks(self) -> list[wire.Message]:
        return [self._selection.message(self.n_nodes), wire.picks_message(self._picked[1])]

    def _receive(self, _: object, content: object, buffers: Sequence[memoryview]) -> None:
        try:
            match content:
                case {"kind": "hello"}:
                    self._start_for_view()
                    self._live.greet()
                case {"kind": "resend"}:
                    self._live.resend()
                case {"generation": int(generation)} if generation < self._stream.generation:
                    pass  # Its node numbers are those of data that has been replaced.
                case {"kind": "ack", **fields}:
                    self._stream.acknowledge(requests.read_count(fields, "number"))
                case {"kind": "drag", **fields}:
                    self._live.drag(requests.read_drag(fields, self.n_nodes))
                case {"id": int(question), **fields}:
                    self._reply(question, fields, buffers)
                case _:
                    raise ValueError("its kind is unknown")
        except ValueError as error:
            self.log.warning("GraphWidget ignored a message from the browser: %s.", error)


def _as_graph(edges: Any, options: dict[str, Any]) -> Graph:
    if not isinstance(edges, Graph):
        return Graph(edges, **options)
    for name, value in options.items():
        default = getattr(inspect.signature(Graph).parameters.get(name), "default", ...)
        if type(value) is not type(default) or value != default:
            raise TypeError(f"{name} cannot be given with a Graph; give it to Graph() instead.")
    if edges.closed:
        raise RuntimeError("This graph is closed.")
    return edges
