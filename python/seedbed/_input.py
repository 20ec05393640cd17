"""Tables of pandas, Arrow and NumPy as the library's input. What the columns mean is left to the library."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedbed import _core
from seedbed._core import Kind
from seedbed._errors import InputError, warn

if TYPE_CHECKING:
    from seedbed._core import _Column


class ArrowTable(Protocol):
    """A table of pyarrow, Polars or DuckDB."""

    def __arrow_c_stream__(self, requested_schema: None = None) -> object: ...


Table: TypeAlias = pd.DataFrame | ArrowTable | NDArray[Any] | Mapping[str, Any]
Lengths: TypeAlias = NDArray[np.uint32] | None

# What the columns of a plain array are.
THREE_COLUMNS = {"hits": ["x", "y", "z"], "seeds": ["bottom", "middle", "top"]}
# The dtypes for what pandas infers of Python's objects.
OBJECT_TYPES = {"floating": "Float64", "mixed-integer-float": "Float64", "boolean": "boolean", "empty": "Int64"}


def input_table(name: str, table: Table) -> _core.InputTable:
    titled = [(title, _series(values)) for title, values in _titled(name, table)]
    if name in ("seeds", "tracks"):
        titled = [(title, _with_inner_lists_spelled(series)) for title, series in titled]
    return _core.input_table(name, [column for title, series in titled for column in _columns(title, series, None)])


def _with_inner_lists_spelled(series: "pd.Series[Any]") -> "pd.Series[Any]":
    """ACTS gives each event a list of tracks, and each track a list of ids. The library takes the latter as text."""
    is_list = pd.api.types.is_list_like
    if series.dtype.kind != "O":
        return series
    first = next((items for items in series if is_list(items) and len(items) > 0), None)
    if not isinstance(first, list | tuple | np.ndarray) or not isinstance(first[0], list | tuple | np.ndarray):
        return series

    def spelled(ids: Any) -> str:  # noqa: ANN401
        return "[" + ",".join(str(each) for each in (ids if is_list(ids) else []) if not pd.isna(each)) + "]"

    return pd.Series([[spelled(ids) for ids in lists] if is_list(lists) else [] for lists in series], dtype=object)


def _titled(name: str, table: Table) -> list[tuple[str, Any]]:
    if isinstance(table, pd.DataFrame):
        levels = [level for level in table.index.names if level is not None and level not in table.columns]
        indices = [(str(level), table.index.get_level_values(str(level))) for level in levels]
        return indices + [(str(title), values) for title, values in table.items()]
    if isinstance(table, Mapping):
        return [(str(title), values) for title, values in table.items()]
    if isinstance(table, np.ndarray):
        if table.dtype.names:
            return [(title, table[title]) for title in table.dtype.names]
        if name in THREE_COLUMNS and table.shape[1:] == (3,):
            return list(zip(THREE_COLUMNS[name], table.T, strict=True))
        raise InputError(
            f"An array of shape {table.shape} does not say what the columns of the {name} are. "
            "Name them, as pandas.DataFrame(array, columns=[...]) does."
        )
    if hasattr(table, "__arrow_c_stream__"):
        import pyarrow

        arrow = pyarrow.table(table)
        return list(zip(arrow.column_names, arrow.columns, strict=True))
    raise TypeError(
        f"The {name} cannot be of type {type(table).__name__}. Give a path, a DataFrame, an Arrow table, "
        "a structured array or a dict of arrays."
    )


def _series(values: Any) -> "pd.Series[Any]":  # noqa: ANN401
    """Left to itself, pandas would round whole numbers to floats where one is missing."""
    if type(values).__module__.startswith("pyarrow"):
        return pd.Series(values, dtype=pd.ArrowDtype(values.type))
    if isinstance(values, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return pd.Series(values)
    if isinstance(values, np.ma.MaskedArray):
        return pd.Series(values.tolist(), dtype=object)
    if isinstance(values, list | tuple):
        return pd.Series(values, dtype=object)
    array = np.atleast_1d(values)
    if array.ndim > 1:
        return pd.Series(list(array), dtype=object)
    return pd.Series(array.astype(array.dtype.newbyteorder("="), copy=False))


def _columns(title: str, series: "pd.Series[Any]", lengths: Lengths) -> "Iterator[_Column]":
    """Records give a column for each field, and lists their items end to end."""
    arrow_type = str(series.dtype) if isinstance(series.dtype, pd.ArrowDtype) else ""
    if arrow_type.startswith("struct"):
        for field, values in series.struct.explode().items():
            yield from _columns(f"{title}.{field}", values, lengths)
    elif lengths is None and arrow_type.startswith(("list", "large_list", "fixed_size_list")):
        yield from _columns(title, series.list.flatten(), series.list.len().fillna(0).to_numpy(np.uint32))
    elif lengths is None and series.dtype == object and any(map(pd.api.types.is_list_like, series.dropna()[:1])):
        lists = [items if pd.api.types.is_list_like(items) else [] for items in series]
        yield from _columns(title, _joined(lists), np.array([len(items) for items in lists], np.uint32))
    elif (plain := _plain(unboxed := _unboxed(series))) is not None:
        values, kind, texts = plain
        yield title, np.ascontiguousarray(values), kind, texts, np.array(unboxed.isna(), np.uint8), lengths
    else:
        warn(f"Left out the column '{title}', which holds neither numbers nor text throughout.")


def _joined(lists: list[Any]) -> "pd.Series[Any]":
    filled = [items for items in lists if len(items) > 0]
    if all(isinstance(items, np.ndarray) for items in filled) and len({items.dtype for items in filled}) == 1:
        return _series(np.concatenate(filled))
    return _series([item for items in filled for item in items])


def _unboxed(series: "pd.Series[Any]") -> "pd.Series[Any]":
    """Categories and Python's objects as the numbers or the text that they are."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        series = pd.Series(np.array([*series.cat.categories, None], object)[series.cat.codes], dtype=object)
    elif isinstance(series.dtype, pd.ArrowDtype) and series.dtype.kind not in "biuf":
        series = pd.Series(series.tolist(), dtype=object)
    if series.dtype != object:
        return series
    known = series.dropna()
    held = pd.api.types.infer_dtype(known)
    if held == "integer":
        whole = pd.UInt64Dtype() if known.min() >= 0 else pd.Int64Dtype()
        fits = np.iinfo(whole.type).min <= known.min() and known.max() <= np.iinfo(whole.type).max
        if fits:
            values: NDArray[Any] = np.array(series.where(series.notna(), 0), whole.type)
            return pd.Series(pd.arrays.IntegerArray(values, np.array(series.isna())))
    if held == "bytes":
        return series.str.decode("utf-8", "backslashreplace")
    return series.astype(pd.api.types.pandas_dtype(OBJECT_TYPES[held])) if held in OBJECT_TYPES else series


def _plain(series: "pd.Series[Any]") -> tuple[NDArray[Any], Kind, list[str]] | None:
    kind = series.dtype.kind
    if kind == "b":
        return series.to_numpy(bool, na_value=False).astype(np.uint32), Kind.flag, []
    if kind in "iuf":
        size = 8 if getattr(series.dtype, "itemsize", 8) > 4 else 4
        return series.to_numpy(np.dtype(f"{kind}{size}"), na_value=np.nan if kind == "f" else 0), Kind.number, []
    if pd.api.types.infer_dtype(series.dropna().astype(object)) in ("string", "empty"):
        codes, texts = series.factorize()
        return codes.clip(0).astype(np.uint32), Kind.text, list(texts)
    return None
