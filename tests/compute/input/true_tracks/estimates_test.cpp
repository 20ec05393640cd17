#include "compute/input/true_tracks/helix.h"
#include "tests/compute/stages/truth/toy_event.h"

#include <numbers>

using namespace seedbed;
using namespace seedbed::test;

class EstimatesTest : public QObject {
    Q_OBJECT
private slots:
    /// A circle of radius 100 about (0, 105), run anticlockwise, rising 50 mm in each radian from z = 7 at the perigee.
    void findsThePerigee() {
        const auto at = [](double angle) {
            return SpacePoint{100 * std::sin(angle), 105 - 100 * std::cos(angle), 7 + 50 * angle};
        };
        const ThreePointHelix helix(at(0.3), at(0.9), at(2.5));
        QCOMPARE(helix.curvature(), 0.01);
        QCOMPARE(helix.eta(), std::asinh(0.5));
        QCOMPARE(helix.perigee().d0, 5.0);
        QCOMPARE(helix.perigee().z, 7.0);
        QVERIFY(std::abs(helix.perigee().phi) < 1e-12);
        QVERIFY(helix.distanceTo(at(1.7)) < 1e-10);
        const ThreePointHelix line({-10, 3, 0}, {-20, 3, 1}, {-40, 3, 3});
        QCOMPARE(line.perigee().d0, -3.0);
        QCOMPARE(line.perigee().z, -1.0);
        QCOMPARE(std::abs(line.perigee().phi), std::numbers::pi);
    }

    void givesWhatTheParticlesFileWouldHave() {
        ToyEvent::Files files = ToyEvent{.field = -3}.files();
        const Table stated = bookletOf({files}).tables.at("particles");
        files.particles.clear();
        const Result result = bookletOf({files}, {{"booklet.field", "-3"}});
        const Table& estimated = result.tables.at("particles");
        for (const char* name : {"pt", "eta", "phi", "charge", "vz", "vr", "target"})
            for (std::size_t row = 0; row < 40; ++row)
                QVERIFY2(std::abs(estimated[name].number(row) - stated[name].number(row)) < 2e-3, name);
        QCOMPARE(std::ranges::count(stated["estimated"].numbers(), 1), 0);
        QCOMPARE(std::ranges::count(estimated["estimated"].numbers(), 1), 40);
        VERIFY_CONTAINS(toText(result.summary), "pT ≥ 1 GeV");
        VERIFY_CONTAINS(toText(result.summary), "estimated from each particle's hits");
    }

    void fillsOnlyTheGapsOfListedParticles() {
        ToyEvent::Files files = ToyEvent{.particles = 3}.files();
        files.particles = "particle_id,pt\n1,0.25\n2,\n";
        const Table particles = bookletOf({files}).tables.at("particles");
        QCOMPARE(particles["pt"].number(0), 0.25);
        QVERIFY(std::abs(particles["pt"].number(1) - ToyEvent::ptOf(1)) < 1e-3);
        QCOMPARE(spelled(particles["estimated"]), "1 1 0");
    }

    void takesTwoHitsToComeFromTheBeam() {
        ToyEvent::Files files = ToyEvent{.particles = 2}.files();
        files.particles.clear();
        files.truth = "hit_id,particle_id\n1,1\n2,1\n5,2\n";
        const Table particles = bookletOf({files}).tables.at("particles");
        QVERIFY(std::abs(particles["pt"].number(0) - ToyEvent::ptOf(0)) < 1e-3);
        QCOMPARE(spelled(particles["estimated"]), "1 0");
    }

    void cannotEstimatePtWithoutAField() {
        ToyEvent::Files files = ToyEvent{.field = 0}.files();
        files.particles.clear();
        QCOMPARE(truthOf(bookletOf({files}, {{"booklet.field", "0"}}))["efficiency"].counts, (Rate{40, 40}));
        VERIFY_CONTAINS(refusalOf({files}, {{"booklet.field", "0"}, {"truth.min_pt", "1"}}), "Set this to 0");
        VERIFY_CONTAINS(refusalOf({files}, {{"booklet.field", "0"}, {"truth.max_pt", "1"}}), "Set this to inf");
    }

    void staysNearTheStatedEfficiencyOnTrackMl() {
        SKIP_WITHOUT_DATA("trackml-truth");
        const Folder folder;
        for (const std::string name : {"event000021000-hits.csv.gz", "event000021000-truth.csv.gz"})
            std::filesystem::copy(publicData("trackml-truth") / name, folder.path() / name);
        const Metrics figures = truthOf(bookletOf(folder.path()));
        QVERIFY(std::abs(figures["efficiency"].counts.value().value() - 0.966) < 0.03);
        QVERIFY(figures["targets"].count() > 850 && figures["targets"].count() < 950);
    }

    void takesAMarkAboveAllIdsForNoise() {
        ToyEvent::Files files = ToyEvent{.particles = 20}.files();
        files.particles.clear();
        files.truth = "hit_id,particle_id\n";
        for (int hit = 1; hit <= 80; ++hit)
            files.truth += fmt::format("{},{}\n", hit, hit <= 4 ? 1 : 4294967295);
        QCOMPARE(spelled(bookletOf({files}).tables.at("particles")["particle_id"]), "1");
    }

    void tellsParticleZeroFromNoise() {
        ToyEvent::Files files = ToyEvent{.firstId = 0}.files();
        files.particles.clear();
        const Metrics counted = truthOf(bookletOf({files}));
        QCOMPARE(counted["efficiency"].counts, (Rate{20, 20}));
        files.truth = replaced(files.truth, "\n6,1\n", "\n6,0\n");
        QCOMPARE(truthOf(bookletOf({files}))["targets"].count(), 19U);
    }
};

SEEDBED_TEST(EstimatesTest)
#include "estimates_test.moc"
