#include "compute/stages/seeding/confirmation_settings.h"
#include "tests/compute/stages/seeding/triplet_fixtures.h"

namespace seedbed::test::triplets {
namespace {

/// A straight track from the beam along x, with z = z0 + r / 2. The ids rise from `firstId`.
HitList rayThrough(std::initializer_list<float> radii, float z0 = 0, std::uint64_t firstId = 1) {
    HitList hits;
    for (const float r : radii)
        hits.push_back({0, r, 0, z0 + r / 2, firstId++});
    return hits;
}

/// On a circle through the beam.
HitList arcOfPt(double pt) {
    const double diameter = pt / 0.000299792458;
    HitList hits;
    for (const double r : {32, 72, 116}) {
        const double phi = std::asin(r / diameter);
        hits.push_back(
            {0, static_cast<float>(r * std::cos(phi)), static_cast<float>(r * std::sin(phi)), 0, hits.size() + 1});
    }
    return hits;
}

using Edits = std::initializer_list<std::string_view>;

/// Where the device disagrees, it fails the running test.
Outcome foundIn(const std::vector<HitList>& events, Edits edits, const Study& start = {}) {
    const Study study = studyWith(edits, start);
    const Outcome found = reference(eventsOf(events), study);
    [&] { QCOMPARE(QString::fromStdString(deviceDiffers(eventsOf(events), study, found)), ""); }();
    return found;
}

/// Such as "1 2 3, 1 2 4".
QString seedsIn(const HitList& hits, Edits edits, const Study& start = {}) {
    QStringList seeds;
    for (const auto& [bottom, middle, top] : foundIn({hits}, edits, start).seedIds())
        seeds << QString("%1 %2 %3").arg(bottom).arg(middle).arg(top);
    return seeds.join(", ");
}

} // namespace

/// Each case is worked by hand.
class OptionalRulesTest : public QObject {
    Q_OBJECT

    const Study m_neighbours = studyWith({"booklet.delta_r_max=35"});
    /// Only the hit at r = 60 is a middle hit.
    const Study m_oneMiddle =
        studyWith({"booklet.middle_r_min=60", "booklet.middle_r_max=60", "booklet.seeds_per_middle=9"});
    const Study m_confirming = studyWith({"booklet.confirm=true"}, m_oneMiddle);

private slots:
    void hitsOutsideTheRegionTakeNoPart() {
        const HitList ray = rayThrough({30, 60, 90, 120, 150});
        QCOMPARE(seedsIn(ray, {"booklet.r_min=30", "booklet.z_min=15", "booklet.z_max=75"}, m_neighbours),
                 "1 2 3, 2 3 4, 3 4 5");
        QCOMPARE(seedsIn(ray, {"booklet.r_min=30.1"}, m_neighbours), "2 3 4, 3 4 5");
        QCOMPARE(seedsIn(ray, {"booklet.z_min=30.1"}, m_neighbours), "3 4 5");
        QCOMPARE(seedsIn(ray, {"booklet.z_max=74.9"}, m_neighbours), "1 2 3, 2 3 4");
    }

    void marginsFollowEachEvent() {
        // The radii round down to 30 and 150 in the first event, and to 60 and 180 in the second.
        const std::vector events{rayThrough({31, 61, 91, 121, 151}), rayThrough({61, 91, 121, 151, 181, 211}, 0, 11)};
        const Outcome found =
            foundIn(events, {"booklet.middle_inner_margin=61", "booklet.middle_outer_margin=29"}, m_neighbours);
        QVERIFY((found.seedIds() == std::vector<Ids>{{2, 3, 4}, {3, 4, 5}, {12, 13, 14}, {13, 14, 15}}));
        QCOMPARE(seedsIn(events[0], {"booklet.middle_inner_margin=61.1"}, m_neighbours), "3 4 5");
        QCOMPARE(seedsIn(events[0], {"booklet.middle_outer_margin=29.1"}, m_neighbours), "1 2 3, 2 3 4");
    }

    void middleHitsNeedARange() {
        const HitList ray = rayThrough({30, 60, 90, 120, 150});
        QCOMPARE(seedsIn(ray, {"booklet.middle_ranges={z_max = 30}, {z_min = 40, r_min = 100}"}, m_neighbours),
                 "1 2 3, 3 4 5");
        QCOMPARE(seedsIn(ray, {"booklet.middle_ranges={z_min = 31, r_max = 90}"}, m_neighbours), "2 3 4");
    }

    void deltaPhiNarrowsTheWindow() {
        // asin(116 / 3336) − asin(72 / 3336) = 0.013196
        QCOMPARE(seedsIn(arcOfPt(1), {"booklet.delta_phi_max=0.0133"}), "1 2 3");
        QCOMPARE(seedsIn(arcOfPt(1), {"booklet.delta_phi_max=0.0131"}), "");
    }

    void theToleranceMovesTheLeastPtByItsRoot() {
        QCOMPARE(seedsIn(arcOfPt(0.4), {"booklet.helix_tolerance=0.63"}), "1 2 3");
        QCOMPARE(seedsIn(arcOfPt(0.4), {"booklet.helix_tolerance=0.65"}), "");
        // Over 44 mm, five widths of scattering are 1.19 mm at the least pT, and 1.48 mm at its own.
        HitList kinked = arcOfPt(0.4);
        kinked.back().z = 1.3f;
        QCOMPARE(seedsIn(kinked, {"booklet.helix_tolerance=0.5"}, withExactHits()), "");
        QCOMPARE(seedsIn(kinked, {"booklet.min_pt=0.35"}, withExactHits()), "1 2 3");
    }

    void fastTripletsScatterAsAtTheLargestPt() {
        HitList kinked = arcOfPt(50);
        kinked.back().z = 0.1f; // five widths at 5.93 GeV
        QCOMPARE(seedsIn(kinked, {"booklet.max_pt_scattering=5.9"}, withExactHits()), "1 2 3");
        QCOMPARE(seedsIn(kinked, {"booklet.max_pt_scattering=6"}, withExactHits()), "");
    }

    void theWeightHasItsTerms() {
        HitList hits = rayThrough({30, 60, 90, 120}, -7);
        for (Hit& hit : hits)
            hit.y = 0.5f;
        const Study study = studyWith({"booklet.middle_r_max=61", "booklet.impact_weight=100"});
        const auto isNear = [&](Edits edits, double weight) {
            return std::abs(foundIn({hits}, edits, study).seeds["weight"].number(0) - weight) < 0.02;
        };
        QVERIFY(isNear({}, 200 - 50));
        QVERIFY(isNear({"booklet.support_bonus=1000"}, 200 - 50));
        QVERIFY(isNear({"booklet.support_bonus=1000", "booklet.support_bonus_above=0"}, 1200 - 50));
        QVERIFY(isNear({"booklet.confirm=true", "booklet.confirm_z0_weight=2"}, 400 - 50 - 14));
        // The tops are 30 mm apart in r, and 33.5 mm in r and z.
        QVERIFY(isNear({"booklet.support_delta_r=33"}, -50));
        QVERIFY(isNear({"booklet.support_delta_r=33", "booklet.support_in_rz=true"}, 200 - 50));
    }

    void confirmationAsksForTopsByRegion() {
        const HitList ray = rayThrough({30, 60, 90});
        QCOMPARE(seedsIn(ray, {}, m_confirming), "");
        QCOMPARE(seedsIn(ray, {"booklet.confirm_split_r=30"}, m_confirming), "");
        QCOMPARE(seedsIn(ray, {"booklet.confirm_split_r=29.9"}, m_confirming), "1 2 3");
        const Study lenientAhead = studyWith({"booklet.confirm_forward_inner_tops=1"}, m_confirming);
        QCOMPARE(seedsIn(ray, {"booklet.confirm_central_z_max=15"}, lenientAhead), "");
        QCOMPARE(seedsIn(ray, {"booklet.confirm_central_z_max=14.9"}, lenientAhead), "1 2 3");
    }

    void aBottomPairGivesOneUnconfirmedSeed() {
        QCOMPARE(seedsIn(rayThrough({30, 60, 90, 120}), {}, m_confirming), "1 2 3");
        const HitList longer = rayThrough({30, 60, 90, 120, 150});
        QCOMPARE(seedsIn(longer, {}, m_confirming), "1 2 3, 1 2 4, 1 2 5");
        QCOMPARE(seedsIn(longer, {"booklet.confirmed_per_middle=2"}, m_confirming), "1 2 3, 1 2 4");
    }

    void aConfirmedTripletOustsHeavierUnconfirmedOnes() {
        HitList hits = rayThrough({30, 60, 90, 120}); // with z0 = 0, and two tops
        for (const float r : {30, 90, 120, 150})      // with z0 = 30, and three
            hits.push_back({0, r, 0, 30, hits.size() + 1});
        QCOMPARE(seedsIn(hits, {"booklet.confirm_z0_weight=100"}, m_confirming), "5 2 6, 5 2 7, 5 2 8");
    }

    void aLargeD0NeedsASpareTopNearTheBeam() {
        HitList hits = rayThrough({30, 60, 90, 120}, 100);
        for (Hit& hit : hits)
            hit.y = 2;
        const Study study = studyWith({"booklet.confirm=true", "booklet.middle_r_max=61"});
        const auto count = [&](Edits edits) { return foundIn({hits}, edits, study).seeds.rowCount(); };
        QCOMPARE(count({}), 0U);
        QCOMPARE(count({"booklet.confirm_impact_max=2.1"}), 1U);
        QCOMPARE(count({"booklet.confirm_bottom_r_min=30"}), 1U);
        QCOMPARE(count({"booklet.confirm_bottom_r_min=30", "booklet.confirm_z0_max=99"}), 0U);
        QCOMPARE(count({"booklet.confirm_inner_tops=1"}), 2U);
    }

    void aSeedGoesWhenEachOfItsHitsHasAHeavierOne() {
        // Around hit 2 every triplet has three tops. Around hit 3 they have two, and around hit 4 one.
        HitList hits = rayThrough({30, 60, 90, 120, 150});
        const Study study =
            studyWith({"booklet.confirm=true", "booklet.confirm_inner_tops=0", "booklet.seeds_per_middle=9"});
        QCOMPARE(seedsIn(hits, {}, study), "1 2 3, 1 2 4, 1 2 5");
        // With two places, nothing heavier has hit 5 before the triplets around hit 3 do.
        QCOMPARE(seedsIn(hits, {"booklet.seeds_per_middle=2"}, study), "1 2 3, 1 2 4, 1 3 5");
    }

    void aHeavierSeedFurtherOutDoesNotCount() {
        // Hit 3 sees the three outermost hits, and hit 2 only hit 3.
        const Study study =
            studyWith({"booklet.confirm=true", "booklet.confirm_inner_tops=0", "booklet.top_delta_r_max=50",
                       "booklet.middle_r_max=100", "booklet.seeds_per_middle=9"});
        QCOMPARE(seedsIn(rayThrough({30, 60, 90, 120, 130, 140}), {}, study),
                 "1 2 3, 1 3 4, 1 3 5, 1 3 6, 2 3 4, 2 3 5, 2 3 6");
    }

    void confirmationIgnoresTheOrderOfTheHits() {
        const Study study = studyWith({"booklet.confirm=true", "booklet.seeds_per_middle=4", "booklet.delta_r_min=10",
                                       "booklet.support_curvature=1e-4"});
        HitList hits = trackHits(150, 0.2);
        const Outcome expected = foundIn({hits}, {}, study);
        QVERIFY(expected.seeds.rowCount() > 150 &&
                2 * expected.seeds.rowCount() <
                    reference(eventsOf({hits}), studyWith({"booklet.confirm=false"}, study)).seeds.rowCount());
        std::ranges::reverse(hits);
        for (Hit& hit : hits)
            hit.layer = 9 - hit.layer;
        QCOMPARE(foundIn({hits}, {"grid.bins=3", "grid.phi_bins=7"}, study).differenceFrom(expected), "");
    }

    /// ACTS's interactionPointCut asks whether some track of the least pT and the largest d0 joins a pair's hits. This
    /// draws that circle, and finds its hits at the edge of the window.
    void thePhiWindowIsTheInteractionPointCut() {
        const double radius = 0.5 / 0.000599584916, centre = radius - 3;
        const auto phiAt = [&](double r) {
            return std::asin((r * r + centre * centre - radius * radius) / (2 * r * centre));
        };
        for (const auto& [inner, outer] : {std::pair(32.0, 72.0), {72.0, 116.0}, {116.0, 190.0}}) {
            for (const auto& [share, pairs] : {std::pair(0.995, 2U), {1.005, 0U}}) {
                const double phi = share * (phiAt(outer) - phiAt(inner));
                const HitList hits{
                    {0, static_cast<float>(inner), 0, 0, 1},
                    {1, static_cast<float>(outer * std::cos(phi)), static_cast<float>(outer * std::sin(phi)), 0, 2}};
                QCOMPARE(reference(eventsOf({hits})).pairs(), pairs);
            }
        }
    }

    void contradictionsAreNamed() {
        const auto problemOf = [](Edits edits) {
            const std::vector<Problem> problems = findTripletProblems(studyWith(edits), nullptr, std::nullopt);
            return problems.empty() ? "" : toText(problems.front());
        };
        VERIFY_CONTAINS(problemOf({"booklet.z_min=5", "booklet.z_max=1"}), "nothing can pass");
        VERIFY_CONTAINS(problemOf({"booklet.r_min=170"}), "a top hit's r is at least 210");
        VERIFY_CONTAINS(problemOf({"booklet.middle_ranges={z_max = 5}, {z_min = 4}"}), "Row 2: It overlaps row 1");
        VERIFY_CONTAINS(problemOf({"booklet.middle_ranges={rmin = 5}"}), "Did you mean r_min?");
        VERIFY_CONTAINS(problemOf({"booklet.middle_ranges={r_min = 5, r_max = 4}"}), "no room");
        VERIFY_CONTAINS(problemOf({"booklet.confirm=true", "booklet.support_limit=1"}), "can be confirmed");
        QCOMPARE(problemOf({"booklet.confirm=true"}), "");
    }

    void onlyAnOptionalSettingAsksForTheirBuild() {
        QVERIFY(usesOptionalSettings(studyWith({"booklet.confirm=true"})));
        QVERIFY(!usesOptionalSettings(studyWith({"booklet.min_pt=1", "booklet.confirm_inner_tops=1"})));
        QVERIFY(!hasOptionalRules(
            deriveTripletCuts(studyWith({"booklet.helix_tolerance=2", "booklet.middle_inner_margin=1"}))));
    }
};

} // namespace seedbed::test::triplets

using seedbed::test::triplets::OptionalRulesTest;
SEEDBED_TEST(OptionalRulesTest)
#include "optional_rules_test.moc"
