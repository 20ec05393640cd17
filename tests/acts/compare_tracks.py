"""Sets Seedbed's tracks beside those of ACTS's own filter with ambiguity resolution, under one matching rule.

    simulate.py --out events --vertices 200 --particles 30
    seedbed tracks events/csv --out result
    compare_tracks.py events/csv result

A track matches a particle if each holds at least half of the other's measurements. The targets are the particles with
as many measurements as ACTS demands of a track. Resolutions are half the width of the central 68% of the residuals,
over the targets that both programs found.
"""

import argparse
import csv
import json
import math
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

MIN_MEASUREMENTS = 7
PARAMETERS = ("d0", "z0", "phi", "theta", "qop")
BARCODE = ("particle_id_pv", "particle_id_sv", "particle_id_part", "particle_id_gen", "particle_id_subpart")

Row = dict[str, str]
Barcode = tuple[str, ...]


@dataclass
class Track:
    measurements: list[int]
    values: dict[str, float]
    sigmas: dict[str, float]


@dataclass
class Score:
    targets: int = 0
    tracks: int = 0
    fakes: int = 0
    duplicates: int = 0
    # For each found target, each parameter's residual and its σ.
    found: dict[tuple[int, Barcode], dict[str, tuple[float, float]]] = field(default_factory=dict)


def rows_of(path: Path) -> list[Row]:
    with path.open() as file:
        return list(csv.DictReader(file))


def barcode_of(row: Row) -> Barcode:
    return tuple(row[name] for name in BARCODE)


def true_perigee(particle: Row) -> dict[str, float]:
    """The vertices are so near the beam that the way there is straight."""
    vx, vy, vz, px, py, pz, charge = (float(particle[name]) for name in ("vx", "vy", "vz", "px", "py", "pz", "q"))
    pt = math.hypot(px, py)
    return {
        "d0": (vy * px - vx * py) / pt,
        "z0": vz - (vx * px + vy * py) * pz / pt**2,
        "phi": math.atan2(py, px),
        "theta": math.atan2(pt, pz),
        "qop": charge / math.hypot(pt, pz),
    }


class Event:
    def __init__(self, folder: Path, number: int) -> None:
        self.number = number
        self.stem = folder / f"event{number:09}"
        hits = self.rows("hits")
        links = self.rows("measurement-simhit-map")
        self.owners = {int(link["measurement_id"]): barcode_of(hits[int(link["hit_id"])]) for link in links}
        self.sizes = Counter(self.owners.values())
        self.perigees = {barcode_of(row): true_perigee(row) for row in self.rows("particles")}

    def rows(self, kind: str) -> list[Row]:
        return rows_of(Path(f"{self.stem}-{kind}.csv"))

    def acts_tracks(self) -> list[Track]:
        fits = {row["trackId"]: row for row in self.rows("track_parameters_ambi")}
        return [
            Track(
                [int(word) for word in row["Measurements_ID"].strip("[]").split(",") if word],
                {name: float(fits[row["track_id"]][name]) for name in PARAMETERS},
                {name: math.sqrt(float(fits[row["track_id"]][f"var_{name}"])) for name in PARAMETERS},
            )
            for row in self.rows("tracks_ambi")
        ]

    def judge(self, tracks: list[Track], score: Score) -> None:
        score.targets += sum(size >= MIN_MEASUREMENTS for size in self.sizes.values())
        score.tracks += len(tracks)
        matched = set()
        for track in sorted(tracks, key=lambda each: -len(each.measurements)):
            particle, shared = Counter(self.owners[each] for each in track.measurements).most_common(1)[0]
            if 2 * shared < max(len(track.measurements), self.sizes[particle]):
                score.fakes += 1
            elif particle in matched:
                score.duplicates += 1
            else:
                matched.add(particle)
                if self.sizes[particle] >= MIN_MEASUREMENTS:
                    residuals = {name: track.values[name] - true for name, true in self.perigees[particle].items()}
                    residuals["phi"] = math.remainder(residuals["phi"], math.tau)
                    score.found[self.number, particle] = {
                        name: (residuals[name], track.sigmas[name]) for name in PARAMETERS
                    }


def seedbed_tracks(result: Path) -> dict[int, list[Track]]:
    measurements = defaultdict(list)
    for row in rows_of(result / "track_hits.csv"):
        measurements[row["event"], row["track"]].append(int(row["hit_id"]))
    tracks = defaultdict(list)
    for row in rows_of(result / "tracks.csv"):
        values, sigmas = ({name: float(row[lead + name] or "inf") for name in PARAMETERS} for lead in ("", "sigma_"))
        tracks[int(row["event"])].append(Track(measurements[row["event"], row["track"]], values, sigmas))
    return tracks


def half_width(values: list[float]) -> float:
    percentiles = statistics.quantiles(values, n=100)
    return (percentiles[83] - percentiles[15]) / 2


def figures_of(score: Score, other: Score) -> dict[str, float]:
    figures = {
        "targets": score.targets,
        "tracks": score.tracks,
        "efficiency": len(score.found) / score.targets,
        "fake_rate": score.fakes / score.tracks,
        "duplicate_rate": score.duplicates / score.tracks,
    }
    for name in PARAMETERS:
        both = [residuals[name] for target, residuals in score.found.items() if target in other.found]
        figures[f"resolution_{name}"] = half_width([residual for residual, _ in both])
        figures[f"pull_{name}"] = half_width([residual / sigma for residual, sigma in both])
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("events", type=Path, help="the csv folder that simulate.py wrote")
    parser.add_argument("result", type=Path, help="what `seedbed tracks --out` made of it")
    options = parser.parse_args()
    ours, theirs = Score(), Score()
    for number, tracks in seedbed_tracks(options.result).items():
        event = Event(options.events, number)
        event.judge(tracks, ours)
        event.judge(event.acts_tracks(), theirs)
    print(json.dumps({"seedbed": figures_of(ours, theirs), "acts": figures_of(theirs, ours)}, indent=2))


if __name__ == "__main__":
    main()
