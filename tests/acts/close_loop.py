"""Runs Seedbed's exported cuts in ACTS's own chain, brings ACTS's configurations back, and compares the seeds.

    close_loop.py build/bin/seedbed --out loop

It prints JSON. For each tune, `seedbed` and `acts` hold the seeds and the efficiency under one rule, on the same space
points; `both` counts the seeds with the same three hits; and `round_trip` says whether the configuration that ACTS
held, once imported, gives Seedbed's seeds again. The lines that dump a configuration are taken from the manual.
"""

import argparse
import contextlib
import json
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import simulate
from acts.examples import reconstruction
from compare_tracks import Event, rows_of

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "export.md"
TUNES = {
    "defaults": [],
    "regions": [
        "min_pt=0.7",
        "helix_tolerance=0.6",
        "impact_max=1",
        "sigma_scattering=2",
        "delta_r_min=8",
        "top_delta_r_max=140",
        "z_min=-1200",
        "middle_ranges={z_max = -500, r_min = 50}, {z_min = -500, z_max = 500, r_max = 130}, {z_min = 650}",
        "impact_weight=100",
        "support_in_rz=true",
        "support_bonus=300",
        "support_bonus_above=0",
        "seeds_per_middle=1",
    ],
    "confirmed": [
        "confirm=true",
        "delta_r_min=6",
        "delta_r_max=150",
        "impact_weight=100",
        "support_weight=100",
        "support_limit=3",
        "seeds_per_middle=3",
        "confirmed_per_middle=5",
        "confirm_forward_split_r=70",
    ],
    "itk": [],
}

Seeds = set[tuple[int, ...]]
"""Each is its event's number and three measurement ids."""


def dump_lines() -> str:
    blocks: list[str] = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    (block,) = (block for block in blocks if "json.dump" in block)
    return block


def itk_arguments() -> tuple[object, ...]:
    sys.modules["acts.examples.tgeo"] = mock.Mock()  # itk.py builds the detector too, with ROOT, which the wheel lacks
    from acts.examples import itk

    return tuple(itk.itkSeedingAlgConfig(itk.InputSpacePointsType.PixelSpacePoints))


class Loop:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.program: Path = options.seedbed
        self.out: Path = options.out
        self.chain = simulate.Chain(options, scratch)
        self.chain.simulate()
        self.chain.digitise()
        self.chain.make_space_points()
        self.chain.write_geometry_and_space_points()
        self.numbers = range(options.events)

    def seedbed(self, *arguments: str | Path) -> str:
        return subprocess.run([self.program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout

    def add_seeding(self, name: str, *arguments: object, **keywords: object) -> None:
        """Leaves ACTS's seeds in OUT/NAME, and the configuration that it held there as imported.toml."""
        chain, folder = self.chain, self.out / name
        chain.sequence.addWhiteboardAlias(f"{name}measurement_subset", "measurement_subset")
        with contextlib.chdir(folder):
            exec(dump_lines(), {"s": chain.sequence})
            reconstruction.addSeeding(
                chain.sequence,
                chain.geometry,
                chain.field,
                *arguments,
                geoSelectionConfigFile=chain.pixels,
                prefix=name,
                outputDirCsv=folder,
                **keywords,
            )
        del chain.sequence.addAlgorithm
        (folder / "imported.toml").write_text(self.seedbed("import", folder / "seeding.json"), "utf-8")

    def add_export(self, name: str) -> None:
        snippet = self.out / name / "seeding.py"
        snippet.parent.mkdir()
        snippet.write_text(self.seedbed("export", "--to", "acts", *options_of(name)), "utf-8")
        self.add_seeding(name, **runpy.run_path(str(snippet))["seeding_options"])

    def acts_seeds(self, name: str) -> Seeds:
        return {
            (number, *(int(word) for word in re.findall(r"\d+", row["Hits_ID"])))
            for number in self.numbers
            for row in rows_of(self.out / name / f"event{number:09}-seed.csv")
        }

    def seedbed_seeds(self, result: Path, *study: str | Path) -> Seeds:
        points = sorted(self.chain.csv.glob("*-spacepoint.csv"))
        self.seedbed("booklet", *points, *study, "--tables", "seeds", "--out", result)
        keys = ("event", "bottom", "middle", "top")
        return {tuple(int(row[key]) for key in keys) for row in rows_of(result / "seeds.csv")}

    def compare(self, name: str, events: list[Event], *study: str | Path) -> dict[str, object]:
        folder = self.out / name
        ours = self.seedbed_seeds(folder / "result", *study, "--set", "booklet.field=2")
        theirs = self.acts_seeds(name)
        return {
            "seedbed": figures_of(ours, events),
            "acts": figures_of(theirs, events),
            "both": len(ours & theirs),
            "round_trip": ours == self.seedbed_seeds(folder / "again", folder / "imported.toml"),
        }


def options_of(tune: str) -> list[str]:
    preset = ["--preset", "itk"] if tune == "itk" else []
    return preset + [word for setting in TUNES[tune] for word in ("--set", f"booklet.{setting}")]


def figures_of(seeds: Seeds, events: list[Event]) -> dict[str, float]:
    """The targets are the generated particles. One is found if it made all three hits of a seed."""
    found = set()
    for number, *hits in seeds:
        owners = {events[number].owners[hit] for hit in hits}
        if len(owners) == 1:
            found |= {(number, owner) for owner in owners if owner in events[number].perigees}
    return {"seeds": len(seeds), "efficiency": len(found) / sum(len(event.perigees) for event in events)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seedbed", type=Path, help="the program")
    parser.add_argument("--out", type=Path, required=True, help="a new folder")
    parser.add_argument("--events", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--vertices", type=int, default=100, help="of 30 pions each; default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="of the random numbers; default: %(default)s")
    parser.set_defaults(particles=30, field=2.0, pt=(0.5, 10.0), eta=2.5, threads=1)
    options = parser.parse_args()
    options.out = options.out.resolve()
    options.seedbed = options.seedbed.resolve()

    with tempfile.TemporaryDirectory() as scratch:
        loop = Loop(options, Path(scratch))
        for name in TUNES:
            loop.add_export(name)
        (options.out / "itk.py").mkdir()
        loop.add_seeding("itk.py", *itk_arguments())
        loop.chain.sequence.run()
    events = [Event(loop.chain.csv, number) for number in loop.numbers]
    figures = {name: loop.compare(name, events, *options_of(name)) for name in TUNES}
    figures["itk.py"] = loop.compare("itk.py", events, *options_of("itk"))
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
