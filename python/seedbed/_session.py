"""Data and a device that stay open from one run to the next."""

import enum
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypeVar

import pandas as pd

from seedbed import _core
from seedbed._errors import InputError
from seedbed._frames import to_frame
from seedbed._input import Table
from seedbed._result import Result
from seedbed._study import Path, Settings, Source, Study, to_toml, with_settings

Job: TypeAlias = Literal["grid", "booklet", "tracks", "fold", "detector"]
Of: TypeAlias = Literal["seeds", "tracks"]
Choice = TypeVar("Choice", bound=enum.Enum)


class Session:
    """Reads hits once, and then runs them under any settings. On a few events, a run redoes only what they changed.

    The settings of a call hold for that call alone, on top of the session's. A call lets other threads run, and stops
    at Ctrl-C. Threads can share a session, and take turns.

    Args:
        source: A file, folder or archive of hits, "example:silicon", a table of hits, a study or its file, or a list of
            paths and tables. A table is a DataFrame, an Arrow table, a structured array or a dict of arrays.
        settings: Values by key, which `seedbed.settings()` lists.
        truth: The `particle_id` of each `hit_id`, where the hits lack it.
        particles: The momenta and vertices of the particles.
        preset: The name of a built-in one, or a file. Without it, the one that fits the data applies.
        device: "auto", "all", "reference" for plain C++, or a number from `seedbed.devices()`.
    """

    def __init__(
        self,
        source: Source,
        settings: Settings | None = None,
        *,
        truth: Path | Table | None = None,
        particles: Path | Table | None = None,
        preset: Path | None = None,
        device: str | int = "auto",
    ) -> None:
        study = Study(source, settings, truth=truth, particles=particles, preset=preset)
        self._device = str(device)
        self._handle = _core.Session(study._handle, self._device)

    @property
    def study(self) -> Study:
        """The settings that each call starts from, with those that the data suggests."""
        return Study._of(self._handle.study())

    @property
    def events(self) -> range:
        """The positions of the events, in the order of their numbers. A call takes a part, as `session.events[:10]`."""
        return range(self._handle.event_count())

    def run(
        self,
        job: Job,
        settings: Settings | None = None,
        *,
        events: range | None = None,
        tables: str | Iterable[str] = (),
        verify: bool = False,
    ) -> Result:
        """Runs a job, as the command of its name does.

        Args:
            job: "grid", "booklet" for seeds, "tracks", "fold" or "detector".
            settings: Values by key. "input.seeds" and "input.tracks" take a table of your own, or its files.
            events: The positions to run; all by default.
            tables: Those to keep at once. On many events this saves time, since any other takes a run of its own.
            verify: Also run the reference, and raise VerificationError if any byte differs.
        """
        study = with_settings(self._handle.study(), settings)
        return Result(self._handle.run(_chosen(_core.Job, job), study, _options(events, tables, verify)))

    def explain(
        self,
        of: Of = "seeds",
        settings: Settings | None = None,
        *,
        event: int | None = None,
        particle: int | None = None,
        events: range | None = None,
        tables: str | Iterable[str] = (),
        verify: bool = False,
    ) -> Result:
        """Runs as `run` does, and says why particles got no seed or no track.

        `summary["reasons"]` counts the losses, and the table "particles" has a `reason` for each.

        Args:
            of: "seeds" or "tracks".
            event: The number of one event to keep to.
            particle: The id of a particle of that event, whose whole story the result then tells.
        """
        study = with_settings(self._handle.study(), settings)
        focus, options = _core.Focus(event, particle), _options(events, tables, verify)
        return Result(self._handle.explain(_chosen(_core.Of, of), study, focus, options))

    def sweep(
        self,
        of: Of,
        vary: Mapping[str, str | Iterable[Any]],
        settings: Settings | None = None,
        *,
        random: int = 0,
        random_seed: int = 1,
        holdout: range | None = None,
        events: range | None = None,
        verify: bool = False,
    ) -> Result:
        """Scores many settings. The table "sweep" has a row for each point, and marks the best trade-offs.

        Args:
            of: Whether "seeds" or "tracks" are judged.
            vary: For each key, its values, or text as `--vary` reads it, such as "0.3:0.9:7".
            settings: What the points start from.
            random: So many points are drawn, by `random_seed`. With 0, every combination runs.
            holdout: The positions of events that are kept back, to score the best points again.
        """
        study = with_settings(self._handle.study(), settings)
        axes = [(key, _axis(key, values)) for key, values in vary.items()]
        sweep = _core.SweepOptions(axes, random, random_seed, *((0, 0) if holdout is None else _ends(holdout)))
        return Result(self._handle.sweep(_chosen(_core.Of, of), study, sweep, _options(events, (), verify)))

    def tune(
        self,
        of: Of = "seeds",
        settings: Settings | None = None,
        *,
        maximize: str = "",
        minimize: str = "",
        goal: str = "",
        require: str | Iterable[str] = (),
        vary: Mapping[str, str | tuple[float, float] | list[Any] | None] | None = None,
        trials: int = 1000,
        random_seed: int = 1,
        holdout: range | bool = True,
        resume: Path | bool = False,
        events: range | None = None,
        verify: bool = False,
    ) -> Result:
        """Searches for the settings that best meet a goal. They are the result's `study`; its table is "trials".

        Args:
            of: Whether "seeds" or "tracks" are tuned.
            settings: What the search starts from.
            maximize: An expression over the summary's fields. Give this, `minimize`, or the name of a ready `goal`.
            require: What must hold, such as "efficiency >= 0.98".
            vary: For each key, a tuple (low, high), a list of values, text as `--vary` reads it, or None for a range
                of the tune's own. By default, the cuts vary.
            trials: How many in all, with those of a tune that is resumed.
            holdout: The positions of the events to check the winner on. True takes a quarter, and False none.
            resume: True goes on with the session's latest tune, also after Ctrl-C; a folder, with the one saved there.
        """
        study = with_settings(self._handle.study(), settings)
        tune = _core.TuneOptions(
            maximize,
            minimize,
            goal,
            [require] if isinstance(require, str) else list(require),
            [(key, _range(key, values)) for key, values in (vary or {}).items()],
            trials,
            random_seed,
            holdout is not False,
            *((0, 0) if isinstance(holdout, bool) else _ends(holdout)),
            resume is not False,
            "" if isinstance(resume, bool) else os.path.expanduser(resume),
        )
        return Result(self._handle.tune(_chosen(_core.Of, of), study, tune, _options(events, (), verify)))

    def __repr__(self) -> str:
        count, (first, *others) = len(self.events), self.study["input.paths"]
        inputs = f"{first} and {len(others)} more" if others else first
        return f"<Session of {count:,} event{'' if count == 1 else 's'} from {inputs}, on the device {self._device}>"


def devices() -> pd.DataFrame:
    """The OpenCL devices by number, with their memory in bytes, and the problem of any that cannot be used."""
    return to_frame(_core.list_devices()).set_index("number")


def _chosen(choices: type[Choice], name: str) -> Choice:
    if name not in choices.__members__:
        raise InputError(f"{name!r} is none of {', '.join(choices.__members__)}. Give one of them first.")
    return choices[name]


def _ends(events: range) -> tuple[int, int]:
    if not isinstance(events, range) or not events or events.start < 0 or events.step != 1:
        raise InputError(f"{events!r} is no run of events. Give positions, such as range(0, 10).")
    return events.start, events.stop


def _options(events: range | None, tables: str | Iterable[str], verify: bool) -> _core.RunOptions:
    first, end = (0, None) if events is None else _ends(events)
    return _core.RunOptions(first, end, [tables] if isinstance(tables, str) else list(tables), verify)


def _axis(key: str, values: str | Iterable[Any]) -> str:
    return values if isinstance(values, str) else ",".join(to_toml(key, value) for value in values)


def _range(key: str, values: str | tuple[float, float] | list[Any] | None) -> str:
    if isinstance(values, tuple):
        if len(values) != 2:
            raise InputError(f"{values!r} is no range of {key}. Give (low, high), or the values as a list.")
        return ":".join(to_toml(key, end) for end in values)
    return "" if values is None else _axis(key, values)
