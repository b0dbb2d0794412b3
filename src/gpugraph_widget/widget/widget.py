"""GraphWidget: a graph, its live layout and its canvas."""

from __future__ import annotations

import inspect
from collections.abc import Hashable
from numbers import Real
from pathlib import Path
from typing import Any, Self

import anywidget
import ipywidgets
import pandas as pd
import traitlets

from gpugraph_widget.analyses import Analyses
from gpugraph_widget.gpu import Gpu
from gpugraph_widget.graph import Graph
from gpugraph_widget.layouts.parameters import PARAMETERS
from gpugraph_widget.layouts.simulation import Simulation
from gpugraph_widget.suggest import did_you_mean
from gpugraph_widget.tables import NodeFrame
from gpugraph_widget.topology import Topology
from gpugraph_widget.widget import wire
from gpugraph_widget.widget.controls import Controls
from gpugraph_widget.widget.live import LiveLayout
from gpugraph_widget.widget.traits import CallableLayout, ParameterTrait

_STATIC = Path(__file__).parent.parent / "static"
_SETTINGS = ("height", "layout", "tooltip", *PARAMETERS)


class GraphWidget(Analyses, anywidget.AnyWidget):
    """A graph in a notebook, laid out live on the GPU.

        w = GraphWidget(df_edges).layout()
        w.positions

    `edges` and the named arguments are those of `Graph`; or `edges` is a `Graph`. The other
    keywords are `height`, in pixels, and the layout parameters, such as `gravity`. All of those
    are traits too: setting one changes the running layout, and wakes a settled one.

    A widget that is shown or asked for positions before `layout()` starts the default layout.
    """

    # As text: given a path, anywidget watches it with a callback that keeps every widget alive.
    _esm = (_STATIC / "widget.js").read_text("utf-8")
    _css = (_STATIC / "widget.css").read_text("utf-8")

    height = traitlets.CInt(520, min=100, max=8000, help="In CSS pixels.").tag(sync=True)
    vars().update({name: ParameterTrait(parameter) for name, parameter in PARAMETERS.items()})

    def __init__(
        self,
        edges: pd.DataFrame | Graph,
        *,
        source: Hashable = None,
        target: Hashable = None,
        weight: Hashable = "auto",
        nodes: pd.DataFrame | None = None,
        node_id: Hashable = None,
        directed: bool = False,
        device: str | int | Gpu | None = None,
        **settings: Any,
    ) -> None:
        self._applied: dict[str, Any] | None = None
        """The parameters that the simulation has; None before the first layout."""
        self._check_settings(settings)
        options: dict[str, Any] = {
            "source": source,
            "target": target,
            "weight": weight,
            "nodes": nodes,
            "node_id": node_id,
            "directed": directed,
            "device": device,
        }
        self._graph = _as_graph(edges, options)
        self._owns_graph = self._graph is not edges
        self._nodes = NodeFrame(self._graph.nodes)
        self._live = LiveLayout(self._graph, self.send)
        self._controls: Controls | None = None
        self._layout = CallableLayout(self._start)
        super().__init__(**{"layout": self._layout, **settings})
        self.on_msg(self._receive)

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

    @property
    def edges(self) -> pd.DataFrame:
        return self._graph.edges

    @property
    def n_nodes(self) -> int:
        return self._graph.n_nodes

    @property
    def n_edges(self) -> int:
        return self._graph.n_edges

    @property
    def positions(self) -> pd.DataFrame:
        """x and y by node id, once the layout is at rest or paused. `.attrs` tells how it went."""
        live = self._started()
        live.wait(None)
        return live.newest.positions

    @property
    def pinned(self) -> pd.Index[Any]:
        """The ids of the nodes that the layout does not move."""
        return self._started().newest.pinned

    def wait(self, timeout: float | None = None) -> bool:
        """Wait until the layout is at rest or paused; False if `timeout` seconds pass first.

        Raises the error that ended the layout, if one did. An interrupt ends only the wait.
        """
        if timeout is not None and not (isinstance(timeout, Real) and timeout >= 0):
            raise ValueError(f"timeout must be None or a number of seconds, not {timeout!r}.")
        return self._started().wait(timeout)

    def pause(self) -> None:
        """Hold the layout still until `resume()`. Nodes can then be placed by hand."""
        self._started(paused=True).set_paused(True)

    def resume(self) -> None:
        """Let a paused layout go on."""
        self._started().set_paused(False)

    def pin(self, nodes: object) -> None:
        """Hold `nodes` where they are: an id, ids, a mask, or a boolean node column's name."""
        self._started().edit(lambda simulation: simulation.pin(nodes))

    def unpin(self, nodes: object = None) -> None:
        """Let `nodes` go, or all of them."""
        self._started().edit(lambda simulation: simulation.unpin(nodes))

    def move(self, positions: object) -> None:
        """Put nodes somewhere else, given `{id: (x, y)}` or a table of x and y by id.

        They stay there if they are pinned, or for as long as the layout is paused.
        """
        self._started().edit(lambda simulation: simulation.move(positions))

    def controls(self) -> ipywidgets.Box:
        """Sliders and switches for the layout parameters."""
        self._check_open()
        if self._controls is None or self._controls.comm is None:
            self._controls = Controls(self, self._graph.weighted)
        return self._controls

    def close(self) -> None:
        """End the layout, remove the views, and close the graph unless it was passed in."""
        # ipywidgets also calls this on an object whose constructor raised.
        if self.comm is None:
            return
        self._live.close()
        super().close()
        self._layout.close()
        if self._controls is not None:
            self._controls.close()
        if self._owns_graph:
            self._graph.close()

    def __repr__(self) -> str:
        if self.comm is None:
            return "GraphWidget(closed)"
        return f"GraphWidget(n_nodes={self.n_nodes}, n_edges={self.n_edges})"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._start_for_view()
        return super()._repr_mimebundle_(**kwargs)

    def _check_settings(self, settings: dict[str, Any]) -> None:
        """Raises for a bad keyword before the graph is built, which can take a while."""
        for name, value in settings.items():
            if name not in _SETTINGS:
                hint = did_you_mean(name, [*_SETTINGS, *inspect.signature(Graph).parameters])
                if name in inspect.signature(Simulation).parameters:
                    hint = " It is an argument of layout()."
                raise TypeError(f"GraphWidget has no argument {name!r}.{hint}")
            if name != "layout":
                self.set_trait(name, value)
            elif not isinstance(value, dict | ipywidgets.Layout):
                raise TypeError(
                    f"layout is the widget's CSS, a dict or ipywidgets.Layout, not {value!r}. "
                    "To lay out the graph, call GraphWidget(...).layout()."
                )

    def _check_open(self) -> None:
        if self.comm is None:
            raise RuntimeError("This widget is closed.")

    def _start(self, paused: bool = False, /, **options: Any) -> Self:
        self._check_open()
        simulation = self._graph.begin_simulation(
            self._nodes, self.trait_values(parameter=True), **options
        )
        self._applied = dict(simulation.parameters)
        self._live.start(simulation, paused)
        for name in PARAMETERS:
            setattr(self, name, self._applied[name])
        return self

    def _started(self, paused: bool = False) -> LiveLayout:
        self._check_open()
        if self._applied is None:
            self._start(paused)
        return self._live

    def _start_for_view(self) -> None:
        """Starts the default layout if there is none. A view is there to show why it cannot."""
        try:
            self._started()
        except Exception as error:
            self._live.fail(error)

    @traitlets.validate("layout")
    def _keep_layout_callable(self, proposal: Any) -> CallableLayout:
        if proposal.value is not self._layout:
            self._layout.mirror(proposal.value)
        return self._layout

    @traitlets.observe(*PARAMETERS)
    def _apply_parameter(self, change: Any) -> None:
        name, value = change.name, change.new
        if self._applied is None or self._applied[name] == value:
            return
        try:
            self._live.edit(lambda simulation: simulation.set(**{name: value}))
        except Exception:
            setattr(self, name, self._applied[name])
            raise
        except KeyboardInterrupt:
            # Only the wait has ended; the worker still makes the change.
            self._applied[name] = value
            raise
        self._applied[name] = value

    def _receive(self, _: object, content: object, buffers: object) -> None:
        live = self._live
        try:
            match content:
                case {"kind": "ack", **fields}:
                    live.acknowledge(wire.read_count(fields, "number"))
                case {"kind": "drag", **fields}:
                    live.drag(wire.read_drag(fields, self.n_nodes))
                case {"kind": "hello"}:
                    self._start_for_view()
                    live.greet()
                case {"kind": "resend"}:
                    live.resend()
                case {"kind": "play"}:
                    self._start_for_view()
                    live.press_play()
                case {"kind": "pause"}:
                    live.press_pause()
                case _:
                    raise ValueError("its kind is unknown")
        except ValueError as error:
            self.log.warning("GraphWidget ignored a message from the browser: %s.", error)


def _as_graph(edges: pd.DataFrame | Graph, options: dict[str, Any]) -> Graph:
    if not isinstance(edges, Graph):
        return Graph(edges, **options)
    for name, value in options.items():
        default = inspect.signature(Graph).parameters[name].default
        if type(value) is not type(default) or value != default:
            raise TypeError(f"{name} cannot be given with a Graph; give it to Graph() instead.")
    if edges.closed:
        raise RuntimeError("This graph is closed.")
    return edges
