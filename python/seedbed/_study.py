"""Settings, by the keys of the command line and of study files."""

import json
import os
import pickle
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from seedbed import _core
from seedbed._errors import InputError
from seedbed._frames import to_frame
from seedbed._input import Table, input_table

Path: TypeAlias = str | os.PathLike[str]
Settings: TypeAlias = Mapping[str, Any]
Source: TypeAlias = "Path | Table | Study | list[Any] | tuple[Any, ...]"

# The keys that take tables in place of files, and what such a table is then named.
TABLE_NAMES = {"input.paths": "hits", "input.seeds": "seeds", "input.tracks": "tracks"}


class Study(Mapping[str, Any]):
    """All the settings, as a mapping that cannot change. `study | {key: value}` gives another.

    Args:
        source: A file, folder or archive of hits, "example:silicon", a table of hits, a study or its file, or a list of
            paths and tables. A table is a DataFrame, an Arrow table, a structured array or a dict of arrays.
        settings: Values by key. Text is read as `--set` reads it, and None is "auto".
        truth: The `particle_id` of each `hit_id`, where the hits lack it.
        particles: The momenta and vertices of the particles.
        preset: The name of a built-in one, or a file. Without it, the one that fits the data applies.
    """

    _handle: _core.Study

    def __init__(
        self,
        source: Source = (),
        settings: Settings | None = None,
        *,
        truth: Path | Table | None = None,
        particles: Path | Table | None = None,
        preset: Path | None = None,
    ) -> None:
        inputs: list[tuple[str, Any]] = []
        core = _core.Study()
        if isinstance(source, Study):
            core, source = source._handle, ()
        if preset is not None:
            core = core.with_preset(os.path.expanduser(preset))
        for item in _listed(source):
            if isinstance(item, str | os.PathLike) and os.fspath(item).lower().endswith(".toml"):
                core = core.with_file(_spelled(item))
            else:
                inputs.append(("hits", item))
        sides = [("truth", item) for item in _listed(truth)] + [("particles", item) for item in _listed(particles)]
        if sides and not inputs:
            inputs = [("hits", path) for path in _value(core, "input.paths")]
        if inputs or sides:
            core = _with_inputs(core, "input.paths", inputs + sides)
        self._handle = with_settings(core, settings)

    @classmethod
    def _of(cls, core: _core.Study) -> "Study":
        study = cls()
        study._handle = core
        return study

    @property
    def given(self) -> dict[str, Any]:
        """The settings that were given. The others follow the data, or have their default."""
        return {key: self[key] for key in self._handle.given_keys()}

    def save(self, file: Path) -> None:
        """Writes a study file, which the window and the command line open."""
        self._handle.save(_spelled(file))

    def __getitem__(self, key: str) -> Any:  # noqa: ANN401
        try:
            return _value(self._handle, key)
        except InputError as error:
            raise KeyError(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._handle.keys())

    def __len__(self) -> int:
        return len(self._handle.keys())

    def __or__(self, settings: Settings) -> "Study":
        return Study(self, settings)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Study":
        return self

    def __copy__(self) -> "Study":
        return self

    def __getstate__(self) -> bytes:
        for key in TABLE_NAMES:
            if any(path.startswith("memory:") for path in self[key]):
                raise pickle.PicklingError(
                    f"The study's {key} has a table that is in this process's memory. "
                    "Pass the table itself to the other process and make the study there, or name a file."
                )
        return self._handle.serialize()

    def __setstate__(self, state: bytes) -> None:
        self._handle = _core.Study.deserialize(state)

    def __repr__(self) -> str:
        return f"Study(settings={self.given})"


def settings(word: str = "") -> pd.DataFrame:
    """The settings that have this word in their key, each with its default, what it takes, and what it means."""
    listed = to_frame(_core.list_settings()).astype(str).set_index("key")
    return listed[listed.index.str.contains(word.lower(), regex=False)]


def with_settings(core: _core.Study, settings: Settings | None) -> _core.Study:
    for key, value in (settings.given if isinstance(settings, Study) else settings or {}).items():
        if key in TABLE_NAMES:
            core = _with_inputs(core, key, [(TABLE_NAMES[key], item) for item in _listed(value)])
        else:
            core = core.with_text(key, value if isinstance(value, str) else to_toml(key, value))
    return core


def to_toml(key: str, value: object) -> str:
    match value.tolist() if isinstance(value, np.generic | np.ndarray) else value:
        case None:
            return '"auto"'
        case bool(flag):
            return str(flag).lower()
        case int(number) | float(number):
            return repr(number)
        case str(text):
            return json.dumps(text, ensure_ascii=False)
        case os.PathLike() as path:
            return to_toml(key, _spelled(path))
        case Mapping() as row:
            return "{" + ", ".join(f"{to_toml(key, name)} = {to_toml(key, cell)}" for name, cell in row.items()) + "}"
        case Iterable() as items if not isinstance(items, pd.DataFrame | bytes):
            return "[" + ", ".join(to_toml(key, item) for item in items) + "]"
    raise TypeError(f"{key} cannot be of type {type(value).__name__}. Give numbers, text or paths, or lists of them.")


def _value(core: _core.Study, key: str) -> Any:  # noqa: ANN401
    return tomllib.loads(f"value = {core.toml(key)}")["value"]


def _listed(source: object) -> list[Any]:
    if source is None:
        return []
    return list(source) if isinstance(source, list | tuple | Iterator) else [source]


def _spelled(path: Path) -> str:
    """A notebook may change its folder between two runs."""
    text = os.fspath(path)
    if not text:
        raise InputError("A path is empty. Name a file or a folder.")
    return text if text.startswith(("example:", "memory:")) else os.path.join(os.getcwd(), os.path.expanduser(text))


def _with_inputs(core: _core.Study, key: str, inputs: list[tuple[str, Any]]) -> _core.Study:
    # The list keeps the tables alive until the study holds them.
    held = [_spelled(item) if isinstance(item, str | os.PathLike) else input_table(name, item) for name, item in inputs]
    return core.with_paths(key, [item if isinstance(item, str) else item.path() for item in held])
