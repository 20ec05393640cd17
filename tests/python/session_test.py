"""Runs, explanations, sweeps and comparisons, and their settings."""

import inspect
import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
import uhi.typing.plottable
from conftest import RADII, Sample
from pandas.testing import assert_frame_equal

import seedbed

# Seeds below 3 GeV are not looked for, and nothing else finds their particles.
STIFF = {"booklet.min_pt": 3, "tracks.passes": [{"min_pt": 3}]}


def true_pt(sample: Sample) -> pd.Series:
    return np.hypot(sample.particles.px, sample.particles.py)


def test_tracks_have_the_momenta_and_ids_of_their_particles(session: seedbed.Session, sample: Sample) -> None:
    result = session.run("tracks", {"booklet.min_pt": 0.9})
    assert result.summary["track_efficiency"] == 1
    assert "100.0% (60 of 60" in repr(result)
    tracks = result.table("tracks").merge(sample.particles, on=["event", "particle_id"])
    assert len(tracks) == 60
    assert (tracks.match == "matched").all()
    assert (tracks.charge == tracks.q).all()
    np.testing.assert_allclose(tracks.pt, np.hypot(tracks.px, tracks.py), rtol=0.01)
    assert sorted(result.table("track_hits").hit_id) == sorted(sample.hits.hit_id)


def test_a_table_is_of_its_own_run_whenever_it_is_asked_for(session: seedbed.Session) -> None:
    kept, late = session.run("tracks", STIFF, tables="tracks"), session.run("tracks", STIFF)
    assert session.run("tracks").summary["tracks"] > late.summary["tracks"]
    assert_frame_equal(late.table(), kept.table("tracks"), check_exact=True)
    edited = late.table()
    edited.loc[0, "pt"] = -1
    assert late.table().pt[0] > 0


def test_a_table_is_refused_once_a_file_of_its_run_has_changed(tmp_path: Path) -> None:
    session = seedbed.Session("example:silicon", {"example.events": 1, "example.particles": 5}, device="reference")
    (moves := tmp_path / "moves.csv").write_text("volume_id,layer_id,module_id,shift_x\n2,2,1,0.1\n")
    result = session.run("grid", {"misalign.file": moves}, tables="cells")
    moves.write_text("volume_id,layer_id,module_id,shift_x\n2,2,1,0.2\n")
    assert len(result.table("cells")) > 0
    with pytest.raises(seedbed.InputError, match="A file that this run read has changed"):
        result.table("hits")


def test_events_are_positions(session: seedbed.Session) -> None:
    assert "2 events" in repr(session)
    assert set(session.run("grid", events=session.events[1:]).table("hits").event) == {9}
    for events in range(3), range(0, 2, 2), range(1, 1), range(-1, 1), [0]:
        with pytest.raises(seedbed.InputError, match="is no run of"):
            session.run("grid", events=events)


def test_explain_names_the_cut(session: seedbed.Session, sample: Sample) -> None:
    result = session.explain("seeds", STIFF)
    lost = result.table("particles").query("target and not found")
    assert result.summary["reasons"] == lost.reason.astype(str).value_counts().to_dict()
    assert len(lost) == (true_pt(sample) < 3).sum()
    event, particle = lost.event.iloc[0], lost.particle_id.iloc[0]
    story = session.explain("seeds", STIFF, event=event, particle=particle).summary
    assert (story["particle_id"], story["reason"]) == (particle, lost.reason.iloc[0])
    assert sum(session.explain("tracks", STIFF).summary["reasons"].values()) == len(lost)


def test_a_sweeps_points_are_what_runs_give(session: seedbed.Session, tmp_path: Path) -> None:
    result = session.sweep("seeds", {"booklet.min_pt": np.array([1.0, 3.0]), "booklet.seeds_per_middle": "1:2:2"})
    points = result.table()
    assert len(points) == 4
    for point in points.to_dict("records"):
        alone = session.run("booklet", {key: point[key] for key in result.summary["varied"]}).summary
        assert (point["seeds"], point["found"]) == (alone["seeds"], alone["found"])
    result.save(tmp_path / "sweep")
    assert list(pd.read_csv(tmp_path / "sweep/sweep.csv").seeds) == list(points.seeds)

    drawn = session.sweep("tracks", {"tracks.max_chi2": "10:30"}, random=3, holdout=range(1, 2)).summary
    assert (len(drawn["points"]), drawn["events"], drawn["holdout_events"]) == (3, 1, 1)
    with pytest.raises(seedbed.InputError, match="No point of the sweep could run.*out of range"):
        session.sweep("seeds", {"booklet.min_pt": [-1]})


def test_a_tunes_study_is_its_winner(session: seedbed.Session, tmp_path: Path) -> None:
    asked: dict[str, Any] = {"maximize": "efficiency", "vary": {"booklet.min_pt": (0.5, 8), "booklet.impact_max": None}}
    first = session.tune("seeds", {"booklet.min_pt": 5}, trials=3, **asked)
    first.save(tmp_path / "tune")
    longer = session.tune("seeds", {"booklet.min_pt": 5}, trials=8, resume=True, **asked)
    loaded = session.tune("seeds", {"booklet.min_pt": 5}, trials=8, resume=tmp_path / "tune", **asked)
    for result in longer, loaded:
        assert list(result.table().time_ms[:3]) == list(first.table().time_ms)  # they did not run again
        assert len(result.table()) == 8
    alone = session.run("booklet", longer.study.given, events=range(1)).summary
    assert alone["efficiency"] == longer.summary["objective"] > longer.summary["start"]["efficiency"]
    with pytest.raises(seedbed.InputError, match="speed"):
        session.tune(maximize="speed")


def test_compare_lists_the_particles_that_differ(session: seedbed.Session, sample: Sample, tmp_path: Path) -> None:
    loose, stiff = session.run("tracks"), session.run("tracks", STIFF)
    loose.save(tmp_path / "loose")
    for reference in loose, tmp_path / "loose":
        comparison = seedbed.compare(reference, stiff)
        assert sorted(comparison.table("lost").particle_id) == sorted(sample.particles.particle_id[true_pt(sample) < 3])
        assert comparison.table("gained").empty
        assert set(comparison.table("settings").setting) == set(STIFF)
        change = comparison.table().set_index("figure").change["track_efficiency"]
        assert change == pytest.approx(-(true_pt(sample) < 3).mean())
    assert set(seedbed.compare(loose, loose, stiff).table("lost").result) == {2}
    with pytest.raises(seedbed.InputError, match="is a sweep or a comparison"):
        seedbed.compare(comparison, stiff)


def test_a_fold_is_a_histogram(session: seedbed.Session, sample: Sample) -> None:
    result = session.run("fold", {"fold.by": "bin(z, 6, -300, 300)", "fold.values": ["count()", "mean(r)"]})
    counts = result.histogram()
    assert isinstance(counts, uhi.typing.plottable.PlottableHistogram)
    assert list(counts.values()) == list(np.histogram(sample.hits.z, 6, (-300, 300))[0])
    assert counts.sum(flow=True) == len(sample.hits)
    by_layer = session.run("fold", {"fold.by": "layer", "fold.values": "mean(r)"}).histogram("mean(r)")
    np.testing.assert_allclose(by_layer.values(), RADII, rtol=1e-6)
    with pytest.raises(seedbed.InputError, match=r"The histograms are count\(\), mean\(r\)"):
        result.histogram("sum(r)")
    with pytest.raises(seedbed.InputError, match="Only a fold gives histograms"):
        session.run("grid").histogram()


def test_a_result_is_saved_as_the_command_would(session: seedbed.Session, tmp_path: Path) -> None:
    result = session.run("tracks")
    result.save(tmp_path)
    assert {path.name for path in tmp_path.glob("*.csv")} == {"tracks.csv", "track_hits.csv", "particles.csv"}
    assert json.loads((tmp_path / "summary.json").read_text())["tracks"] == 60
    with pytest.raises(seedbed.InputError, match="not empty"):
        result.save(tmp_path)
    session.run("grid").save(tmp_path, force=True)
    assert not (tmp_path / "tracks.csv").exists()


def test_a_study_keeps_pythons_values(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    given = {
        "booklet.min_pt": 1e-5,
        "booklet.delta_z_max": float("inf"),
        "example.seed": 2**60 + 1,
        "input.skip_bad": True,
        "misalign.shift": [0.1, 0.2, 0],
        "fold.by": ['kind == "a, b"', "layer"],
        "tracks.passes": [{"min_pt": "x0.5", "min_layers": 4}],
        "define.twice": "2 * r",
    }
    monkeypatch.chdir(tmp_path)
    study = seedbed.Study("hits", given) | {"grid.bins": np.int32(64), "input.beam": np.ones(2), "grid.z_min": None}
    study.save("study.toml")
    given |= {"grid.bins": 64, "input.beam": [1, 1], "grid.z_min": "auto", "input.paths": [str(tmp_path / "hits")]}
    assert study.given == given
    assert dict(seedbed.Study("study.toml")) == dict(study)
    assert "grid.bnis" not in study
    assert seedbed.Study(preset="velo")["booklet.field"] == 0


def test_a_results_study_gives_it_again(session: seedbed.Session) -> None:
    result = session.run("tracks", STIFF)
    assert (result.study["booklet.min_pt"], session.study["booklet.min_pt"]) == (3, 0.5)
    for again in seedbed.Session(result.study, device="reference").run("tracks"), session.run("tracks", result.study):
        assert_frame_equal(again.table(), result.table(), check_exact=True)


def test_errors_have_the_programs_words(session: seedbed.Session) -> None:
    for call, message in [
        (lambda: session.run("tracks", {"booklet.minpt": 1}), "Did you mean booklet.min_pt"),
        (lambda: session.run("grid", {"grid.bins": 1.5}), "Give a whole number"),
        (lambda: session.run("booklet", {"booklet.min_pt": float("nan")}), "out of range"),
        (lambda: session.run("track"), "'track' is none of grid, booklet, tracks"),
        (lambda: session.run("grid").table("tracks"), "There is no table 'tracks'. The tables are layers, hits"),
        (lambda: session.run("grid", tables=["tracks"]), "There is no table 'tracks'"),
        (lambda: session.run("grid", {"input.detector": session.study["input.paths"][0]}), "where a file is needed"),
        (lambda: seedbed.Session("/no/such/\udcff.csv"), "/no/such/\ufffd.csv: there is no such file"),
        (lambda: seedbed.Session([]), "There is no input"),
        (lambda: seedbed.Session("example:tpc", device=99), "There is no device '99'"),
    ]:
        with pytest.raises(seedbed.InputError, match=message):
            call()
    with pytest.raises(TypeError, match="The hits cannot be of type int"):
        seedbed.Session(3)
    with pytest.raises(TypeError, match="misalign.file cannot be of type DataFrame"):
        session.run("grid", {"misalign.file": pd.DataFrame()})
    assert session.run("grid").summary["hits"] == 420


def test_all_that_is_public_is_documented() -> None:
    assert "Δz" in seedbed.settings("cot_theta").help["booklet.cot_theta_max"]
    for public in (getattr(seedbed, name) for name in seedbed.__all__):
        members = [member for name, member in vars(public).items() if not name.startswith("_")]
        assert all(map(inspect.getdoc, [public, *members])), public
