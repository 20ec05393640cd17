#include "tests/compute/stages/seeding/triplet_fixtures.h"

namespace seedbed::test::triplets {

class TripletKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE(); }

    void matchTheReference() {
        const Dataset plain = eventsOf({trackHits(9, 0.02), {}, trackHits(3, 3, 2)});
        const Dataset data = withColumn(plain, "var_z", [](std::size_t row) { return 0.3f * (row % 4); });
        SEARCH_EVERYWHERE(found, data, studyWith({"grid.bins=5", "grid.phi_bins=16", "booklet.variance_r=0.1"}));
        QVERIFY(found.triplets() > 100);
    }

    void matchTheReferenceOnStraightLines() {
        SEARCH_EVERYWHERE(found, eventsOf({trackHits(9, 0.02)}),
                          studyWith({"grid.bins=2", "grid.phi_bins=16", "booklet.field=0"}));
        QVERIFY(found.triplets() > 10);
    }

    void matchTheReferenceWhereTracksTurnBack() {
        SEARCH_EVERYWHERE(
            found, eventsOf({trackHits(6, 1.5)}),
            studyWith({"grid.bins=2", "grid.phi_bins=16", "booklet.min_pt=0.03", "booklet.impact_max=45"}));
        QVERIFY(found.triplets() > 10);
    }

    void matchTheReferenceWithOptionalRules() {
        const Study study =
            studyWith({"grid.bins=2", "grid.phi_bins=16", "booklet.confirm=true", "booklet.seeds_per_middle=3",
                       "booklet.confirmed_per_middle=5", "booklet.confirm_split_r=40", "booklet.support_curvature=2e-4",
                       "booklet.support_in_rz=true", "booklet.impact_weight=100", "booklet.support_bonus=30",
                       "booklet.max_pt_scattering=1", "booklet.delta_phi_max=0.05", "booklet.z_min=-300",
                       "booklet.middle_outer_margin=40", "booklet.middle_ranges={z_max = 0}, {z_min = 0, r_min = 60}"});
        Dataset data = eventsOf({trackHits(9, 0.02), {}, trackHits(3, 3, 2)});
        data.beam = {0.25f, -0.25f};
        SEARCH_EVERYWHERE(found, data, study);
        QVERIFY(found.seeds.rowCount() > 20);
    }

    void putOffWhatDoesNotFit() {
        HitList hits{{0, 32, 0, 0}, {0, 33, 0, 0}, {2, 72, 0, 0}};
        for (int i = 0; i < 520; ++i)
            hits.push_back({3, 116, 1e-3f * i, i < 300 ? 0.0f : 50.0f});
        const Study study = studyWith({"grid.bins=1", "grid.phi_bins=3", "booklet.seeds_per_middle=1000",
                                       "booklet.middle_r_min=60", "booklet.middle_r_max=80", "booklet.variance_z=0.1"});
        SEARCH_EVERYWHERE(found, eventsOf({withIds(hits)}), study);
        QCOMPARE(found.seeds.rowCount(), 600U);
    }

    void findTheLastHitOfAFullLayer() {
        // Of the work-items that measure the top layer, only one in the upper half sees a hit near z = 0.
        HitList hits{{0, 32, 0, 0}, {2, 72, 0, 0}};
        hits.insert(hits.end(), 199, {3, 116, 0, 390});
        hits.push_back({3, 116, 0, 0});
        for (std::size_t i = 0; i < hits.size(); ++i)
            hits[i].id = i;
        SEARCH_EVERYWHERE(found, eventsOf({hits}),
                          studyWith({"grid.bins=1", "grid.phi_bins=1", "booklet.middle_r_max=80"}));
        QVERIFY((found.seedIds() == std::vector<Ids>{{0, 1, 201}}));
    }

    void makeRoomForMoreSeedsThanHits() {
        HitList hits;
        for (int i = 0; i < 12; ++i)
            hits.push_back({0, 30.0f + 40 * (i % 3), 1e-3f * i, 0});
        SEARCH_EVERYWHERE(found, eventsOf({withIds(hits)}),
                          studyWith({"grid.bins=1", "grid.phi_bins=1", "booklet.seeds_per_middle=99"}));
        QCOMPARE(found.seeds.rowCount(), 64U);
    }
};

} // namespace seedbed::test::triplets

using seedbed::test::triplets::TripletKernelsTest;
SEEDBED_TEST(TripletKernelsTest)
#include "triplet_kernels_test.moc"
