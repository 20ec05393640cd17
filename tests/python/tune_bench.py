"""Seedbed's tune beside Optuna's default sampler and random search, at equal trials.

PYTHONPATH=build/python build-python/bin/python tests/python/tune_bench.py [INPUT] [--device N]
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable

import optuna

import seedbed

EVENTS = range(1)
SEED_COST = 0.01
RANGES = {
    "booklet.min_pt": (0.2, 2.0),
    "booklet.impact_max": (0.1, 5.0),
    "booklet.cot_theta_max": (3.0, 30.0),
    "booklet.delta_r_min": (1.0, 50.0),
    "booklet.delta_r_max": (50.0, 150.0),
    "booklet.sigma_scattering": (0.5, 10.0),
    "booklet.support_curvature": (1e-6, 1e-3),
    "booklet.seeds_per_middle": (1, 5),
}


def with_seedbed(session: seedbed.Session, trials: int, seed: int) -> float:
    objective = f"efficiency - {SEED_COST} * seeds / targets"
    result = session.tune(
        maximize=objective, vary=RANGES, trials=trials, random_seed=seed, holdout=False, events=EVENTS
    )
    return float(result.summary["objective"])


def with_optuna(session: seedbed.Session, trials: int, sampler: optuna.samplers.BaseSampler) -> float:
    def objective(trial: optuna.Trial) -> float:
        for key, (low, high) in RANGES.items():
            if isinstance(low, int):
                trial.suggest_int(key, low, int(high))
            else:
                trial.suggest_float(key, low, high, log=True)
        summary = session.run("booklet", trial.params, events=EVENTS).summary
        return float(summary["efficiency"] - SEED_COST * summary["seeds"] / summary["targets"])

    search = optuna.create_study(direction="maximize", sampler=sampler)
    start = {key: min(max(session.study[key], low), high) for key, (low, high) in RANGES.items()}
    search.enqueue_trial(start)
    # The tune's second trial follows from the targets, and is no merit of its search.
    opening = session.tune(maximize="efficiency", vary=RANGES, trials=2, holdout=False, events=EVENTS).table()
    search.enqueue_trial({key: opening[key].tolist()[-1] for key in RANGES})
    # The tune's last trial takes up to one run for each setting.
    search.optimize(objective, n_trials=trials + len(RANGES))
    return float(search.best_value)


def acts_trials_a_second(session: seedbed.Session, program: str, runs: int = 5) -> float:
    """A process for each trial, as ACTS's own tuning has. Matching its seeds to the truth is not counted."""
    hits = session.run("grid", events=EVENTS).table("hits")[["hit_id", "x", "y", "z"]]
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        hits.to_csv(file.name, header=False, index=False)
        start = time.perf_counter()
        for _ in range(runs):
            subprocess.run([program, file.name, "repeat=1"], check=True, capture_output=True)
        return runs / (time.perf_counter() - start)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", nargs="?", default="example:silicon", help="its first event is used")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--trials", type=int, default=300)
    parser.add_argument("--seeds", type=int, default=5, help="each optimiser runs with so many random seeds")
    options = parser.parse_args()

    warnings.simplefilter("ignore", seedbed.SeedbedWarning)
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    session = seedbed.Session(options.input, dict(text.split("=", 1) for text in options.set), device=options.device)
    first = session.run("booklet", events=EVENTS).summary
    print(f"{options.trials} trials on {first['hits']:,} hits, on {first['device']}\n")
    print(f"{'optimiser':16}{'median':>9}{'worst':>9}{'best':>9}{'trials/s':>10}")
    optimisers: dict[str, Callable[[int], float]] = {
        "seedbed tune": lambda seed: with_seedbed(session, options.trials, seed),
        "Optuna's TPE": lambda seed: with_optuna(session, options.trials, optuna.samplers.TPESampler(seed=seed)),
        "random search": lambda seed: with_optuna(session, options.trials, optuna.samplers.RandomSampler(seed=seed)),
    }
    medians = []
    for name, optimise in optimisers.items():
        start = time.perf_counter()
        values = [optimise(seed + 1) for seed in range(options.seeds)]
        rate = options.trials * options.seeds / (time.perf_counter() - start)
        medians.append(statistics.median(values))
        print(f"{name:16}{medians[-1]:9.4f}{min(values):9.4f}{max(values):9.4f}{rate:10.1f}", flush=True)
    if program := os.environ.get("SEEDBED_ACTS_SEEDS"):
        print(f"{'ACTS, once each':43}{acts_trials_a_second(session, program):10.1f}")
    return 0 if medians[0] >= max(medians) else 1


if __name__ == "__main__":
    raise SystemExit(main())
