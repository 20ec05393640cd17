"""Tables in memory are read as files are."""

import gc
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import uproot
from conftest import Sample
from pandas.testing import assert_frame_equal

import seedbed


def hits_of(source: object, settings: dict[str, Any] | None = None) -> pd.DataFrame:
    return seedbed.Session(source, settings, device="reference").run("grid").table("hits")


def in_lists(frame: pd.DataFrame) -> pa.Table:
    """A row for each event, as ColliderML has."""
    return pa.Table.from_pandas(frame.groupby("event").agg(list).reset_index())


def in_records(frame: pd.DataFrame) -> pa.Table:
    events = [(number, rows.drop(columns="event").to_dict("records")) for number, rows in frame.groupby("event")]
    return pa.Table.from_pylist([{"event": number, "hits": rows} for number, rows in events])


FORMS: dict[str, Callable[[pd.DataFrame], object]] = {
    "frame": lambda frame: frame,
    "indexed": lambda frame: frame.set_index(["event", "hit_id"]),
    "nullable": lambda frame: frame.convert_dtypes(),
    "objects": lambda frame: frame.astype(object),
    "categories": lambda frame: frame.astype({"layer": "category", "hit_id": "category"}),
    "narrow": lambda frame: frame.astype({"layer": np.int8, "event": np.uint16, "x": np.float32}),
    "titles": lambda frame: frame.rename(columns={"x": "X [mm]", "hit_id": "Hit ID"}),
    "arrow": pa.Table.from_pandas,
    "arrow in chunks": lambda frame: pa.concat_tables(map(pa.Table.from_pandas, [frame[:7], frame[7:]])),
    "arrow lists": in_lists,
    "arrow records": in_records,
    "pandas lists": lambda frame: in_lists(frame).to_pandas(),
    "python lists": lambda frame: in_lists(frame).to_pydict(),
    "structured": lambda frame: frame.to_records(index=False),
    "big-endian": lambda frame: {name: np.asarray(part, part.dtype.newbyteorder(">")) for name, part in frame.items()},
    "dict": lambda frame: frame.to_dict("list"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_what_the_file_does(form: str, sample: Sample, tmp_path: Path) -> None:
    sample.hits.to_csv(tmp_path / "hits.csv", index=False)
    expected = hits_of(tmp_path / "hits.csv")
    assert sorted(expected.hit_id) == sorted(sample.hits.hit_id)
    assert_frame_equal(hits_of(FORMS[form](sample.hits)), expected, check_exact=True)


def test_truth_and_particles_may_each_be_a_file_or_a_table(sample: Sample, tmp_path: Path) -> None:
    for name, frame in sample._asdict().items():
        (tmp_path / name).mkdir()
        frame.to_csv(tmp_path / name / f"{name}.csv", index=False)
    files = [tmp_path / name / f"{name}.csv" for name in sample._fields]
    tables = [
        seedbed.Session(hits, truth=truth, particles=particles, device="reference").run("booklet").table("particles")
        for hits, truth, particles in [files, sample, [files[0], *sample[1:]], [sample.hits, *files[1:]]]
    ]
    assert list(tables[0].particle_id) == list(sample.particles.particle_id)
    assert not tables[0].estimated.any()
    for table in tables[1:]:
        assert_frame_equal(table, tables[0], check_exact=True)


def test_an_array_of_three_columns_is_positions() -> None:
    assert hits_of(np.array([[30.0, 1, 8]]))[["x", "y", "z"]].to_numpy().tolist() == [[30, 1, 8]]
    with pytest.raises(seedbed.InputError, match=r"shape \(1, 4\) does not say what the columns"):
        hits_of(np.zeros((1, 4)))


def in_arrow(columns: dict[str, Any]) -> pa.Table:
    """With text as Polars holds it."""
    types = {"big": pa.uint64(), "kind": pa.string_view()}
    return pa.table({name: pa.array(values, types.get(name)) for name, values in columns.items()})


def in_dictionaries(columns: dict[str, Any]) -> dict[str, Any]:
    return columns | {name: in_arrow(columns)[name].dictionary_encode() for name in ("big", "signed")}


def in_categories(columns: dict[str, Any]) -> dict[str, Any]:
    signed = pd.Categorical.from_codes([-1, 0, 1], columns["signed"][1:])
    return columns | {"signed": signed, "kind": pd.Categorical(columns["kind"])}


@pytest.mark.parametrize("form", [dict, in_arrow, in_dictionaries, in_categories])
def test_other_columns_come_back_whole(form: Callable[[dict[str, Any]], object]) -> None:
    others = {
        "big": [2**64 - 2, None, 3],
        "signed": [None, -(2**60) - 1, 0],
        "kind": ["strip", None, "pixel µ"],
        "good": [True, None, False],
        "void": [None, None, None],
    }
    hits = hits_of(form({"x": [30, 30, 30], "y": [1, 1, 1], "z": [1, 2, 3], **others})).sort_values("z")
    assert {name: [None if pd.isna(value) else value for value in hits[name]] for name in others} == others
    assert [str(hits[name].dtype) for name in others][:4] == ["UInt64", "Int64", "category", "boolean"]


def test_masked_values_are_missing() -> None:
    ids = np.ma.array([2**60 + 1, 5], mask=[False, True])
    hits = hits_of({"x": [30, 30], "y": [1, 1], "z": [1, 2], "tag": ids}).sort_values("z")
    assert hits.tag.tolist() == [2**60 + 1, pd.NA]


def test_the_session_has_its_own_copy(sample: Sample) -> None:
    frame = sample.hits.copy()
    session = seedbed.Session(frame, device="reference")
    frame["x"] = 0.0
    del frame
    gc.collect()
    moved = session.run("grid", {"input.unit": "cm"})  # reads the table again
    del session
    gc.collect()
    assert moved.table("hits").x.max() == pytest.approx(10 * sample.hits.x.max())


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda hits: hits.drop(columns="z"), "there is no column"),
        (lambda hits: hits.assign(hit_id=[1, 2, 1]), "/hits:3: hit_id 1 is also on line 1"),
        (lambda hits: hits.assign(hit_id=hits.hit_id.astype(float)), "is not an exact whole number"),
        (lambda hits: hits.assign(x="far"), "/hits:1: 'far' in column x is text"),
        (lambda hits: pd.concat([hits, hits.x], axis=1), "two columns are named 'x'"),
        (lambda hits: {"x": [1, 2], "y": [1], "z": [1, 2]}, "column 'y' has 1 row, and column 'x' has 2"),
        (lambda hits: pd.DataFrame(), "has no column of numbers or text"),
    ],
)
def test_bad_tables_get_the_messages_of_files(spoil: Callable[..., object], message: str, sample: Sample) -> None:
    with pytest.raises(seedbed.InputError, match=re.escape(message)):
        hits_of(spoil(sample.hits[:3]))


def test_what_is_left_out_is_warned_of(sample: Sample) -> None:
    spoiled = sample.hits.assign(when=pd.Timestamp(0), x=sample.hits.x.where(sample.hits.index != 1))
    with pytest.warns(seedbed.SeedbedWarning) as caught:
        assert len(hits_of(spoiled)) == len(spoiled) - 1
    assert "Left out the column 'when'" in str(caught[0].message)
    assert re.search(r"Left out 1 hit .* memory:\w+/hits:2", str(caught[1].message))
    assert {warning.filename for warning in caught} == {__file__}


def test_a_stored_study_says_that_its_table_is_gone(sample: Sample, tmp_path: Path) -> None:
    seedbed.Study(sample.hits[:5]).save(tmp_path / "study.toml")
    with pytest.raises(seedbed.InputError, match="was in a program's memory, and is not here"):
        seedbed.Session(tmp_path / "study.toml")
    assert len(hits_of([tmp_path / "study.toml", sample.hits[:4]])) == 4


def test_the_remedies_for_parquet_and_root_work(
    sample: Sample, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))  # hides the readers
    pq.write_table(in_lists(sample.hits), parquet := tmp_path / "a.parquet")
    with uproot.recreate(root := tmp_path / "b.root") as file:
        file["hits"] = {name: values.to_numpy() for name, values in sample.hits.items()}
    with pytest.raises(seedbed.InputError, match="read it with pyarrow.parquet.read_table and pass the table"):
        hits_of(parquet)
    with pytest.raises(seedbed.InputError, match=re.escape('read it with uproot\'s arrays(library="np")')):
        hits_of(root)
    with uproot.open(root) as file:
        for table in pq.read_table(parquet), file["hits"].arrays(library="np"):
            assert_frame_equal(hits_of(table), hits_of(sample.hits), check_exact=True, check_like=True)


def test_trackml_in_memory_is_recognised(public_data: Callable[[str], Path]) -> None:
    hits = min(public_data("trackml-small").glob("*-hits.csv*"))
    frames = [pd.read_csv(str(hits).replace("-hits", f"-{name}")) for name in Sample._fields]
    sessions = [
        seedbed.Session(hits, device="reference"),
        seedbed.Session(frames[0], truth=frames[1], particles=frames[2], device="reference"),
    ]
    from_files, from_frames = (session.run("booklet").summary for session in sessions)
    assert from_frames["preset"] == "trackml"
    assert from_frames["rate_counts"] == from_files["rate_counts"]
