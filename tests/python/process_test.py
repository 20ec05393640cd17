"""Devices, threads, Ctrl-C and forks."""

import copy
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import Sample
from pandas.testing import assert_frame_equal

import seedbed


@pytest.fixture
def on_device(sample: Sample) -> seedbed.Session:
    if not (seedbed.devices().problem == "").any():
        pytest.skip("there is no OpenCL device")
    return seedbed.Session(sample.hits, truth=sample.truth, particles=sample.particles)


def test_a_device_gives_the_references_tracks(on_device: seedbed.Session, session: seedbed.Session) -> None:
    result = on_device.run("tracks", verify=True)
    assert result.summary["verified"]
    assert result.summary["device"] in list(seedbed.devices().name)
    assert_frame_equal(result.table(), session.run("tracks").table(), check_exact=True)


def test_without_a_driver_the_reference_runs(tmp_path: Path) -> None:
    script = """import seedbed
summary = seedbed.Session("example:silicon", {"example.particles": 20}).run("tracks").summary
print(len(seedbed.devices()), summary["device"], summary["tracks"] > 60)"""
    environment = os.environ | {"OCL_ICD_VENDORS": str(tmp_path)}
    ended = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert ended.stdout == "0 reference True\n"
    assert "SeedbedWarning: No usable OpenCL device was found" in ended.stderr


def test_a_study_travels_to_another_process(session: seedbed.Session) -> None:
    small = {"example.particles": 20, "example.events": 1, "define.twice": "2 * r", "booklet.min_pt": 0.1 + 0.2}
    study = seedbed.Study("example:silicon", small, preset="trackml")
    result = seedbed.Session(study, device="reference").run("tracks")
    for original in (study, result.study, seedbed.Study(settings=dict(result.study))):
        for twin in (pickle.loads(pickle.dumps(original)), copy.deepcopy(original)):
            assert dict(twin) == dict(original)
            assert twin.given == original.given
    again = seedbed.Session(pickle.loads(pickle.dumps(study)), device="reference").run("tracks")
    assert again.summary["preset"] == "trackml"
    assert_frame_equal(again.table(), result.table(), check_exact=True)
    with pytest.raises(pickle.PicklingError, match="Pass the table itself"):
        pickle.dumps(session.study)


def test_threads_share_a_session(session: seedbed.Session) -> None:
    def trial(cut: float) -> list[int]:
        result = session.run("booklet", {"booklet.min_pt": cut, "input.beam": [0, 1e-3 * (cut > 3)]})
        return [result.summary["seeds"], *result.table("seeds").middle]

    cuts = [1, 2, 2.5, 3.5, 4]
    expected = list(map(trial, cuts))
    assert len({seeds[0] for seeds in expected}) == len(cuts)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(trial, 4 * cuts)) == 4 * expected


def test_other_threads_run_during_a_call(sample: Sample, tmp_path: Path) -> None:
    """The session waits for a pipe that only Python can fill."""
    os.mkfifo(pipe := tmp_path / "hits.csv")
    threading.Thread(target=pipe.write_text, args=[sample.hits.to_csv(index=False)], daemon=True).start()
    assert len(seedbed.Session(pipe, device="reference").events) == 2


def test_ctrl_c_stops_a_call_and_leaves_the_session_whole() -> None:
    session = seedbed.Session("example:silicon", {"example.particles": 1000}, device="reference")
    before = session.run("grid").summary["hits"]
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        session.sweep("tracks", {"booklet.min_pt": "0.3:1:50000"})  # longer than any test may take
    assert session.run("grid").summary["hits"] == before


def test_a_script_may_end_while_a_daemon_thread_is_in_a_call() -> None:
    script = """import threading, time, seedbed
session = seedbed.Session("example:silicon", {"example.particles": 200}, device="reference")
threading.Thread(target=session.sweep, args=["tracks", {"booklet.min_pt": "0.3:1:50000"}], daemon=True).start()
time.sleep(0.2)"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, "")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # of a fork beside threads, which is the point
def test_a_forked_child_is_refused_where_it_would_hang(on_device: seedbed.Session, session: seedbed.Session) -> None:
    def child() -> None:
        assert session.run("grid").summary["hits"] == 420
        with pytest.raises(seedbed.RunError, match='"spawn"'):
            on_device.run("grid")

    on_device.run("grid")
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0
