#include "compute/stages/seeding/no_seeds.h"
#include "compute/stages/seeding/settings.h"
#include "tests/compute/stages/seeding/triplet_fixtures.h"

namespace seedbed::test::triplets {

class StraightLinesTest : public QObject {
    Q_OBJECT

    const Study m_noField = studyWith({"booklet.field=0"});

    /// Along x, until it turns by this angle at r = 72.
    static Dataset bentBy(float angle) {
        return eventsOf(
            {{{0, 32, 0, 0, 1}, {2, 72, 0, 0, 2}, {3, 72 + 44 * std::cos(angle), 44 * std::sin(angle), 0, 3}}});
    }

private slots:
    void findsScatteredTracksInFourLayers() {
        std::mt19937 random(1);
        const auto within = [&](double most) { return most * (random() / 0x1p31 - 1); };
        HitList hits;
        for (std::uint64_t track = 0; track < 20; ++track) {
            double phi = std::numbers::pi * (1 + track / 10.0), cotTheta = within(2);
            double x = 0, y = 0, z = within(50);
            for (std::uint32_t layer = 0; layer < 4; ++layer) {
                x += 25 * std::cos(phi);
                y += 25 * std::sin(phi);
                z += 25 * cotTheta;
                hits.push_back({layer, static_cast<float>(x + within(0.025)), static_cast<float>(y + within(0.025)),
                                static_cast<float>(z + within(0.025)), 4 * track + layer});
                phi += within(0.005);
                cotTheta += within(0.005);
            }
        }
        for (const char* field : {"booklet.field=0", "booklet.field=-1e-17"}) {
            SEARCH_EVERYWHERE(found, eventsOf({hits}), studyWith({field}));
            QCOMPARE(found.seeds.rowCount(), 80U); // all four triplets of each track
            for (const auto& [bottom, middle, top] : found.seedIds())
                QVERIFY(bottom / 4 == middle / 4 && middle / 4 == top / 4);
            QVERIFY(found.seeds["pt"].isMissing(0));
        }
    }

    /// 5 × 0.0136 × √0.05 × (1 + 0.038 ln 0.05) / 0.5 GeV = 0.02695.
    void allowsTheScatteringOfTheLeastPt() {
        for (const auto& [angle, triplets] : {std::pair(0.0268f, 1U), {-0.0268f, 1U}, {0.0271f, 0U}, {-0.0271f, 0U}}) {
            SEARCH_EVERYWHERE(found, bentBy(angle), withExactHits(m_noField));
            QCOMPARE(found.triplets(), triplets);
        }
    }

    /// Hits that are each 0.05 mm off make an angle of 0.05 × √(1/40² + (1/40 + 1/44)² + 1/44²) = 0.002924.
    void allowsForTheHitsResolution() {
        for (const auto& [angle, triplets] : {std::pair(0.0029f, 1U), {0.00295f, 0U}}) {
            SEARCH_EVERYWHERE(found, bentBy(angle), studyWith({"booklet.sigma_scattering=0"}, m_noField));
            QCOMPARE(found.triplets(), triplets);
        }
    }

    void weighsALineByItsDistanceFromTheBeam() {
        const Dataset data = eventsOf({{{0, 32, 20, 0, 1}, {2, 72, 20, 0, 2}, {3, 116, 20, 0, 3}}});
        SEARCH_EVERYWHERE(found, data, Study(m_noField).set(settings::impactMax, 20.01));
        QCOMPARE(found.seeds["weight"].values<float>()[0], -20.0f);
        QCOMPARE(reference(data, Study(m_noField).set(settings::impactMax, 19.99)).pairs(), 0U);
    }

    void adviceForNoSeedsSuitsTheField() {
        const auto why = [](const Study& study) { return whyNoSeeds({{stages::seeding}, {{"pairs", 1}}}, study); };
        VERIFY_CONTAINS(why({}), "three hits within booklet.r_max = 200 mm of the beam, 20 to 100 mm apart in r");
        VERIFY_CONTAINS(why({}), "lower booklet.min_pt");
        VERIFY_CONTAINS(why(m_noField), "give booklet.field");
        VERIFY_CONTAINS(why(studyWith({"booklet.field=1e-6"})), "set booklet.field = 0");
        VERIFY_CONTAINS(why(studyWith({"booklet.top_delta_r_min=5", "booklet.middle_r_min=60"})),
                        "and then 5 to 100 mm");
        VERIFY_CONTAINS(why(studyWith({"booklet.middle_r_min=60"})), "the middle one from 60");
        VERIFY_CONTAINS(why(studyWith({"input.where=r < 50"})), "input.where");
    }
};

} // namespace seedbed::test::triplets

using seedbed::test::triplets::StraightLinesTest;
SEEDBED_TEST(StraightLinesTest)
#include "straight_lines_test.moc"
