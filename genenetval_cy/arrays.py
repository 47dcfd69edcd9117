"""Small whole-array building blocks."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def expand_ranges(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Concatenate ranges. Returns which range each item is from, and the item.

    >>> expand_ranges(np.array([5, 0]), np.array([2, 1]))
    (array([0, 0, 1]), array([5, 6, 0]))
    """
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - (np.cumsum(lengths) - lengths))[owner]


def run_starts(ordered: NDArray[Any]) -> Bools:
    """Mark the first of each run of equal values.

    >>> run_starts(np.array([3, 3, 4]))
    array([ True, False,  True])
    """
    first = np.ones(len(ordered), dtype=bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first


def sorted_unique(values: Ints) -> Ints:
    """As `np.unique`, whose hash table is several times slower than a sort on our keys."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def pair_keys(a: Ints, b: Ints, size: int) -> Ints:
    """One integer for each unordered pair of codes under `size`."""
    return np.minimum(a, b).astype(np.int64) * size + np.maximum(a, b)


def unique_pairs(a: Ints, b: Ints, size: int) -> tuple[Ints, Ints]:
    """Each unordered pair once, sorted, smaller code first, without self-loops.

    >>> unique_pairs(np.array([2, 0, 1]), np.array([0, 2, 1]), 3)
    (array([0]), array([2]))
    """
    return np.divmod(sorted_unique(pair_keys(a, b, size)[a != b]), max(size, 1))


def chunks(costs: Ints, budget: int) -> Iterator[slice]:
    """Split items into consecutive slices that each cost about `budget`, to bound memory."""
    group = np.cumsum(costs) // budget
    starts = np.flatnonzero(run_starts(group)).tolist()
    return map(slice, starts, [*starts[1:], len(costs)])


def text_column(values: pa.Array, index: Ints | None = None) -> pd.arrays.ArrowStringArray:
    """The values, or those at `index`, as pandas text. An index of -1 gives a missing value."""
    if index is not None:
        values = values.take(pa.array(index, mask=index < 0))
    return pd.array(values, dtype="str")


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A table's rows as JSON can hold them, with None for whatever is missing.

    >>> records(pd.DataFrame({"p": [0.5, np.nan]}))
    [{'p': 0.5}, {'p': None}]
    """
    return pa.Table.from_pandas(table, preserve_index=False).to_pylist()
