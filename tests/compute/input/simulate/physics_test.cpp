// The simulator against textbook formulas in double precision, which share no code with it.
#include "compute/input/simulate/example.h"
#include "tests/compute/input/simulate/simulating.h"

#include <fmt/core.h>

#include <complex>
#include <numbers>
#include <numeric>

using namespace seedbed;
using namespace seedbed::test;

namespace {

using Across = std::complex<double>;

struct ExactHelix {
    shared::GunParticle start;
    double field = 0;

    Across vertex() const { return {start.vx, start.vy}; }
    Across momentum() const { return {start.px, start.py}; }
    double pt() const { return std::abs(momentum()); }
    /// Signed, in mm: a positive charge circles clockwise in a positive field.
    double radius() const { return -pt() / (0.299792458 * field * start.charge) * 1000; }

    /// How far a hit is from it: to the side, and in z.
    std::pair<double, double> missOf(const shared::SimHit& hit) const {
        const Across at(hit.x, hit.y), direction = momentum() / pt();
        if (field == 0) {
            const Across local = (at - vertex()) / direction;
            return {local.imag(), hit.z - start.vz - local.real() * start.pz / pt()};
        }
        const Across centre = vertex() + Across(0, radius()) * direction;
        const double path = std::abs(radius() * std::arg((at - centre) / (vertex() - centre)));
        return {std::abs(at - centre) - std::abs(radius()), hit.z - start.vz - path * start.pz / pt()};
    }
};

double rootMeanSquareOf(const std::vector<double>& values) {
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / values.size());
}

/// The hits of one layer, by their particle.
std::map<std::uint32_t, std::array<float, 3>> hitsInLayer(const Study& study, LayerKey key) {
    const Table hits = Example(study).simulate(0).hits, truth = Example(study).simulate(0).truth;
    std::map<std::uint32_t, std::array<float, 3>> found;
    for (std::size_t row = 0; row < hits.rowCount(); ++row)
        if (LayerKey{hits["volume_id"].integer(row), hits["layer_id"].integer(row)} == key)
            found[truth["particle_id"].integer(row)] = {hits["x"].values<float>()[row], hits["y"].values<float>()[row],
                                                        hits["z"].values<float>()[row]};
    return found;
}

} // namespace

class SimulatedPhysicsTest : public QObject {
    Q_OBJECT
private slots:
    void withoutMaterialHitsLieOnExactHelices() {
        for (const auto& [name, rows, field] : {std::tuple{"example:silicon", 48, 2.0},
                                                {"example:silicon", 48, -4.0},
                                                {"example:silicon", 48, 0.0},
                                                {"example:tpc", 159, 0.5}}) {
            Study study = exampleWith({{"example.particles", rows > 100 ? "40" : "600"},
                                       {"example.pt", "0.1, 100"},
                                       {"example.spectrum", "log"},
                                       {"example.noise", "0"},
                                       {"example.beam_spot", "2, 50"}},
                                      name);
            study.set(settings::exampleField, field);
            for (const auto& [cell, value] :
                 {std::pair{"material", 0.0}, {"resolution_around", 1e-4}, {"resolution_along", 1e-4}})
                study.setValue(fmt::format("example.layers.1-{}.{}", rows, cell), value);
            const Simulated<Host> event = simulatedOnHost(study);
            QVERIFY(event.hits.size() > 4000);
            double worst = 0;
            for (const shared::SimHit& hit : event.hits) {
                const ExactHelix helix{event.particles[hit.particleId - 1], field};
                const auto [aside, inZ] = helix.missOf(hit);
                worst = std::max({worst, std::abs(aside), std::abs(inZ) / std::hypot(1, helix.start.pz / helix.pt())});
            }
            QVERIFY2(worst < 0.004, fmt::format("{} mm in {} at {} T", worst, name, field).c_str());
        }
    }

    void aParticleMeetsEveryLayerInItsWayUntilItTurnsBack() {
        // At 2 T, 0.18 GeV makes a circle 600 mm across, which reaches the first seven barrels.
        for (const auto& [pt, eta, layers] :
             {std::tuple{"100, 100", "0, 0", 10}, {"0.18, 0.18", "0, 0", 7}, {"100, 100", "-3.3, -3.3", 8}}) {
            const Simulated<Host> event = simulatedOnHost(exampleWith({{"example.particles", "100"},
                                                                       {"example.pt", pt},
                                                                       {"example.eta", eta},
                                                                       {"example.beam_spot", "0, 0"},
                                                                       {"example.noise", "0"}}));
            QCOMPARE(event.hits.size(), 100U * layers);
        }
    }

    /// One scatterer, and behind it a sensor that shows the angle.
    void scattersAsHighlandSays_data() {
        QTest::addColumn<bool>("isDisc");
        QTest::addColumn<double>("material");
        QTest::addColumn<double>("pt");
        QTest::addColumn<double>("eta");
        QTest::newRow("central") << false << 0.02 << 1.0 << 0.0;
        QTest::newRow("thin and slow") << false << 1e-4 << 0.1 << 0.0;
        QTest::newRow("thick and slanted") << false << 0.5 << 3.0 << 1.5;
        QTest::newRow("disc") << true << 0.02 << 0.5 << 0.7;
    }
    void scattersAsHighlandSays() {
        QFETCH(const bool, isDisc);
        QFETCH(const double, material);
        QFETCH(const double, pt);
        QFETCH(const double, eta);
        constexpr double scatterer = 100;
        Study study = exampleWith({{"example.particles", "8000"},
                                   {"example.field", "0"},
                                   {"example.noise", "0"},
                                   {"example.beam_spot", "0, 0"}});
        study.set(settings::examplePt, std::vector{pt, pt}).set(settings::exampleEta, std::vector{eta, eta});
        const Simulated<Host> event =
            simulatedOnHost(withLayers(study, {isDisc ? ExampleLayer{Axis::R, scatterer, 0, 300, material}
                                                      : ExampleLayer{Axis::Z, scatterer, -900, 900, material},
                                               {Axis::Z, 400, -2000, 2000, 0, Resolution{1e-4, 1e-4}}}));
        QCOMPARE(event.hits.size(), 8000U);

        const double radius = isDisc ? scatterer / std::sinh(eta) : scatterer;
        std::vector<double> leftwards, forwards;
        double correlation = 0;
        for (const shared::SimHit& hit : event.hits) {
            const Across direction = ExactHelix{event.particles[hit.particleId - 1]}.momentum() / pt;
            const Across onward = Across(hit.x, hit.y) / direction - radius;
            const double theta = std::atan2(std::abs(onward), hit.z - radius * std::sinh(eta));
            leftwards.push_back(std::arg(onward) / std::cosh(eta));
            forwards.push_back(2 * std::atan(std::exp(-eta)) - theta);
            correlation += leftwards.back() * forwards.back() / 8000;
        }
        const double p = pt * std::cosh(eta), beta = p / std::hypot(p, 0.13957);
        const double x = material * (isDisc ? 1 / std::tanh(eta) : std::cosh(eta));
        const double expected = 0.0136 / (beta * p) * std::sqrt(x) * (1 + 0.038 * std::log(x));
        for (const std::vector<double>& angles : {leftwards, forwards}) {
            QVERIFY2(std::abs(rootMeanSquareOf(angles) / expected - 1) < 0.03, // four standard errors
                     fmt::format("{} rad, not {}", rootMeanSquareOf(angles), expected).c_str());
            const auto inTails =
                std::ranges::count_if(angles, [&](double one) { return std::abs(one) > 2 * expected; });
            QVERIFY(std::abs(inTails / 8000.0 - 0.0455) < 0.01);
        }
        QVERIFY(std::abs(correlation) < 0.045 * expected * expected);
    }

    void sensorsSmearMissAndAddHitsAsDescribed() {
        const Simulated<Host> event = simulatedOnHost(exampleWith(
            {{"example.particles", "8000"},
             {"example.pt", "1000, 1000"},
             {"example.eta", "0, 0"},
             {"example.field", "0"},
             {"example.layers", "{ r = 500, half_z = 400, material = 0, resolution = [0.02, 0.3], efficiency = 0.8,"
                                "  overlap = 0.25, noise = 1.5 }"}}));
        std::vector<double> around, along, noiseZ;
        for (const shared::SimHit& hit : event.hits) {
            if (hit.particleId == 0) {
                noiseZ.push_back(hit.z);
                continue;
            }
            const auto [aside, inZ] = ExactHelix{event.particles[hit.particleId - 1]}.missOf(hit);
            around.push_back(aside);
            along.push_back(inZ);
        }
        for (const double ratio : {around.size() / (8000 * 0.8 * 1.25), noiseZ.size() / (1.5 * around.size()),
                                   rootMeanSquareOf(around) / 0.02, rootMeanSquareOf(along) / 0.3,
                                   rootMeanSquareOf(noiseZ) / (400 / std::numbers::sqrt3)})
            QVERIFY2(std::abs(ratio - 1) < 0.03, qPrintable(QString::number(ratio)));
    }

    void spectraHaveTheirMediansAndKeepToTheirRange() {
        for (const auto& [spectrum, range, median] : {std::tuple{"auto", "1, 100", 10.0},
                                                      {"auto", "0.99, 100", 1.335},
                                                      {"flat", "1, 100", 50.5},
                                                      {"soft", "1, 100", 1.345},
                                                      {"soft", "1, 1", 1.0}}) {
            const Study study =
                exampleWith({{"example.particles", "4000"},
                             {"example.layers", "{ r = 9, half_z = 9, material = 0, resolution = [1, 1] }"},
                             {"example.pt", range},
                             {"example.spectrum", spectrum}});
            std::vector<double> pts =
                loadDataset(Study(study).set(settings::exampleEvents, 1))->event(0)->truth->particles["pt"].numbers();
            std::ranges::sort(pts);
            QVERIFY(pts.front() >= 0.99 && pts.back() <= 100.001);
            QVERIFY2(std::abs(pts[2000] / median - 1) < (median == 10 ? 0.15 : 0.06), spectrum);
        }
    }

    void anEditKeepsTheParticlesAndTheirKicks() {
        const Study study = exampleWith({{"example.particles", "300"}, {"example.noise", "0"}});
        constexpr LayerKey first{2, 1}, outermost{8, 2};
        const auto before = hitsInLayer(study, outermost);
        QVERIFY(before.size() > 20);

        std::vector<ExampleLayer> layers = descriptionOf(study).layers;
        layers.insert(layers.begin(), {Axis::Z, 1100, -1080, 1080, 0.5, Resolution{1, 1}});
        std::swap(layers[1], layers.back());
        QCOMPARE(hitsInLayer(withLayers(study, layers), outermost), before);
        QCOMPARE(hitsInLayer(Study(study).setText("example.layers.1.efficiency", "0.5"), outermost), before);
        const auto withoutSecond = [&] {
            layers = descriptionOf(study).layers;
            layers.erase(layers.begin() + 1);
            return withLayers(study, layers);
        };
        QCOMPARE(hitsInLayer(withoutSecond(), first), hitsInLayer(study, first));

        // Other kicks would move these hits by several mm.
        const auto medianMove = [&](const Study& edited) {
            std::vector<double> moves;
            for (const auto& [particle, at] : hitsInLayer(edited, outermost))
                if (before.contains(particle))
                    moves.push_back(std::hypot(at[0] - before.at(particle)[0], at[1] - before.at(particle)[1]));
            std::ranges::sort(moves);
            return moves.at(moves.size() / 2);
        };
        QVERIFY(medianMove(Study(study).setText("example.layers.1.r", "25")) < 0.1);
        QVERIFY(medianMove(Study(study).setText("example.layers.1.material", "0.03")) > 0.1);
    }
};

SEEDBED_TEST(SimulatedPhysicsTest)
#include "physics_test.moc"
