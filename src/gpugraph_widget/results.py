"""Per-node arrays as columns that users can read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gpugraph_widget.primitives import NONE
from gpugraph_widget.tables import map_blocks


def node_frame(ids: pd.Index[Any], columns: Mapping[str, Any], **attrs: object) -> pd.DataFrame:
    """A frame of fresh `columns`, which it takes over, with `attrs` as facts about the run."""
    frame = pd.DataFrame(columns, copy=False)
    frame.index = ids.view()
    frame.attrs.update(attrs.items())
    return frame


def counts_or_na(values: NDArray[np.uint32]) -> pd.arrays.IntegerArray:
    return pd.arrays.IntegerArray(values.astype(np.int64), values == NONE)


def ids_or_na(ids: pd.Index[Any], numbers: NDArray[np.uint32]) -> Any:
    """The ids of the nodes `numbers`, missing for `NONE`, in a type that keeps them exact."""
    missing = numbers == NONE
    if isinstance(ids.dtype, np.dtype) and ids.dtype.kind in "iu":
        values = ids.to_numpy()
        found = np.empty_like(values, shape=len(numbers))
        map_blocks(lambda at: values.take(numbers[at], out=found[at], mode="clip"), len(numbers))
        return pd.arrays.IntegerArray(found, missing)
    if isinstance(ids.dtype, np.dtype) and ids.dtype.kind in "Ob":
        objects = pd.Series(ids.to_numpy(object).take(numbers, mode="clip"), dtype=object)
        return objects.mask(missing, pd.NA)
    return ids.array.take(numbers.view(np.int32), allow_fill=True)
