#include "kernels/stages/seeding/perigee.h"
#include "tests/compute/stages/seeding/booklet_fixtures.h"

#include <numbers>

using namespace seedbed;
using shared::BeamPoint;
using shared::Perigee;
using shared::perigeeThrough;

class PerigeeTest : public QObject {
    Q_OBJECT

    /// A track by its parameters at the perigee, which lies `d0` to the left of the beam.
    struct Track {
        double pt = 1, charge = 1, field = 2;
        double phi = 0.5, eta = 0.5, d0 = 0, z0 = 20;

        /// After so many mm across the field, as the Lorentz force has it.
        BeamPoint at(double path) const {
            const double turn = -charge * 0.000299792458 * field / pt * path;
            const double chord = turn == 0 ? path : 2 * path * std::sin(turn / 2) / turn;
            return {{chord * std::cos(phi + turn / 2) - d0 * std::sin(phi),
                     chord * std::sin(phi + turn / 2) + d0 * std::cos(phi)},
                    z0 + path * std::sinh(eta)};
        }
        test::PlacedHit hit(std::uint32_t row, double path, Beam beam = {}) const {
            const auto [across, z] = at(path);
            return {row, row, static_cast<float>(across.x + beam.x), static_cast<float>(across.y + beam.y),
                    static_cast<float>(z)};
        }
    };

    static double angleBetween(double one, double other) {
        return std::abs(std::remainder(one - other, 2 * std::numbers::pi));
    }

    /// `error` is in angles, and 100 times that in mm.
    static void expect(const Perigee& found, const Track& track, double error) {
        const QByteArray text =
            QString::asprintf("φ %g, η %g, d0 %g, z0 %g", found.phi, found.eta, found.d0, found.z0).toUtf8();
        QVERIFY2(angleBetween(found.phi, track.phi) < error && std::abs(found.phi) <= PI_FLOAT, text);
        QVERIFY2(std::abs(found.eta - track.eta) < error, text);
        QVERIFY2(std::abs(found.d0 - std::abs(track.d0)) < 100 * error, text);
        QVERIFY2(std::abs(found.z0 - track.z0) < 100 * error, text);
        QVERIFY(track.field == 0 ? std::isnan(found.charge) : found.charge == track.charge);
    }

    static void expectInTable(const Dataset& data, Study study, const Track& track, double error) {
        const test::BookletOutcome outcome = test::referenceBooklet(data, study.set(settings::field, track.field));
        const Table& seeds = outcome.tables.at("seeds");
        QCOMPARE(seeds.rowCount(), 1U);
        const auto value = [&](const char* name) { return seeds[name].values<float>()[0]; };
        expect({value("phi"), value("eta"), value("d0"), value("z0"), value("charge")}, track, error);
        QCOMPARE(test::deviceDifference(data, study, outcome), "");
    }

    static double medianOf(std::vector<double> values) {
        std::ranges::sort(values);
        return values.at(values.size() / 2);
    }

private slots:
    void recoversExactHelices() {
        for (const double pt : {0.05, 0.15, 1.0, 100.0, 1e5})
            for (const auto& [charge, field] : {std::pair(1., 2.), {-1., 2.}, {1., -3.8}, {-1., -3.8}, {1., 0.}})
                for (const double phi : {0.5, -2.0, 3.1415, -3.1415, std::numbers::pi})
                    for (const double d0 : {0.0, 20.0, -20.0}) {
                        const Track track{pt, charge, field, phi, phi - 0.3, d0, -d0};
                        const BeamPoint inner = track.at(30), middle = track.at(70), outer = track.at(120);
                        expect(perigeeThrough(inner, middle, outer, static_cast<float>(field)), track, 2e-6);
                        expect(perigeeThrough(outer, middle, inner, static_cast<float>(field)), track, 2e-6);
                    }
    }

    void leavesOutWhatTheHitsDoNotShow() {
        const Perigee straight = perigeeThrough({{30, 1}, 0}, {{70, 1}, 0}, {{120, 1}, 0}, 2);
        QVERIFY(straight.phi == 0 && straight.d0 == 1 && std::isnan(straight.charge));
        for (const float field : {0.0F, 2.0F})
            QVERIFY(std::isnan(perigeeThrough({{5, 5}, 0}, {{5, 5}, 10}, {{5, 5}, 20}, field).phi));
    }

    void ofATripletIsMeasuredFromTheBeam() {
        const Beam beam{4, -3};
        for (const double field : {2, -2, 0}) {
            const Track track{.pt = 0.6, .charge = -1, .field = field, .phi = 3.13, .d0 = 20};
            Dataset data =
                test::barrelEvent(3, {track.hit(0, 30, beam), track.hit(1, 70, beam), track.hit(2, 120, beam)});
            data.beam = beam;
            expectInTable(data, Study().set(settings::impactMax, 30), track, 1e-5);
        }
    }

    /// The hits lie in turn 0.02 mm to either side. Three neighbours would make of that a circle of 1.25 m.
    void ofAChainComesFromAllItsLength() {
        for (const double field : {0.5, -0.5, 0.0}) {
            const Track track{.field = field, .phi = 0, .d0 = 5};
            std::vector<test::PlacedHit> hits;
            for (std::uint32_t row = 0; row < 100; ++row)
                hits.emplace_back(track.hit(row, 850 + 10 * row)).y += row % 2 == 0 ? 0.02F : -0.02F;
            expectInTable(test::barrelEvent(100, hits), test::wideLinks(), track, 2e-3);
        }
    }

    void matchesTheParticlesOfARealEvent() {
        SKIP_WITHOUT_DATA("trackml-truth");
        const Study study =
            test::studyOf(test::publicData("trackml-truth")).set(settings::minPt, 0.9).set(settings::impactMax, 1);
        const auto tables = test::referenceBooklet(*loadDataset(study), study).tables;
        const Table &seeds = tables.at("seeds"), &particles = tables.at("particles");
        const test::Integers ids = test::integers(particles["particle_id"]);
        std::vector<double> phi, eta, z0;
        std::size_t rightCharges = 0;
        for (std::size_t seed = 0; seed < seeds.rowCount(); ++seed) {
            if (seeds["is_true"].number(seed) != 1)
                continue;
            const std::size_t own = std::ranges::lower_bound(ids, seeds["particle_id"].integer(seed)) - ids.begin();
            if (particles["target"].integer(own) == 0)
                continue;
            phi.push_back(angleBetween(seeds["phi"].number(seed), particles["phi"].number(own)));
            eta.push_back(std::abs(seeds["eta"].number(seed) - particles["eta"].number(own)));
            z0.push_back(std::abs(seeds["z0"].number(seed) - particles["vz"].number(own)));
            rightCharges += seeds["charge"].number(seed) == particles["charge"].number(own);
        }
        qInfo("%zu of %zu charges; median errors: φ %g, η %g, z0 %g", rightCharges, phi.size(), medianOf(phi),
              medianOf(eta), medianOf(z0));
        // Scattering at 1 GeV is about 2 mrad, and the chord between two layers is 30 mrad off the first direction.
        QVERIFY(phi.size() > 2000 && rightCharges > 0.995 * phi.size());
        QVERIFY(medianOf(phi) < 0.003 && medianOf(eta) < 0.003 && medianOf(z0) < 0.2);
    }
};

SEEDBED_TEST(PerigeeTest)
#include "perigee_test.moc"
