"""One's own seeds and tracks, from memory."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from conftest import FIRST_ID, RADII, Sample
from pandas.testing import assert_frame_equal

import seedbed


@pytest.fixture
def tracks(sample: Sample) -> pd.DataFrame:
    """The true tracks, less the first two of each event."""
    true = sample.truth.rename(columns={"particle_id": "track_id"})
    return true[true.track_id >= FIRST_ID + 2]


def with_lists(tracks: pd.DataFrame) -> pd.DataFrame:
    return tracks.groupby(["event", "track_id"]).agg(hit_ids=("hit_id", list))


def as_acts_has_them(tracks: pd.DataFrame) -> pa.Table:
    """A row for each event, with a list of lists."""
    events = with_lists(tracks).reset_index().groupby("event").agg(list)
    return pa.table(
        {
            "event_id": events.index,
            "track_id": pa.array(events.track_id, pa.list_(pa.uint64())),
            "hit_ids": pa.array(events.hit_ids, pa.list_(pa.list_(pa.uint64()))),
        }
    )


@pytest.mark.parametrize(
    "form",
    [
        pd.DataFrame,
        with_lists,
        lambda rows: pa.table(with_lists(rows).reset_index()),
        lambda rows: rows.groupby(["event", "track_id"]).hit_id.agg(list).reset_index(),
        lambda rows: rows.groupby("event").agg(list),
        as_acts_has_them,
        lambda rows: as_acts_has_them(rows).to_pandas(),
    ],
)
def test_tracks_score_as_their_file_does(
    form: Callable[[pd.DataFrame], object], session: seedbed.Session, tracks: pd.DataFrame, tmp_path: Path
) -> None:
    tracks.to_csv(tmp_path / "mine.csv", index=False)
    from_file, mine = (
        session.run("tracks", {"input.tracks": given}) for given in (tmp_path / "mine.csv", form(tracks))
    )
    assert mine.summary["rate_counts"]["track_efficiency"] == {"part": 56, "whole": 60}
    assert_frame_equal(mine.table(), from_file.table(), check_exact=True)
    lost = seedbed.compare(session.run("tracks"), mine).table("lost")
    assert list(lost.particle_id) == 2 * [FIRST_ID, FIRST_ID + 1]


def test_a_list_of_hits_is_one_track(sample: Sample) -> None:
    hits = sample.hits.assign(particle_id=sample.truth.particle_id)[:210]
    session = seedbed.Session(hits, device="reference")
    rows = hits[["event", "hit_id"]].assign(track=hits.particle_id - FIRST_ID)
    lists = rows.groupby("track").hit_id.agg(list)
    for table in (
        lists.reset_index(),
        rows.groupby("track").agg(list),
        pd.DataFrame({"hit_ids": list(lists)}),
        pd.DataFrame({"event": hits.event[0], "hit_ids": list(lists)}),
    ):
        assert list(session.run("tracks", {"input.tracks": table}).table().hits) == 30 * [len(RADII)]


def test_each_table_gets_its_own_score(session: seedbed.Session, tracks: pd.DataFrame) -> None:
    counts = [10, 20, 10]
    results = [session.run("tracks", {"input.tracks": tracks[: count * len(RADII)]}) for count in counts]
    assert [result.summary["matched_targets"] for result in results] == counts
    assert [len(result.table()) for result in results] == counts


def test_an_array_of_seeds_is_followed(sample: Sample) -> None:
    session = seedbed.Session(sample.hits.assign(particle_id=sample.truth.particle_id)[:210], device="reference")
    seeds = sample.hits.hit_id.to_numpy().reshape(-1, len(RADII))[:5, :3]
    assert list(session.run("tracks", {"input.seeds": seeds}).table().hits) == 5 * [len(RADII)]


def test_an_unknown_hit_is_refused_by_its_row(session: seedbed.Session, tracks: pd.DataFrame) -> None:
    spoiled = tracks.reset_index(drop=True)
    spoiled.loc[2, "hit_id"] = 17
    with pytest.raises(seedbed.InputError, match=r"memory:\w+/tracks:3: .*17"):
        session.run("tracks", {"input.tracks": spoiled})
