#include "compute/base/core/repeatable.h"
#include "kernels/stages/fit/module_axes.h"
#include "kernels/stages/tracks/first_guess.h"
#include "tests/compute/stages/fit/least_squares.h"

using namespace seedbed;
using namespace seedbed::test;

namespace {

struct Flight {
    float tesla = 2;
    TrackUnknowns perigee; ///< without kinks
    std::vector<float> barrels;
    std::vector<float> discs;
    std::vector<std::uint32_t> layersWithoutHit;

    double momentum() const { return 1 / std::abs(perigee[2]); }
};

const std::vector<float> eightBarrels{30, 70, 120, 180, 260, 360, 500, 660};

/// `spread` scales the kinks and the hits' errors that are drawn.
std::pair<GivenTrack, TrackUnknowns> fly(const Flight& flight, double spread) {
    GivenTrack track{.model = {.field = {.grid = {.central = flight.tesla, .longestStep = INFINITY}},
                               .material = {.massSquared = 0.13957F * 0.13957F}}};
    for (const float radius : flight.barrels)
        track.addLayer(false, radius, 0.02F, 0.02F);
    for (const float z : flight.discs)
        track.addLayer(true, z, 0.015F, 0.03F);
    repeatable::Random random{1, 2};
    TrackUnknowns truth = flight.perigee;
    while (truth.size() < perigeeUnknowns + 2 * track.model.layers.size())
        truth.push_back(spread * random.gaussian());
    const std::vector<ExactHelix> crossings = crossingsOf(truth, track.model, flight.momentum());
    for (std::uint32_t i = 0; i < crossings.size(); ++i) {
        const TrackLayer& layer = track.model.layers[i];
        const ExactHelix& at = crossings[i];
        const double u = spread * layer.sigmaAround * random.gaussian();
        const double v = spread * layer.sigmaAlong * random.gaussian();
        const double r = std::hypot(at.x, at.y) + (layer.isDisc ? v : 0), phi = std::atan2(at.y, at.x) + u / r;
        if (std::ranges::count(flight.layersWithoutHit, i) == 0)
            track.addHit(i, r * std::cos(phi), r * std::sin(phi), at.z + (layer.isDisc ? 0 : v));
    }
    track.model.assumedQOverPt = static_cast<float>(flight.perigee[2] / std::sin(flight.perigee[1]));
    track.guess = shared::helixThrough(&track.hits.front(), &track.hits[track.hits.size() / 2], &track.hits.back(),
                                       track.model.field.view(), track.model.assumedQOverPt);
    return {track, truth};
}

std::array<double, perigeeUnknowns> listOf(shared::PerigeeParameters all) {
    return {all.phi, all.theta, all.qOverP, all.d0, all.z0};
}

} // namespace

#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                           \
             fmt::format("{} is {}, and not {} ± {}", #actual, actual, expected, tolerance).c_str())

class FitTest : public QObject {
    Q_OBJECT

    static void addFlights() {
        QTest::addColumn<Flight>("flight");
        QTest::newRow("central") << Flight{2, {0.3, 1.4, 0.5, 0.05, -20}, eightBarrels};
        QTest::newRow("slow, across φ = π") << Flight{2, {3.0, 2.2, -2.5, -0.3, 40}, eightBarrels};
        QTest::newRow("stiff") << Flight{-4, {-1, 1.0, 0.002, 0, 0}, eightBarrels};
        QTest::newRow("displaced") << Flight{2, {-2, 0.7, 1, 12, 5}, eightBarrels};
        QTest::newRow("a beam pipe and a hole") << Flight{2, {1, 1.2, -1, 0.1, 0}, eightBarrels, {}, {0, 4}};
        QTest::newRow("forward") << Flight{2, {2, 0.2, 0.2, 0.1, 10}, {30, 70}, {600, 800, 1100, 1500, 2000}};
        QTest::newRow("overlapping sensors") << Flight{2, {2, 0.4, 0.8, 0, 0}, {30, 70}, {600, 900, 1400, 1403}};
        QTest::newRow("four hits") << Flight{2, {0, 1.5, 1, 0, 0}, {30, 70, 120, 180}};
        QTest::newRow("no field") << Flight{0, {0.5, 0.4, 0.5, 0.2, -8}, {30, 70, 120}, {500, 700, 900}};
    }

private slots:
    void findsAnExactHelix_data() { addFlights(); }
    void findsAnExactHelix() {
        QFETCH(const Flight, flight);
        const FittedTrack track = fly(flight, 0).first.fit().tracks.front();
        QVERIFY(track.chi2 < 1e-3);
        for (std::size_t i = 0; i < perigeeUnknowns; ++i)
            if (i != 2 || flight.tesla != 0)
                VERIFY_NEAR(listOf(track.value)[i], flight.perigee[i], 0.02 * listOf(track.sigma)[i]);
        VERIFY_NEAR(track.eta, -std::log(std::tan(flight.perigee[1] / 2)), 1e-4);
        if (flight.tesla != 0)
            VERIFY_NEAR(track.charge / track.pt, flight.perigee[2] / std::sin(flight.perigee[1]), 1e-4);
    }

    void agreesWithLeastSquares_data() { addFlights(); }
    void agreesWithLeastSquares() {
        QFETCH(const Flight, flight);
        const auto [given, truth] = fly(flight, 1);
        const FittedTracks<Host> fitted = given.fit();
        const FittedTrack track = fitted.tracks.front();
        const double momentum = flight.tesla == 0 ? flight.momentum() : 1 / std::abs(track.value.qOverP);
        const LeastSquares::Solution all = LeastSquares{given, momentum}.solve(truth);
        QCOMPARE(track.ndf, 2 * given.hits.size() - (flight.tesla == 0 ? 4 : 5));
        VERIFY_NEAR(track.chi2, all.chi2, 0.03 * all.chi2);
        for (std::size_t i = 0; i < perigeeUnknowns; ++i) {
            if (i == 2 && flight.tesla == 0)
                continue;
            VERIFY_NEAR(listOf(track.value)[i], all.unknowns[i], 0.05 * all.sigmas[i]);
            VERIFY_NEAR(listOf(track.sigma)[i], all.sigmas[i], 0.01 * all.sigmas[i]);
        }
        for (std::size_t place = 0; place < given.hits.size(); ++place) {
            const LeastSquares others{given, momentum, place};
            const LeastSquares::Solution without = others.solve(all.unknowns);
            const auto [u, v] = others.missOf(place, crossingsOf(without.unknowns, given.model, momentum));
            const UnbiasedResidual residual = fitted.residuals[place];
            VERIFY_NEAR(residual.u, u, 0.05 * residual.sigmaU);
            VERIFY_NEAR(residual.v, v, 0.05 * residual.sigmaV);
            VERIFY_NEAR(residual.chi2, all.chi2 - without.chi2, 0.05 + 0.03 * residual.chi2);
        }
    }

    void takesAnyNumberOfHits() {
        Flight flight{0.5, {1, 1.3, 0.01, 0.4, 3}};
        for (int row = 0; row < 1000; ++row)
            flight.barrels.push_back(static_cast<float>(100 + 2 * row));
        const FittedTrack track = fly(flight, 1).first.fit().tracks.front();
        QCOMPARE(track.ndf, 1995U);
        VERIFY_NEAR(track.chi2, 1995, 3 * std::sqrt(2 * 1995));
        VERIFY_NEAR(track.value.qOverP, 0.01, 3 * track.sigma.qOverP);
    }

    void givesTheEnergyBackOnTheWayIn() {
        GivenTrack given = fly({2, {0, 1.5708, 2, 0, 0}, eightBarrels, {}, {0}}, 0).first;
        for (TrackLayer& layer : given.model.layers)
            layer.material = layer.rank == 0 ? 0.1F : 0;
        given.model.material = {.energyLoss = 0.05F};
        VERIFY_NEAR(given.fit().tracks.front().pt, 0.5 + 0.1 * 0.05, 2e-4);
    }

    void threeBentHitsHaveNoUnbiasedResiduals() {
        const FittedTracks<Host> bent = fly({2, {0, 1, 1, 0, 0}, {30, 70, 120}}, 1).first.fit();
        QCOMPARE(bent.tracks.front().ndf, 1U);
        VERIFY_NEAR(bent.tracks.front().value.qOverP, 1, 3 * bent.tracks.front().sigma.qOverP);
        QVERIFY(std::ranges::all_of(bent.residuals, [](UnbiasedResidual each) { return std::isnan(each.u); }));

        const FittedTracks<Host> straight = fly({0, {0, 1, 1, 0, 0}, {30, 70, 120}}, 1).first.fit();
        const FittedTrack line = straight.tracks.front();
        QVERIFY(std::isnan(line.charge) && std::isnan(line.pt) && std::isnan(line.sigma.qOverP));
        for (const UnbiasedResidual& each : straight.residuals)
            VERIFY_NEAR(each.chi2, line.chi2, 0.02 * line.chi2);
    }

    /// Each is about to turn back at its last barrel, where it grazes the material and its errors are largest.
    void fitsSlowTracksThatGrazeTheirLastLayer() {
        for (int i = 0; i < 200; ++i) {
            const double pt = 0.2 + 0.0002 * i, theta = 0.6 + 0.005 * i;
            const Flight flight{2, {0.03 * i - 3, theta, std::sin(theta) / pt, 0, 0}, eightBarrels};
            const GivenTrack given = fly(flight, 0).first;
            const FittedTrack track = given.fit().tracks.front();
            VERIFY_NEAR(track.value.qOverP, flight.perigee[2], 0.1 * track.sigma.qOverP);
            if (i % 20 == 0) {
                const double sigma = LeastSquares{given, flight.momentum()}.solve(fly(flight, 0).second).sigmas[2];
                VERIFY_NEAR(track.sigma.qOverP, sigma, 0.05 * sigma);
            }
        }
    }

    void recoversFromAnyGuess() {
        GivenTrack given = fly({2, {0.3, 0.5, 2, 0.05, -20}, eightBarrels}, 1).first;
        const FittedTrack expected = given.fit().tracks.front();
        const shared::TrackPoint good = given.guess;
        for (const auto& [turn, cotTheta, qOverPt] :
             {std::array{-1.0F, 1.0F, 1.0F}, {1.0F, -1.0F, -1.0F}, {1.0F, 1.0F, 40.0F}, {1.0F, NAN, 1.0F}}) {
            given.guess = {good.x,
                           good.y,
                           good.z,
                           turn * good.cosPhi,
                           turn * good.sinPhi,
                           cotTheta * good.cotTheta,
                           qOverPt * good.qOverPt,
                           good.bending};
            const FittedTrack track = given.fit().tracks.front();
            for (std::size_t i = 0; i < perigeeUnknowns; ++i)
                VERIFY_NEAR(listOf(track.value)[i], listOf(expected.value)[i], 0.3 * listOf(expected.sigma)[i]);
        }
    }

    void hitsOnNoHelixGetNoParameters() {
        GivenTrack given = fly({2, {0, 1.5, 0.01, 0, 0}, eightBarrels}, 1).first;
        for (TrackLayer& layer : given.model.layers)
            layer.material = 0;
        for (std::size_t i = 0; i < given.hits.size(); i += 2)
            given.hits[i].z += 100;
        QCOMPARE(given.fit().failures, 1U);
    }

    void withoutAFieldThePassesPtDoesNotMatter() {
        GivenTrack given = fly({0, {0.5, 1, 0.5, 0.2, -8}, eightBarrels}, 1).first;
        const FittedTracks<Host> expected = given.fit();
        given.guess.qOverPt *= 3;
        QVERIFY(haveSameBytes(given.fit().tracks, expected.tracks));
        given.model.assumedQOverPt *= 3;
        QVERIFY(given.fit().tracks.front().chi2 < expected.tracks.front().chi2);
    }

    void countsATrackThatItCannotFit() {
        const FittedTracks<Host> fitted = trackAlongTheBeam().fit();
        QCOMPARE(fitted.failures, 1U);
        QCOMPARE(fitted.tracks.front().ndf, 0U);
        QVERIFY(std::isnan(fitted.tracks.front().value.d0) && std::isnan(fitted.residuals.front().chi2));
    }

    void takesTheAxesOfAFlatModule() {
        const shared::TrackHit hit{.wx = 0.8F, .wy = 0.6F, .varianceU = 1, .varianceW = LEAN_SQUARED};
        const Transform vAround{{0, 0, 1, 0, -1, 0, 1, 0, 0}, {}};
        const Mask flat{.shape = shared::MaskRectangle}, round{.shape = shared::MaskCylinder};
        const shared::TrackHit turned = withModuleAxes(hit, &vAround, &flat);
        QVERIFY(turned.wx == 1 && turned.wy == 0 && turned.varianceW == 0);
        QCOMPARE(withModuleAxes(hit, &vAround, &round).wy, 0.6F);
    }

    void fitsLoopersAndFillsBothTables() {
        HandMadeHits hits;
        const std::array radii{30.0, 70.0, 120.0, 170.0, 400.0};
        for (int layer = 0; layer < 4; ++layer)
            hits.addOnHelix(layer, radii[layer], -0.06, 1, 0.5); // it turns back at r = 200
        hits.addBarrelEnds(radii);
        const auto pipeline = pipelineOn(
            nullptr, hits.load({"tracks.passes=[{min_pt = 0.05}]", "tracks.energy_loss=0", "tracks.min_layers=4"}));
        const Table tracks = pipeline->table(tables::fittedTracks), onTracks = pipeline->table(tables::trackHits);
        QCOMPARE(tracks.rowCount(), 1U);
        VERIFY_NEAR(tracks["pt"].number(0), 0.06, 1e-4);
        VERIFY_NEAR(tracks["phi"].number(0), 1, 1e-3);
        QCOMPARE(tracks["charge"].number(0), -1);
        QCOMPARE(tracks["found_in_pass"].number(0), 1);
        QCOMPARE(onTracks["hit_id"].numbers(), (std::vector<double>{1, 2, 3, 4}));
        QCOMPARE(onTracks["layer"].numbers(), (std::vector<double>{0, 1, 2, 3}));
    }
};

SEEDBED_TEST(FitTest)
#include "fit_test.moc"
