"""The library's columns as DataFrames."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from seedbed._core import Kind

if TYPE_CHECKING:
    from seedbed._core import _Column


def to_frame(columns: "list[_Column]") -> pd.DataFrame:
    """A frame that owns its values."""
    return pd.DataFrame({column[0]: _to_array(column) for column in columns}, copy=False)


def _to_array(column: "_Column") -> Any:  # noqa: ANN401
    _, values, kind, texts, marks, _ = column
    missing = marks.astype(bool) if marks.any() else None
    if values.dtype.kind == "f":
        return values.copy()
    if kind is Kind.text:
        codes = values.astype(np.int64)
        return pd.Categorical.from_codes(codes if missing is None else np.where(missing, -1, codes), pd.Index(texts))
    if kind is Kind.flag:
        return values.astype(bool) if missing is None else pd.arrays.BooleanArray(values.astype(bool), missing)
    # Unsigned numbers wrap in a difference, and turn to floats beside signed ones.
    whole = values.astype(np.int64 if values.max(initial=0) <= np.iinfo(np.int64).max else np.uint64)
    return whole if missing is None else pd.arrays.IntegerArray(whole, missing)
