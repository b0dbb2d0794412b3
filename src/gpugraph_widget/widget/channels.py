"""The widget's visual settings, as traits."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import anywidget
import pandas as pd
import traitlets

from gpugraph_widget.analyses import COLUMNS
from gpugraph_widget.graph import Graph
from gpugraph_widget.picture.settings import SETTINGS, Setting
from gpugraph_widget.picture.style import Style
from gpugraph_widget.picture.styling import plain_style, restyled
from gpugraph_widget.picture.values import Values
from gpugraph_widget.suggest import did_you_mean
from gpugraph_widget.tables.headers import plain_name
from gpugraph_widget.tables.messages import warn_caller

_PARTS = [name for name, setting in SETTINGS.items() if name == setting.part]
"""The channels and filters."""
_NODE_CHANNELS = [part for part in _PARTS if part.startswith("node") and part != "node_filter"]


class SettingTrait(traitlets.TraitType[Any, Any]):
    def __init__(self, setting: Setting) -> None:
        super().__init__(None, allow_none=True, help=setting.help)

    def get(self, owner: Any, cls: object = None) -> Any:
        return owner._settings[self.name]

    def set(self, owner: Any, value: Any) -> None:
        owner.set_style(**{str(self.name): value})


class Channels(anywidget.AnyWidget):
    """Gives a widget a trait for each of `picture.settings.SETTINGS`, and their `style`.

    To mix it in, derive from its subclass `saving.Saving` in place of `AnyWidget`, and:

    - Have `graph`, `nodes`, `positions`, `wait`, `height` and the analyses. `graph` and `nodes`
      must work by the time that `super().__init__` is called.
    - Pass the keywords that are in `SETTINGS` on to `super().__init__`, and do not set them
      before. If one is refused, the widget is closed and the error raised.
    - Read `style` once that returns, and `observe(handler, "style")`. The handler runs in the
      thread that made the change; the parts of `change.new` that are `change.old`'s are unchanged.
    - Call `_columns_changed(names)` after joining columns to `nodes`, and `_data_replaced()` once
      `graph` and `nodes` are those of new data.
    - Call `_came_to_rest()`, from any thread, each time that the layout settles, stops or pauses.
      It returns at once.
    - Call `super()` in `close`, before the graph is closed.
    - Have `_html()`, which returns the page that `save` writes to a `.html` file.
    """

    style = traitlets.Instance(Style, read_only=True, help="The settings as arrays and legends.")
    vars().update({name: SettingTrait(setting) for name, setting in SETTINGS.items()})
    _rests = traitlets.Int()

    if TYPE_CHECKING:

        @property
        def graph(self) -> Graph: ...
        @property
        def nodes(self) -> pd.DataFrame: ...

    def __init__(self, **keywords: Any) -> None:
        settings = {name: keywords.pop(name) for name in SETTINGS if name in keywords}
        self._settings: dict[str, Any] = dict.fromkeys(SETTINGS)
        self._values = self._styled = Values(self.graph, lambda: self.nodes)
        """The present data, and the data that `style` is for."""
        self.set_trait("style", plain_style(self._values))
        super().__init__(**keywords)
        try:
            self.set_style(**settings)
        except BaseException:
            self.close()
            raise

    def set_style(self, **settings: Any) -> None:
        """Change several visual settings at once, such as `node_color` and its palette.

        If one is refused, none is changed. None restores a default.
        """
        for name in settings.keys() - SETTINGS.keys():
            raise TypeError(f"There is no setting {name!r}.{did_you_mean(name, SETTINGS)}")
        if self.comm is None:
            raise RuntimeError("This widget is closed.")
        changes = {name: SETTINGS[name].accept(value) for name, value in settings.items()}
        self._analyse(changes)
        parts = {SETTINGS[name].part for name in changes}
        self._commit(restyled(self.style, self._values, self._settings | changes, parts), changes)

    def _columns_changed(self, names: Iterable[object]) -> None:
        """Restyles the channels that name one of these columns of `nodes`."""
        if self._styled is not self._values:
            return
        changed = set(map(plain_name, names))
        named = {
            part: value
            for part, value in self._settings.items()
            if part in _PARTS and part.startswith("node") and isinstance(value, str)
        }
        if parts := [part for part, value in named.items() if plain_name(value) in changed]:
            self._refit(self.style, parts)

    def _data_replaced(self) -> None:
        """Styles new data: columns are read again, and nodes that remain keep their values."""
        self._values = Values(self.graph, lambda: self.nodes)
        self._refit(plain_style(self._values), _PARTS)

    def _came_to_rest(self) -> None:
        self._rests += 1

    def _refit(self, style: Style, parts: list[str]) -> None:
        """Remakes `parts` one by one. One that no longer fits the data returns to its default."""
        changes: dict[str, Any] = dict.fromkeys(parts)
        faults = []
        for part in parts:
            value = self._settings[part]
            try:
                if self._styled is not self._values:
                    value = self._values.carried(part, value, self._styled)
                    self._analyse({part: value})
                settings = self._settings | changes | {part: value}
                style, changes[part] = restyled(style, self._values, settings, [part]), value
            except (KeyError, TypeError, ValueError) as error:
                faults.append(f"{part} was reset, as it does not fit the new data. {error.args[0]}")
                style = restyled(style, self._values, self._settings | changes, [part])
        self._commit(style, changes)
        for fault in faults:
            warn_caller(fault)

    def _analyse(self, settings: Mapping[str, Any]) -> None:
        """Runs the analyses whose columns the node channels name, unless they are there."""
        for part in _NODE_CHANNELS:
            name = settings.get(part)
            if (
                isinstance(name, str)
                and name in COLUMNS
                and self._values.column(part, name) is None
            ):
                getattr(self, COLUMNS[name])()

    def _commit(self, style: Style, changes: Mapping[str, Any]) -> None:
        old, self._settings = self._settings, {**self._settings, **changes}
        self._styled = self._values
        self.set_trait("style", style)
        for name, new in changes.items():
            if new is not old[name]:
                change = {"name": name, "old": old[name], "new": new, "owner": self}
                self.notify_change(traitlets.Bunch(change, type="change"))
