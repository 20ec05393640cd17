"""Works out the folds of pandas_test.cpp from the tables in the current folder, and compares them."""

import math
from collections.abc import Callable

import numpy
import pandas

TAIL = (1 - math.erf(math.sqrt(0.5))) / 2
Statistics = dict[str, Callable[[pandas.DataFrame], float]]


def read(name: str) -> pandas.DataFrame:
    table = pandas.read_csv(f"{name}.csv", dtype={"particle_id": "string"})
    return table.astype({column: "float32" for column in table.select_dtypes("float64")})


def with_truth(table: pandas.DataFrame, particles: pandas.DataFrame) -> pandas.DataFrame:
    keys = ["event", "particle_id"]
    return table.merge(particles.set_index(keys).add_prefix("true_").reset_index(), how="left", on=keys)


def quantile(values: pandas.Series, share: float) -> float:
    return float(numpy.quantile(values.dropna(), share, method="inverted_cdf")) if values.count() else math.nan


def core_width(values: pandas.Series) -> float:
    return (quantile(values, 1 - TAIL) - quantile(values, TAIL)) / 2 if values.count() > 1 else math.nan


def compare(name: str, table: pandas.DataFrame, key: str, statistics: Statistics) -> int:
    fold = pandas.read_csv(f"fold-{name}.csv")
    heading = fold.columns[0]
    assert len(fold) > 3
    covered = 0
    for _, group in fold.iterrows():
        if pandas.isna(group[heading]):
            rows = table[table[key].isna()]
        elif heading == key:
            rows = table[table[key] == group[key]]
        else:
            low, high = numpy.float32(group[f"{heading}.low"]), numpy.float32(group[f"{heading}.high"])
            rows = table[(table[key] >= low) & (table[key] < high)]
        covered += len(rows)
        for column, statistic in statistics.items():
            numpy.testing.assert_allclose(group[column], statistic(rows), rtol=2e-7, err_msg=f"{name} {column}")
    assert covered == len(table), name
    return len(statistics)


def weighted(
    statistic: Callable[[pandas.Series, pandas.Series], float], fewest: int = 0
) -> Callable[[pandas.DataFrame], float]:
    def of_rows(rows: pandas.DataFrame) -> float:
        rows = rows.dropna(subset=["true_pt", "pt"])
        return statistic(rows.pt.astype(float), rows.true_pt.astype(float)) if len(rows) >= fewest else math.nan

    return of_rows


def error_of_mean(x: pandas.Series, w: pandas.Series) -> float:
    n = w.sum() ** 2 / (w**2).sum()
    return math.sqrt(((w * (x - numpy.average(x, weights=w))) ** 2).sum() * n / (n - 1)) / float(w.sum())


truth = read("track_particles").assign(found=read("particles").found)
tracks = with_truth(read("tracks"), truth)
of_tracks = tracks.rename(columns={"hits": "track_hits", "chi2": "track_chi2"})
of_hits: Statistics = {
    "median(true_pt)": lambda rows: rows.true_pt.astype(float).median(),
    "quantile(z - true_z0, 0.3)": lambda rows: quantile(rows.z - rows.true_z0, 0.3),
    "sum(true_found)": lambda rows: rows.true_found.sum(),
}
of_seeds: Statistics = {
    "count()": weighted(lambda _, w: w.sum()),
    "count().error": weighted(lambda _, w: math.sqrt((w**2).sum())),
    "mean(pt)": weighted(lambda x, w: numpy.average(x, weights=w), 1),
    "mean(pt).error": weighted(error_of_mean, 2),
    "std(pt)": weighted(lambda x, w: math.sqrt(numpy.cov(x, aweights=w)), 2),
    "sum(pt).error": weighted(lambda x, w: math.sqrt(((w * x) ** 2).sum())),
}
resolutions: Statistics = {
    "core_width(d0 - true_d0)": lambda rows: core_width(rows.d0 - rows.true_d0),
    "std(pt) / mean(pt)": lambda rows: rows.pt.astype(float).std() / rows.pt.astype(float).mean(),
}
medians: Statistics = {
    "median(pt)": lambda rows: rows.pt.astype(float).median(),
    "median(track_chi2)": lambda rows: rows.track_chi2.astype(float).median(),
    "median(true_qop)": lambda rows: rows.true_qop.astype(float).median(),
}
agreed = (
    compare("hits", with_truth(read("hits"), truth), "layer", of_hits)
    + compare("seeds", with_truth(read("seeds"), truth), "true_eta", of_seeds)
    + compare("tracks", tracks, "true_pt", resolutions)
    + compare("track_hits", read("track_hits").merge(of_tracks, on=["event", "track"]), "track_hits", medians)
)
print(agreed, "columns agree")
