"""Starting and steering a widget's layout, from Python and from the canvas."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any, Self

import ipywidgets
import pandas as pd
import traitlets

from gpugraph_widget.graph import Graph
from gpugraph_widget.layouts.parameters import PARAMETERS
from gpugraph_widget.tables import NodeFrame
from gpugraph_widget.widget import requests, wire
from gpugraph_widget.widget.controls import Controls
from gpugraph_widget.widget.exploring import Exploring
from gpugraph_widget.widget.live import LiveLayout
from gpugraph_widget.widget.selection import chosen_nodes
from gpugraph_widget.widget.traits import CallableLayout, ParameterTrait


class Steering(Exploring):
    """`Exploring`, with `layout()` and a trait for each of its parameters."""

    vars().update({name: ParameterTrait(parameter) for name, parameter in PARAMETERS.items()})
    _graph: Graph
    _nodes: NodeFrame
    _live: LiveLayout
    _applied: dict[str, Any] | None = None
    """The parameters that the simulation has; None before the first layout."""
    _controls: Controls | None = None

    def __init__(self, **keywords: Any) -> None:
        self._arguments: dict[str, Any] = {}
        """Those of the last `layout()`."""
        self._layout = CallableLayout(self._start)
        super().__init__(**{"layout": self._layout, **keywords})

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
        self._started().set_pinned(nodes, True)

    def unpin(self, nodes: object = None) -> None:
        """Let `nodes` go, or all of them."""
        self._started().set_pinned(nodes, False)

    def move(self, positions: object) -> None:
        """Put nodes somewhere else, given `{id: (x, y)}` or a table of x and y by id.

        They stay there if they are pinned, or for as long as the layout is paused.
        """
        self._started().edit(lambda simulation: simulation.move(positions))

    def fly_to(self, nodes: object) -> None:
        """Bring `nodes`, given as for `selection`, to the middle of every view."""
        numbers = chosen_nodes(self.nodes, nodes)
        if not len(numbers):
            raise ValueError("There must be at least one node to fly to.")
        self._started().fly_to(numbers)

    def controls(self) -> ipywidgets.Box:
        """Sliders and switches for the layout parameters."""
        self._check_open()
        if self._controls is None or self._controls.comm is None:
            self._controls = Controls(self, self._graph.weighted)
        return self._controls

    def close(self) -> None:
        self._live.close()
        super().close()
        self._layout.close()
        if self._controls is not None:
            self._controls.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._start_for_view()
        return super()._repr_mimebundle_(**kwargs)

    def _check_open(self) -> None:
        if self.comm is None:
            raise RuntimeError("This widget is closed.")

    def _start(self, paused: bool = False, /, **options: Any) -> Self:
        self._check_open()
        simulation = self._graph.begin_simulation(
            self._nodes, self.trait_values(parameter=True), **options
        )
        self._applied = dict(simulation.parameters)
        self._arguments = options
        self._live.start(simulation, self.style.node_sizes, paused)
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

    @traitlets.observe("style")
    def _apply_sizes(self, change: Any) -> None:
        if self._live.started and change.new.node_sizes is not change.old.node_sizes:
            self._live.resize(change.new.node_sizes)

    @traitlets.observe(*PARAMETERS)
    def _show_parameters(self, _: object = None) -> None:
        if self.comm is not None:
            values = self.trait_values(parameter=True)
            self._stream.state(wire.settings_message(values, self._graph.weighted))

    def _answer(self, fields: requests.Fields, buffers: Sequence[memoryview]) -> object:
        match fields:
            case {"kind": "pin", "pinned": bool(pinned)}:
                self._live.press_pin(requests.read_mask(buffers, self.n_nodes), pinned)
            case {"kind": "set", "name": str(name), "value": value} if name in PARAMETERS:
                setattr(self, name, value)
            case {"kind": "play"}:
                self._start_for_view()
                self._live.press_play()
            case {"kind": "pause"}:
                self._live.press_pause()
            case _:
                return super()._answer(fields, buffers)
        return None
