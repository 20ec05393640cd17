"""Small events whose truth is known without Seedbed, and what all the package's tests share."""

import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

import seedbed

RADII = np.array([32.0, 72, 116, 172, 260, 360, 500])
TESLA = 2
FIRST_ID = 2**60 + 1  # a double rounds this and those after it


class Sample(NamedTuple):
    hits: pd.DataFrame
    truth: pd.DataFrame
    particles: pd.DataFrame


def helices(event: int, count: int) -> Sample:
    """Particles from the origin, each with an exact hit in every barrel."""
    random = np.random.default_rng(event)
    pt, phi, eta = random.uniform(1.2, 5, count), random.uniform(-3, 3, count), random.uniform(-1, 1, count)
    charge, ids = random.choice([-1, 1], count), FIRST_ID + np.arange(count)
    radius = (pt / (0.299792458e-3 * TESLA))[:, None]
    half_turn = np.arcsin(RADII / (2 * radius))
    azimuth = phi[:, None] - charge[:, None] * half_turn
    keys = {"event": event, "hit_id": FIRST_ID + np.arange(azimuth.size)}
    positions = {
        "x": (RADII * np.cos(azimuth)).ravel(),
        "y": (RADII * np.sin(azimuth)).ravel(),
        "z": (2 * radius * half_turn * np.sinh(eta)[:, None]).ravel(),
    }
    momenta = {"px": pt * np.cos(phi), "py": pt * np.sin(phi), "pz": pt * np.sinh(eta)}
    return Sample(
        pd.DataFrame(keys | positions | {"layer": np.tile(np.arange(len(RADII)), count)}),
        pd.DataFrame(keys | {"particle_id": ids.repeat(len(RADII))}),
        pd.DataFrame({"event": event, "particle_id": ids, **momenta, "q": charge, "vx": 0.0, "vy": 0.0, "vz": 0.0}),
    )


@pytest.fixture(scope="session")
def sample() -> Sample:
    """The events 4 and 9, of 30 particles each."""
    return Sample(*(pd.concat(parts, ignore_index=True) for parts in zip(helices(4, 30), helices(9, 30), strict=True)))


@pytest.fixture
def session(sample: Sample) -> seedbed.Session:
    return seedbed.Session(sample.hits, truth=sample.truth, particles=sample.particles, device="reference")


@pytest.fixture
def public_data() -> Callable[[str], Path]:
    folder = Path(os.environ.get("SEEDBED_DATA", Path(__file__).parents[3] / "shared/data"))
    if not folder.exists():
        pytest.skip("the public data is absent; set SEEDBED_DATA to its folder")
    return folder.joinpath


@pytest.fixture(autouse=True)
def only_seedbed_warns() -> None:
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", seedbed.SeedbedWarning)


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """Words each skip as tests/support/note-skips reads it."""
    for report in terminalreporter.stats.get("skipped", []):
        terminalreporter.write_line("SKIP: " + report.longrepr[2].removeprefix("Skipped: "))
