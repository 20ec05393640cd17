#include "tests/compute/analysis/explain/hand_cases.h"

using namespace seedbed;

class OptionalReasonsTest : public QObject, test::HandCases {
    Q_OBJECT
private slots:
    void optionalCuts() {
        expect(lossOf(m_line, {"booklet.r_min=35"}), "booklet.r_min", 35, 30);
        expect(lossOf(m_line, {"booklet.z_min=200"}), "booklet.z_min", 200, 70);
        expect(lossOf(m_line, {"booklet.z_max=100"}), "booklet.z_max", 100, 250);
        expect(lossOf(m_line, {"booklet.middle_inner_margin=45"}), "booklet.middle_inner_margin", 45, 40);
        expect(lossOf(m_line, {"booklet.middle_outer_margin=55"}), "booklet.middle_outer_margin", 55, 50);
        expect(lossOf(arc(3000), {"booklet.delta_phi_max=0.01"}), "booklet.delta_phi_max", 0.01,
               std::asin(120 / 3000.0) - std::asin(70 / 3000.0));
        // Its pT is 0.8994, and the tolerance doubles the least.
        expect(lossOf(arc(3000), {"booklet.helix_tolerance=4"}), "booklet.min_pt", 0.5, 0.44969);
        const Loss outside = lossOf(m_line, {"booklet.middle_ranges={z_max = 100}"});
        VERIFY_CONTAINS(toText(outside), "Hits 1, 2, 3 have their middle hit in no row of “Middle r by z”");
        QVERIFY(!outside.value && !outside.limit);
    }

    void confirmation() {
        const Study confirming = test::studyWith({"booklet.confirm=true"});
        const Loss alone = lossOf(m_line, {}, confirming);
        expect(alone, "booklet.confirm_inner_tops", 2, 1);
        VERIFY_CONTAINS(toText(alone), "have 1 top with their supporters. That is fewer than");
        expect(lossOf(m_line,
                      {"booklet.confirm_central_z_max=60", "booklet.confirm_split_r=20",
                       "booklet.confirm_forward_outer_tops=2"},
                      confirming),
               "booklet.confirm_forward_outer_tops", 2, 1);

        const Study oneTop = test::studyWith({"booklet.confirm_inner_tops=1"}, confirming);
        const HitList offset{{0, 1, 30, 1.5, 0}, {1, 2, 70, 1.5, 0}, {2, 3, 120, 1.5, 0}};
        const Loss wide = lossOf(offset, {}, oneTop);
        QCOMPARE(std::string(wide.reason), "booklet.confirm_impact_max");
        QVERIFY(std::abs(wide.value.value_or(0) - 1.5) < 0.01);

        // Noise at z = 150 makes a confirmed triplet with its middle hit.
        const HitList flat{{0, 100, 30, 0, 150}, {2, 101, 120, 0, 150}, {3, 102, 150, 0, 150}};
        const Loss ousted = lossOf(with(m_line, flat), {"booklet.middle_r_max=80"}, oneTop);
        expect(ousted, "booklet.confirm_inner_tops", 1, 0);
        VERIFY_CONTAINS(toText(ousted), "Another triplet of their middle hit is confirmed");
    }

    /// Its hits lie off the line by a little, and noise hits lie on it.
    void outweighed() {
        const Study study =
            test::studyWith({"booklet.confirm=true", "booklet.seeds_per_middle=9", "booklet.variance_z=1"});
        const HitList hits{{0, 1, 30, 0, 0}, {1, 2, 70, 0, 0}, {2, 3, 120, 0.1, 0}, {2, 100, 120, 0, 0}};
        const Loss sibling = lossOf(hits, {"booklet.confirm_inner_tops=1"}, study);
        QCOMPARE(std::string(sibling.reason), "outweighed");
        QCOMPARE(idsOf(sibling.rivals.at(0).hits), (test::Integers{1, 2, 100}));
        // Without needing a top, both are confirmed. Then a heavier seed must have hit 3 as well.
        QCOMPARE(std::string(lossOf(hits, {"booklet.confirm_inner_tops=0"}, study).reason), "found");
        const Loss rivalled = lossOf(with(hits, {{0, 101, 30, -0.03, 0}}), {"booklet.confirm_inner_tops=0"}, study);
        QCOMPARE(std::string(rivalled.reason), "outweighed");
        QVERIFY(std::ranges::any_of(
            rivalled.rivals, [](const RivalSeed& rival) { return idsOf(rival.hits) == test::Integers{101, 2, 3}; }));
    }

    void gaugesOfTheOptionalRules() {
        const auto valuesOf = [](const HitList& hits, Edits edits, std::string_view key) {
            const SettingInfo* cut = &findSetting(key);
            TrueValues values = measureTrueValues(test::Searched(eventOf(hits), test::studyWith(edits)).batch(), 100);
            return std::ranges::count(measuredCuts(), cut) == 1 ? values.ofCut[cut] : std::vector<float>();
        };
        using Floats = std::vector<float>;
        QCOMPARE(valuesOf(m_line, {"booklet.z_max=100"}, "booklet.z_max"), Floats{250});
        QCOMPARE(valuesOf(m_line, {"booklet.z_max=100"}, "booklet.r_min"), Floats{});
        QCOMPARE(valuesOf(m_line, {"booklet.middle_inner_margin=5"}, "booklet.middle_inner_margin"), Floats{40});
        QVERIFY(std::abs(valuesOf(arc(3000), {}, "booklet.helix_tolerance").at(0) - 3.2356) < 1e-3);
        HitList kinked = arc(1e5);
        kinked.back().z = 0.1f; // over 50 mm, five widths of scattering at 6.737 GeV
        QVERIFY(
            std::abs(
                valuesOf(kinked, {"booklet.variance_r=0", "booklet.variance_z=0"}, "booklet.max_pt_scattering").at(0) -
                6.737) < 0.01);

        const HitList offset{{0, 1, 30, 1.5, 0}, {1, 2, 70, 1.5, 0}, {2, 3, 120, 1.5, 0}, {3, 4, 150, 1.5, 0}};
        const Edits confirming{"booklet.confirm=true", "booklet.middle_r_max=80"};
        QCOMPARE(valuesOf(offset, confirming, "booklet.confirm_inner_tops"), (Floats{2, 2}));
        QVERIFY(std::abs(valuesOf(offset, confirming, "booklet.confirm_impact_max").at(1) - 1.5) < 0.01);
        QVERIFY(std::abs(valuesOf(offset, confirming, "booklet.confirm_bottom_r_min").at(1) - 30.04) < 0.01);
        QCOMPARE(valuesOf(offset, confirming, "booklet.confirm_z0_max"), Floats{}); // it is near the beam anyway
    }
};

SEEDBED_TEST(OptionalReasonsTest)
#include "optional_reasons_test.moc"
