"""What a trial through a session costs, beside the same point of a sweep.

PYTHONPATH=build/python build-python/bin/python tests/python/trial_bench.py [INPUT] [--device N]
"""

import argparse
import time
import warnings
from collections.abc import Sequence
from typing import Literal

import numpy as np

import seedbed

ALLOWED_MS = 0.5
EVENTS = range(1)


def time_both(
    session: seedbed.Session, of: Literal["seeds", "tracks"], key: str, values: Sequence[float]
) -> list[float]:
    """The milliseconds of a sweep's point and of a trial, which must count the same."""
    start = time.perf_counter()
    swept = session.sweep(of, {key: values}, events=EVENTS).summary
    sweep_ms = 1000 * (time.perf_counter() - start) / (len(values) + 2)  # it also warms up, and scores its start

    job: Literal["booklet", "tracks"] = "booklet" if of == "seeds" else "tracks"
    session.run(job, events=EVENTS)
    start = time.perf_counter()
    counts = [session.run(job, {key: value}, events=EVENTS).summary[of] for value in values]
    trial_ms = 1000 * (time.perf_counter() - start) / len(values)
    if counts != [point[of] for point in swept["points"]]:
        raise SystemExit(f"The trials and the sweep of {key} differ.")
    return [sweep_ms, trial_ms]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", nargs="?", default="example:silicon", help="its first event is used")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--points", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=5, help="the quickest of so many is given")
    options = parser.parse_args()

    warnings.simplefilter("ignore", seedbed.SeedbedWarning)
    session = seedbed.Session(options.input, dict(text.split("=", 1) for text in options.set), device=options.device)
    first = session.run("tracks", events=EVENTS).summary
    print(f"{first['hits']:,} hits on {first['device']}\n\n{'varied':28}{'sweep ms':>10}{'trial ms':>10}{'more':>8}")
    cases: list[tuple[Literal["seeds", "tracks"], str, float, float]] = [
        ("seeds", "truth.min_pt", 0.5, 2),
        ("seeds", "booklet.min_pt", 0.5, 1),
        ("tracks", "tracks.max_chi2", 15, 30),
    ]
    worst = -np.inf
    for of, key, low, high in cases:
        values = np.linspace(low, high, options.points).tolist()
        rounds = [time_both(session, of, key, values) for _ in range(options.rounds)]
        sweep_ms, trial_ms = map(min, zip(*rounds, strict=True))
        print(f"{key:28}{sweep_ms:10.3f}{trial_ms:10.3f}{trial_ms - sweep_ms:+8.3f}")
        worst = max(worst, trial_ms - sweep_ms)
    return 0 if worst <= ALLOWED_MS else 1


if __name__ == "__main__":
    raise SystemExit(main())
