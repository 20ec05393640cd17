"""Has ACTS simulate, digitise and reconstruct pions in its generic detector, which is TrackML's.

It needs the packages of requirements.txt; `tests/acts/install` puts them in build-acts. The same options give the same
events. ACTS's own writers write every file:

    OUT/csv/detectors.csv                  the modules, with layer-volumes.csv and surface-grids.csv
    OUT/csv/event000000000-*.csv           particles, particles_simulated, hits, measurements, measurement-simhit-map,
                                           cells, spacepoint, seed, and tracks and track_parameters, as _ckf and _ambi
    OUT/parquet/{simhits,particles,tracks} a row for each event; the tracks are those left by ambiguity resolution

Space points, and so seeds, come from the pixels alone. The wheel has none of ACTS's ROOT writers.
"""

import argparse
import json
import math
import tempfile
from pathlib import Path

import acts
import acts.arrow
import acts.examples
import acts.examples.arrow
from acts.examples import reconstruction, simulation

UNITS = acts.UnitConstants
LOG_LEVEL = acts.logging.WARNING

PIXEL_VOLUMES = (7, 8, 9)
# The cells' size in mm, across and along, by volume: pixels, short strips and long strips.
PITCHES = {PIXEL_VOLUMES: (0.05, 0.05), (12, 13, 14): (0.08, 1.2), (16, 17, 18): (0.12, 10.8)}
BEAM_SPOT_MM = (0.0125, 0.0125, 55.5)
MIN_MEASUREMENTS = 7


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="a new or empty folder")
    parser.add_argument("--events", type=int, default=2, help="default: %(default)s")
    parser.add_argument("--vertices", type=int, default=10, help="in each event; default: %(default)s")
    parser.add_argument("--particles", type=int, default=20, help="from each vertex; default: %(default)s")
    parser.add_argument("--field", type=float, default=2.0, help="along z, in tesla; default: %(default)s")
    parser.add_argument(
        "--pt", type=float, nargs=2, default=(0.5, 10.0), metavar=("LOW", "HIGH"), help="in GeV; default: 0.5 10"
    )
    parser.add_argument("--eta", type=float, default=2.5, help="the largest |eta|; default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="of the random numbers; default: %(default)s")
    parser.add_argument("--threads", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--no-reconstruction", action="store_true", help="stop after the space points")
    options = parser.parse_args()

    for name in ("events", "vertices", "particles", "threads", "eta"):
        if not getattr(options, name) > 0:
            parser.error(f"--{name} must be above 0")
    if not 0 < options.pt[0] <= options.pt[1]:
        parser.error("--pt needs 0 < LOW <= HIGH")
    if options.field == 0 and not options.no_reconstruction:
        parser.error("ACTS estimates a seed's momentum from its curvature; with --field 0, add --no-reconstruction")
    # Events of an earlier, longer run would pass for this one's.
    if options.out.exists() and (not options.out.is_dir() or any(options.out.iterdir())):
        parser.error(f"{options.out} is not an empty folder; name a new one")
    return options


def write_smearing(path: Path) -> Path:
    """Gives each coordinate a Gaussian error as wide as that of a cell which is only on or off."""
    entries = [
        {
            "volume": volume,
            "value": {
                "smearing": [
                    {"index": index, "type": "Gauss", "mean": 0.0, "stddev": pitch / math.sqrt(12)}
                    for index, pitch in enumerate(pitches)
                ]
            },
        }
        for volumes, pitches in PITCHES.items()
        for volume in volumes
    ]
    header = {"format-version": 0, "value-identifier": "digitization-configuration"}
    path.write_text(json.dumps({"acts-geometry-hierarchy-map": header, "entries": entries}))
    return path


class Chain:
    """One sequence of ACTS's algorithms. Each step reads what those before it left on the event's whiteboard."""

    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.csv: Path = options.out / "csv"
        self.csv.mkdir(parents=True)
        self.detector = acts.examples.GenericDetector(logLevel=LOG_LEVEL)
        self.geometry = self.detector.trackingGeometry()
        self.field = acts.ConstantBField(acts.Vector3(0, 0, options.field * UNITS.T))
        self.random = acts.examples.RandomNumbers(seed=options.seed)
        self.sequence = acts.examples.Sequencer(
            events=options.events, numThreads=options.threads, logLevel=LOG_LEVEL, trackFpes=False, outputDir=scratch
        )
        self.pixels = scratch / "pixels.json"
        self.pixels.write_text(json.dumps([{"volume": volume} for volume in PIXEL_VOLUMES]))

    def simulate(self) -> None:
        low, high = self.options.pt
        simulation.addParticleGun(
            self.sequence,
            simulation.MomentumConfig(low * UNITS.GeV, high * UNITS.GeV, transverse=True, logUniform=True),
            simulation.EtaConfig(-self.options.eta, self.options.eta, uniform=True),
            simulation.ParticleConfig(self.options.particles, acts.PdgParticle.ePionPlus, randomizeCharge=True),
            multiplicity=self.options.vertices,
            vtxGen=acts.examples.GaussianVertexGenerator(
                mean=acts.Vector4(0, 0, 0, 0), stddev=acts.Vector4(*BEAM_SPOT_MM, 0)
            ),
            rnd=self.random,
            outputDirCsv=self.csv,
        )
        simulation.addFatras(self.sequence, self.geometry, self.field, rnd=self.random, outputDirCsv=self.csv)

    def digitise(self) -> None:
        simulation.addDigitization(
            self.sequence,
            self.geometry,
            self.field,
            digiConfigFile=write_smearing(self.scratch / "smearing.json"),
            rnd=self.random,
            outputDirCsv=self.csv,
        )
        simulation.addDigiParticleSelection(self.sequence, simulation.ParticleSelectorConfig(measurements=(3, None)))

    def make_space_points(self) -> None:
        reconstruction.addSpacePointsMaking(self.sequence, self.geometry, self.pixels, None)

    def find_seeds(self) -> None:
        """Makes the space points too."""
        reconstruction.addSeeding(
            self.sequence,
            self.geometry,
            self.field,
            reconstruction.SeedFinderConfigArg(
                r=(None, 200 * UNITS.mm),
                z=(-2000 * UNITS.mm, 2000 * UNITS.mm),
                deltaR=(1 * UNITS.mm, 300 * UNITS.mm),
                collisionRegion=(-250 * UNITS.mm, 250 * UNITS.mm),
                maxSeedsPerSpM=1,
                sigmaScattering=5,
                radLengthPerSeed=0.1,
                minPt=0.5 * UNITS.GeV,
                impactMax=3 * UNITS.mm,
            ),
            reconstruction.SeedFinderOptionsArg(bFieldInZ=abs(self.options.field) * UNITS.T),
            geoSelectionConfigFile=self.pixels,
            initialSigmas=[UNITS.mm, UNITS.mm, UNITS.degree, UNITS.degree, 0, UNITS.ns],
            initialSigmaQoverPt=0.1 * UNITS.e / UNITS.GeV,
            initialSigmaPtRel=0.1,
            outputDirCsv=self.csv,
        )

    def find_tracks(self) -> None:
        reconstruction.addCKFTracks(
            self.sequence,
            self.geometry,
            self.field,
            reconstruction.TrackSelectorConfig(nMeasurementsMin=MIN_MEASUREMENTS, maxHoles=2, maxOutliers=2),
            reconstruction.CkfConfig(numMeasurementsCutOff=2, seedDeduplication=True, stayOnSeed=True),
        )
        self.write_tracks("ckf")
        reconstruction.addAmbiguityResolution(
            self.sequence,
            reconstruction.AmbiguityResolutionConfig(
                maximumSharedHits=3, nMeasurementsMin=MIN_MEASUREMENTS, maximumIterations=1_000_000
            ),
        )
        self.write_tracks("ambi")

    def write_tracks(self, stage: str) -> None:
        """ACTS's standard chain would leave tracks below 1 GeV out of the file."""
        common = {"level": LOG_LEVEL, "inputTracks": f"{stage}_tracks", "outputDir": str(self.csv)}
        self.sequence.addWriter(
            acts.examples.CsvTrackWriter(
                inputMeasurementParticlesMap="measurement_particles_map",
                fileName=f"tracks_{stage}.csv",
                ptMin=0,
                **common,
            )
        )
        self.sequence.addWriter(acts.examples.CsvTrackParameterWriter(outputStem=f"track_parameters_{stage}", **common))

    def write_geometry_and_space_points(self) -> None:
        self.sequence.addWriter(
            acts.examples.CsvTrackingGeometryWriter(
                level=LOG_LEVEL, trackingGeometry=self.geometry, outputDir=str(self.csv), writePerEvent=False
            )
        )
        self.sequence.addWriter(
            acts.examples.CsvSpacePointWriter(level=LOG_LEVEL, inputSpacePoints="spacepoints", outputDir=str(self.csv))
        )

    def write_parquet(self, with_tracks: bool) -> None:
        arrow = acts.examples.arrow
        common = {"level": LOG_LEVEL, "inputParticles": "particles_simulated"}
        self.sequence.addAlgorithm(arrow.ArrowParticleOutputConverter(outputTable="particles_table", **common))
        self.sequence.addAlgorithm(
            arrow.ArrowSimHitOutputConverter(
                inputSimHits="simhits",
                inputClusters="clusters",
                inputSimHitMeasurementsMap="simhit_measurements_map",
                outputTable="simhits_table",
                **common,
            )
        )
        schemas = {"particles": acts.arrow.particleSchema(), "simhits": acts.arrow.simHitSchema()}
        if with_tracks:
            self.sequence.addAlgorithm(
                arrow.ArrowTrackOutputConverter(
                    inputTracks="tracks",
                    inputTrackParticleMatching="track_particle_matching",
                    inputMeasurementSimHitsMap="measurement_simhits_map",
                    outputTable="tracks_table",
                    **common,
                )
            )
            schemas["tracks"] = acts.arrow.trackSchema()
        self.sequence.addWriter(
            arrow.ParquetWriter(
                level=LOG_LEVEL,
                outputDir=str(self.options.out / "parquet"),
                collections={f"{name}_table": name for name in schemas},
                expectedSchemas={f"{name}_table": schema for name, schema in schemas.items()},
            )
        )


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        chain = Chain(options, Path(scratch))
        chain.simulate()
        chain.digitise()
        if options.no_reconstruction:
            chain.make_space_points()
        else:
            chain.find_seeds()
            chain.find_tracks()
        chain.write_geometry_and_space_points()
        chain.write_parquet(with_tracks=not options.no_reconstruction)
        chain.sequence.run()


if __name__ == "__main__":
    main()
