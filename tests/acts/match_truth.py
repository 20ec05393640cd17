"""Runs simulate.py's chain, with its options, and prints what ACTS's own truth matcher makes of the results.

The JSON has the counts for the `seeds`, and for the tracks before (`ckf`) and after (`ambi`) ambiguity resolution. ACTS
matches a seed by all of its hits, and a track by at least half of its own and of the particle's. The targets are the
generated particles with three measurements or more. The seeds are also written as proto tracks.
"""

import json
import tempfile
from pathlib import Path

import acts
import acts.examples
import simulate

# For each result: its tracks on the whiteboard, and the two tables that the chain's matcher made of them.
MATCHED = {
    "seeds": ("seed-tracks", "seed_particle_matching", "particle_seed_matching"),
    "ckf": ("ckf_tracks", "ckf_track_particle_matching", "ckf_particle_track_matching"),
    "ambi": ("ambi_tracks", "ambi_track_particle_matching", "ambi_particle_track_matching"),
}


def add_counter(chain: simulate.Chain, name: str) -> acts.examples.PythonPatternRecognitionPerformanceWriter:
    tracks, of_tracks, of_particles = MATCHED[name]
    counter = acts.examples.PythonPatternRecognitionPerformanceWriter(
        level=simulate.LOG_LEVEL,
        inputTracks=tracks,
        inputParticles="particles_selected",
        inputTrackParticleMatching=of_tracks,
        inputParticleTrackMatching=of_particles,
        inputParticleMeasurementsMap="particle_measurements_map",
    )
    chain.sequence.addWriter(counter)
    return counter


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        chain = simulate.Chain(simulate.parse_options(), Path(scratch))
        chain.simulate()
        chain.digitise()
        chain.find_seeds()
        chain.find_tracks()
        chain.write_geometry_and_space_points()
        chain.write_parquet(with_tracks=True)
        chain.sequence.addWriter(
            acts.examples.CsvProtoTrackWriter(
                level=simulate.LOG_LEVEL,
                inputProtoTracks="seed-protoTracks",
                inputSpacePoints="spacepoints",
                outputDir=str(chain.csv),
            )
        )
        counters = {name: add_counter(chain, name) for name in MATCHED}
        chain.sequence.run()
    print(json.dumps({name: counter.stats() for name, counter in counters.items()}, indent=2))


if __name__ == "__main__":
    main()
