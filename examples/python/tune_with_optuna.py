"""Has Optuna tune the seeder: python tune_with_optuna.py [INPUT] [TRIALS]."""

import sys

import optuna

import seedbed

source = sys.argv[1] if len(sys.argv) > 1 else "example:silicon"
trials = int(sys.argv[2]) if len(sys.argv) > 2 else 100
session = seedbed.Session(source)


def merit(settings: dict[str, float]) -> float:
    summary = session.run("booklet", settings).summary
    return float(summary["efficiency"] - 0.2 * (summary["fake_rate"] or 0))


def objective(trial: optuna.Trial) -> float:
    trial.suggest_float("booklet.min_pt", 0.3, 1.0)
    trial.suggest_float("booklet.impact_max", 0.1, 5, log=True)
    trial.suggest_float("booklet.sigma_scattering", 1, 8)
    return merit(trial.params)


optuna.logging.set_verbosity(optuna.logging.WARNING)
search = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
search.optimize(objective, n_trials=trials)

print(f"The merit goes from {merit({}):.4f} to {search.best_value:.4f}.\n")
print(seedbed.compare(session.run("booklet"), session.run("booklet", search.best_params)))
(session.study | search.best_params).save("best.toml")  # `seedbed best.toml` opens it in the window
