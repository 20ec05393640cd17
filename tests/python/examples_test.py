"""The examples run as a user would run them."""

import re
import subprocess
import sys
from pathlib import Path

import seedbed

EXAMPLES = Path(__file__).parents[2] / "examples/python"


def output_of(name: str, folder: Path, *arguments: str) -> str:
    return subprocess.check_output([sys.executable, EXAMPLES / name, *arguments], cwd=folder, text=True)


def test_optuna_finds_a_better_study(tmp_path: Path) -> None:
    seedbed.Study("example:silicon", {"example.events": 1, "example.particles": 1500}).save(tmp_path / "small.toml")
    printed = output_of("tune_with_optuna.py", tmp_path, "small.toml", "15")
    start, best = re.findall(r"merit goes from ([\d.]+) to ([\d.]+)\.", printed)[0]
    assert float(best) > float(start)
    summary = seedbed.Session(tmp_path / "best.toml").run("booklet").summary
    assert f"{summary['efficiency'] - 0.2 * summary['fake_rate']:.4f}" == best


def test_a_toy_finder_is_scored(tmp_path: Path) -> None:
    printed = output_of("score_own_tracks.py", tmp_path)
    assert 0.3 < float(re.findall(r"score is ([\d.]+)\.", printed)[0]) < 0.95
    assert re.search(r"Only Seedbed finds:\n +event +particle_id", printed)
