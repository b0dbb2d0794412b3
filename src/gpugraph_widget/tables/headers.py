"""Find a column by name, whatever its letter case and the spaces around it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

import pandas as pd

from gpugraph_widget.suggest import did_you_mean
from gpugraph_widget.tables.messages import listing, shown

_SEPARATORS = (";", "\t", "|", ",", " ")
TITLE_ROWS = 10
_TITLE = (
    " The header seems to be further down, as when a title stands above it: read the file again "
    "with skiprows= or header=."
)


def plain_name(name: object) -> str:
    """A header without case, spaces, quotes, byte-order mark or comment sign around it."""
    return str(name).replace("\xa0", " ").strip(" \t\r\n\ufeff\"'#").casefold()


def find_column(frame: pd.DataFrame, name: Hashable, table: str) -> int | None:
    """The position of the column called `name`, if there is one; an exact match comes first."""
    headers = frame.columns.tolist()
    found = [at for at, header in enumerate(headers) if header == name]
    found = found or [at for at, one in enumerate(headers) if plain_name(one) == plain_name(name)]
    if len(found) > 1:
        raise ValueError(
            f"The {table} has {len(found)} columns that could be {shown(name)}: "
            f"{listing(headers[at] for at in found)}. Rename or drop all but one."
        )
    return found[0] if found else None


def require_column(frame: pd.DataFrame, name: Hashable, table: str, argument: str) -> int:
    """The position of the column that the caller named in `argument`."""
    if not isinstance(name, Hashable):
        raise TypeError(f"{argument} must be the name of a column, not a {type(name).__name__}.")
    at = find_column(frame, name, table)
    if at is None:
        in_index = " It is in the index: use reset_index()." if name in frame.index.names else ""
        misread = misreading_hint(frame, [[plain_name(name)]] if isinstance(name, str) else [])
        hint = in_index or misread or did_you_mean(name, frame.columns)
        raise ValueError(
            f"{argument}={shown(name)} is not a column of the {table}.{hint} {columns_of(frame)}"
        )
    return at


def columns_of(frame: pd.DataFrame) -> str:
    """A sentence that lists the columns."""
    return f"Its columns are {listing(frame.columns)}." if frame.shape[1] else "It has no columns."


def is_unnamed(name: object) -> bool:
    """Whether this is the header that pandas gives to a column without one."""
    return plain_name(name).startswith("unnamed: ")


def misreading_hint(frame: pd.DataFrame, headers: Iterable[Sequence[str]]) -> str:
    """A sentence, with a leading space, if the table looks like a file that was read wrongly.

    `headers` holds the groups of plain names that would mark a row as the real header.
    """
    head = frame.head(TITLE_ROWS)
    # Under a title of one cell, read_csv moves all columns but the last into the index.
    rows = [
        set(map(plain_name, [*(label if isinstance(label, tuple) else [label]), *cells]))
        for label, *cells in head.itertuples(name=None)
    ]
    header_in_data = any(row.issuperset(names) for names in headers for row in rows)
    if header_in_data or (frame.shape[1] > 1 and all(map(is_unnamed, frame.columns[1:]))):
        return _TITLE
    if frame.shape[1] != 1 or head.isna().all(axis=None):
        return ""
    header = str(frame.columns[0])
    if header.startswith(("#", "%")):
        return " The first line seems to be a comment: read the file again with comment= and sep=."
    # Lines with more commas than the first have their beginnings in a nameless index.
    spilt = not any(head.index.names) and head.index.dtype.kind == "O"
    lines = head.index.get_level_values(0) if spilt else head.iloc[:, 0].dropna()
    for separator in _SEPARATORS:
        found = [isinstance(line, str) and separator in line for line in lines]
        if all(found) and (separator in header or not spilt):
            option = r'r"\s+"' if separator == " " else repr(separator)
            return f" It looks like a file read with the wrong separator: pass sep={option}."
    return _TITLE if spilt else ""


def unique_names(names: Iterable[Hashable]) -> list[Hashable]:
    """The names, with repeats numbered as read_csv does: a, a.1, a.2."""
    taken: dict[Hashable, None] = {}
    for name in names:
        unique, repeat = name, 0
        while unique in taken:
            repeat += 1
            unique = f"{name}.{repeat}"
        taken[unique] = None
    return list(taken)


def column_at(frame: pd.DataFrame, at: int) -> pd.Series:
    """The column at a position, which is well defined even where names repeat."""
    return frame.iloc[:, at]


def other_columns(frame: pd.DataFrame, used: Iterable[int | None]) -> pd.DataFrame:
    """The columns at every position but the `used` ones."""
    return frame.iloc[:, sorted(set(range(frame.shape[1])).difference(used))]
