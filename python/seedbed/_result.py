"""What a run, an explanation, a sweep, a tune or a comparison gives."""

import json
import os
from typing import TYPE_CHECKING, Any

import pandas as pd

from seedbed import _core
from seedbed._errors import InputError, warn
from seedbed._frames import to_frame
from seedbed._study import Path, Study

if TYPE_CHECKING:
    import boost_histogram

# The other commands' main table has their own name.
MAIN_TABLES = {
    "grid": "hits",
    "booklet": "seeds",
    "detector": "modules",
    "explain": "particles",
    "tune": "trials",
    "compare": "figures",
}


class Result:
    """A summary and tables. It prints as the command does.

    Attributes:
        summary: What `--json` prints, such as `summary["track_efficiency"]`. A rate with nothing to count is None.
    """

    def __init__(self, core: _core.Result) -> None:
        self._handle = core
        self.summary: dict[str, Any] = json.loads(core.summary_json())
        for message in self.summary.get("warnings", ()):
            warn(message)

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return self._handle.table_names()

    @property
    def study(self) -> Study:
        """The settings that it ran under, with those that the data suggested. A tune's are those of its winner."""
        return Study._of(self._handle.study())

    def table(self, name: str | None = None) -> pd.DataFrame:
        """A table as a new DataFrame; without a name, the main one.

        Whole numbers are int64, or uint64 if they need it, and nullable where some are missing. So an id keeps all its
        digits. Text is categorical. The session makes a table when it is first asked for, unless the run named it.
        """
        command = self.summary["command"]
        return to_frame(self._handle.table(MAIN_TABLES.get(command, command) if name is None else name))

    def histogram(self, name: str | None = None) -> "boost_histogram.Histogram[Any]":
        """One of a fold's values as a UHI histogram, with an axis for each key; without a name, the first."""
        import boost_histogram

        histograms = json.loads(self._handle.histograms_json())
        if name is not None and name not in histograms:
            raise InputError(f"There is no histogram '{name}'. The histograms are {', '.join(histograms)}.")
        return boost_histogram.Histogram(histograms[name or next(iter(histograms))])

    def save(self, folder: Path, *, force: bool = False) -> None:
        """Writes a result folder, as `--out` does. With `force`, it replaces an earlier result there."""
        self._handle.save(os.path.expanduser(folder), force)

    def __repr__(self) -> str:
        return self._handle.summary_text().rstrip()


def compare(reference: Result | Path, current: Result | Path, *further: Result | Path) -> Result:
    """Sets results, or result folders, side by side.

    The tables are "figures" and "settings". If the two share their particles, "gained" lists those that only the
    current one finds, and "lost" those that only the reference does. With further results, each table
    starts with a column "result", which is 1 for the current one, 2 for the next, and so on.
    """
    sides = (reference, current, *further)
    return Result(_core.compare([s._handle if isinstance(s, Result) else os.path.expanduser(s) for s in sides]))
