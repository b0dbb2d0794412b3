"""The categories that are picked in a widget's legends, as a trait."""

from __future__ import annotations

from typing import Any

import traitlets

from gpugraph_widget.picture import picks
from gpugraph_widget.picture.picks import Picks
from gpugraph_widget.picture.style import Style
from gpugraph_widget.widget import wire
from gpugraph_widget.widget.channels import Channels
from gpugraph_widget.widget.stream import Stream


class PicksTrait(traitlets.TraitType[dict[str, list[Any]], object]):
    def get(self, owner: Any, cls: object = None) -> dict[str, list[Any]]:
        return picks.as_values(*owner._picked)

    def set(self, owner: Any, value: object) -> None:
        owner._pick(picks.by_value(owner.style, value))


class Picking(Channels):
    legend_picks = PicksTrait(
        help="The categories that are picked in the legends, such as {'node_color': ['a', 'b']}."
    )
    _stream: Stream
    _picked: tuple[Style, Picks]
    """With the style whose codes they are, so that another thread never sees a mixed pair."""

    @property
    def _shown_style(self) -> Style:
        return picks.filtered(*self._picked)

    def _pick(self, new: Picks) -> None:
        last, self._picked = self._picked, (self.style, new)
        self._stream.state(wire.picks_message(new))
        if new != last[1]:
            change = {"old": picks.as_values(*last), "new": self.legend_picks, "owner": self}
            self.notify_change(traitlets.Bunch(change, name="legend_picks", type="change"))

    @traitlets.observe("style")
    def _show_style(self, change: Any) -> None:
        self._stream.restyle(change.new)
        if isinstance(change.old, Style) and (last := self._picked[1]):
            self._pick(picks.carried(last, self._picked[0], change.new))
        else:
            self._picked = change.new, {}
