#include "tests/compute/analysis/explain/hand_cases.h"

using namespace seedbed;

class ReasonsTest : public QObject, test::HandCases {
    Q_OBJECT
private slots:
    void aFoundParticleHasNoLoss() {
        const ParticleStory story = storyOf(m_line, {});
        QVERIFY(story.target && !story.loss);
        QCOMPARE(idsOf(story.hits), (test::Integers{1, 2, 3}));
        QVERIFY(!storyOf(m_chain, m_links).loss);
    }

    void noCutIsBlamedForUnlabelledHits() {
        const auto reasonWith = [](const HitList& more, Edits edits) {
            const HitList own{{0, 1, 30, 0, 70}, {2, 3, 120, 0, 250}, {4, 5, 300, 0, 610}};
            return std::string(lossOf(with(own, more), edits).reason);
        };
        const HitList between{{1, 1000, 70, 0, 150}};
        QCOMPARE(reasonWith({}, {"booklet.r_max=200"}), "booklet.r_max");
        QCOMPARE(reasonWith(between, {"booklet.r_max=200"}), "unlabelled");
        // No seed is made here, but the hit is on its path.
        QCOMPARE(reasonWith(between, {"booklet.r_max=200", "booklet.cot_theta_max=1"}), "unlabelled");
        QCOMPARE(reasonWith({{1, 1000, 0, 70, 150}}, {"booklet.r_max=200"}), "booklet.r_max");
        QCOMPARE(reasonWith({{1, 1000, 70, 0, 100}}, {"booklet.r_max=200"}), "booklet.r_max");
        QCOMPARE(reasonWith({{3, 1000, 250, 0, 510}}, {"booklet.r_max=200"}), "booklet.r_max");
        // One hit gives no path, but it is in a seed.
        QCOMPARE(std::string(lossOf({{0, 1, 30, 0, 70}, {1, 1000, 70, 0, 150}, {2, 1001, 120, 0, 250}}, {}).reason),
                 "unlabelled");
    }

    void eachCutOnPairs() {
        expect(lossOf(m_line, {"booklet.r_max=120"}), "booklet.r_max", 120, 120);
        QVERIFY(lossOf(m_line, {"booklet.r_max=120"}).value > 120);
        expect(lossOf(m_line, {"booklet.middle_r_min=80"}), "booklet.middle_r_min", 80, 70);
        expect(lossOf(m_line, {"booklet.middle_r_max=60"}), "booklet.middle_r_max", 60, 70);
        expect(lossOf(m_line, {"booklet.delta_r_min=55"}), "booklet.delta_r_min", 55, 40);
        expect(lossOf(m_line, {"booklet.top_delta_r_min=55"}), "booklet.top_delta_r_min", 55, 50);
        expect(lossOf(m_line, {"booklet.bottom_delta_r_max=35"}), "booklet.bottom_delta_r_max", 35, 40);
        expect(lossOf(m_line, {"booklet.vertex_z_min=15"}), "booklet.vertex_z_min", 15, 10);
        expect(lossOf(m_line, {"booklet.vertex_z_max=5"}), "booklet.vertex_z_max", 5, 10);
        expect(lossOf(m_line, {"booklet.cot_theta_max=1"}), "booklet.cot_theta_max", 1, 2);
    }

    void theValuePassesBothPairs() {
        expect(lossOf(m_line, {"booklet.delta_r_max=35"}), "booklet.delta_r_max", 35, 50);
        expect(lossOf(m_line, {"booklet.delta_z_max=60"}), "booklet.delta_z_max", 60, 100);
    }

    void theBottomPairIsBlamedFirst() {
        expect(lossOf(m_line, {"booklet.top_delta_r_max=45", "booklet.cot_theta_max=1"}), "booklet.cot_theta_max", 1,
               2);
    }

    void theFurthestTripletIsBlamed() {
        const HitList hits = with(m_line, {{0, 0, 31, 0, 72}});
        const Loss loss = lossOf(hits, {"booklet.top_delta_r_max=45"});
        expect(loss, "booklet.top_delta_r_max", 45, 50);
        QCOMPARE(idsOf(loss.attempt), (test::Integers{0, 2, 3}));
    }

    /// pT = 0.0002998 × 2 T × 500 mm.
    void aSlowTrackNeedsItsOwnPt() { expect(lossOf(arc(1000), {}), "booklet.min_pt", 0.5, 0.29979); }

    /// The turn from r = 30 to 70 cannot exceed acos(30 / 70) = 1.13, and d0 adds 0.06.
    void noPtOpensAWindowThatWide() {
        const Loss loss = lossOf({{0, 1, 0, 30, 70}, m_line[1], m_line[2]}, {});
        QCOMPARE(std::string(loss.reason), "booklet.min_pt");
        QVERIFY(!loss.value);
        VERIFY_CONTAINS(toText(loss), "No value");
    }

    /// At 1 GeV one width is 0.0136 √0.05 (1 + 0.038 ln 0.05) = 0.0026949, and the kink is 1 mm in a chord of 50.020.
    void scattering() {
        HitList hits = arc(2 / (0.000299792458 * 2));
        hits[2].z = 1;
        expect(lossOf(hits, {}, test::triplets::withExactHits()), "booklet.sigma_scattering", 5,
               1 / 50.020 / 0.0026949);
    }

    /// A straight line 3.5 mm from the beam. The formula gives rM × tan(asin(3.5 / rM)).
    void impact() {
        expect(lossOf({{0, 1, 30, 3.5, 0}, {1, 2, 70, 3.5, 0}, {2, 3, 120, 3.5, 0}}, {}), "booklet.impact_max", 3,
               std::hypot(70, 3.5) * 3.5 / 70);
    }

    /// The noise hits lie on the line from the beam through the middle hit, so their triplet has d0 = 0. They lie at
    /// another slope in z, so they make no triplet with the particle's.
    void outranked() {
        const HitList hits{
            {0, 1, 30, -1, 0}, {1, 2, 70, 0, 0}, {2, 3, 120, 1.25, 0}, {0, 100, 30, 0, -40}, {2, 101, 120, 0, 50}};
        const Loss loss = lossOf(hits, {"booklet.seeds_per_middle=1"});
        expect(loss, "booklet.seeds_per_middle", 1, 2);
        QVERIFY(std::abs(loss.weight.value_or(0) + 1.75) < 1e-3);
        QCOMPARE(loss.rivals.size(), 1U);
        QCOMPARE(idsOf(loss.rivals[0].hits), (test::Integers{100, 2, 101}));
        QCOMPARE(std::string(lossOf(hits, {}).reason), "found");
    }

    void rowsAndSharedHits() {
        expect(lossOf(m_line, {"booklet.first_row=1"}), "booklet.first_row", 1, 0);
        expect(lossOf(m_chain, {"booklet.last_row=1"}, m_links), "booklet.last_row", 1, 2);
        QVERIFY(storyOf(m_line, {}, true).loss.value_or(Loss()).reason == "shared_hits");
        QVERIFY(storyOf(m_chain, m_links, true).loss.value_or(Loss()).reason == "shared_hits");
    }

    void missingHits() {
        QVERIFY(lossOf({m_line[0], m_line[1]}, {}).reason == "too_few_hits");
        QVERIFY(lossOf({m_line[0], m_line[1], {2, 3, 70, 0, 250}}, {}).reason == "too_few_hits");
        QVERIFY(lossOf({m_chain.begin() + 1, m_chain.end()}, {}, m_links).reason == "too_few_hits");
        QVERIFY(lossOf(m_chain, {"input.where=x != 120"}, m_links).reason == "input.where");
        const ParticleStory story = storyOf(m_line, test::studyWith({"input.where=z < 200"}));
        QVERIFY(story.loss && story.loss->reason == "input.where" && !story.loss->value);
        QVERIFY(story.hits[1].row && !story.hits[2].row);
    }

    /// Hit 4 is hit 3's twin in an overlapping module, and hit 5 lies in a further layer.
    void aFilterThatTakesALayer() {
        const HitList twins = with(m_line, {{2, 4, 122, 0, 254}});
        const std::string_view noSecond = "input.where=x != 70";
        QCOMPARE(std::string(lossOf(twins, {noSecond}).reason), "input.where");
        QCOMPARE(std::string(lossOf(with(twins, {{3, 5, 260, 0, 530}}), {noSecond}).reason), "input.where");
        // It had only two layers to begin with.
        QCOMPARE(
            std::string(lossOf({twins[0], twins[2], twins[3], {2, 5, 124, 0, 258}}, {"input.where=x != 124"}).reason),
            "booklet.delta_r_min");
    }

    /// Hits 3, 5 and 6 get furthest, but a lower Δr is no remedy for the gap from hit 1 to hit 3.
    void aFilterThatOpensAGap() {
        const HitList hits = with(m_line, {{3, 5, 170, 0, 350}, {3, 6, 172, 0, 354}});
        const Loss loss = lossOf(hits, {"input.where=x != 70", "booklet.delta_r_max=70"});
        expect(loss, "booklet.delta_r_max", 70, 90);
        QCOMPARE(idsOf(loss.attempt), (test::Integers{1, 3, 5}));
        VERIFY_CONTAINS(toText(loss), "The hit filter left out 1 of its hits");
    }

    /// A kink of 2 mm in 50, in either plane, is 0.04 / (0.0026949 / 0.5) widths at the least pT.
    void withoutAField() {
        const Study straight = test::triplets::withExactHits(test::studyWith({"booklet.field=0"}));
        const HitList::value_type inner{0, 1, 30, 0, 0}, middle{1, 2, 70, 0, 0};
        expect(lossOf({inner, middle, {2, 3, 120, 0, 2}}, {}, straight), "booklet.sigma_scattering", 5, 7.4214);
        const HitList bent{inner, middle, {2, 3, 119.96, 2, 0}};
        expect(lossOf(bent, {}, straight), "booklet.sigma_scattering", 5, 7.4214);
        expect(lossOf({{0, 1, 30, 3.5, 0}, {1, 2, 70, 3.5, 0}, {2, 3, 120, 3.5, 0}}, {}, straight),
               "booklet.impact_max", 3, 3.5);

        auto values = measureTrueValues(test::Searched(eventOf(bent), straight).batch(), 10).ofCut;
        QVERIFY(std::abs(values[&settings::sigmaScattering].at(0) - 7.4214) < 1e-3);
        const float pt = values[&settings::minPt].at(0);
        QVERIFY(std::abs(pt - 0.5 * 5 / 7.4214) < 1e-4);
        QCOMPARE(std::string(lossOf(bent, {}, Study(straight).set(settings::minPt, 0.999 * pt)).reason), "found");
    }

    void eachCutOnLinks() {
        HitList hits = m_chain;
        hits[4].y = 1;
        expect(lossOf(hits, {"booklet.link_phi=0.005"}, m_links), "booklet.link_phi", 0.005, std::atan(1 / 140.0));
        expect(lossOf(hits, {}, m_links), "booklet.link_kink", 0.02, 2 * std::sin(std::atan(0.1) / 2));
        hits[4].z = 30;
        expect(lossOf(hits, {}, m_links), "booklet.link_reach", 25, 30);
    }

    void aStraighterPairTakesTheLink() {
        HitList hits = with(m_chain, {{4, 100, 130, 0, 0}});
        hits[3].z = 0.05;
        const Loss loss = lossOf(hits, {}, m_links);
        QVERIFY(loss.reason == "link_lost" && loss.chooser && loss.preferred);
        QCOMPARE(loss.chooser.value_or(TrackHit()).id, 3U);
        QCOMPARE(loss.preferred.value_or(TrackHit()).id, 100U);
    }

    /// The noise hit in row 1 is straighter than the particle's, and has a pair of its own.
    void aChainStartsAtAForeignHit() {
        HitList hits = with(m_chain, {{0, 100, 90, 0, 0}, {1, 101, 100, 0, 0}});
        hits[0].z = 0.15;
        const Loss loss = lossOf(hits, {}, m_links);
        QCOMPARE(std::string(loss.reason), "foreign_start");
        QCOMPARE(loss.chooser.value_or(TrackHit()).id, 2U);
        QCOMPARE(loss.preferred.value_or(TrackHit()).id, 101U);
    }

    /// From (r, z) = (70, 150), lines to vertices at ±250 have cot θ from −10/7 to 40/7.
    void windows() {
        const ParticleStory story = storyOf(m_line, test::studyWith({"booklet.top_delta_r_max=35"}));
        QCOMPARE(story.windows.size(), 2U);
        QVERIFY(story.windows[1].isTop && story.windows[1].hitId == 2);
        QCOMPARE(story.windows[0].slices.back().r, 50.0F);
        const WindowSlice far = story.windows[1].slices.back();
        QCOMPARE(far.r, 105.0F);
        QVERIFY(std::abs(far.zLow - 100) < 0.05 && std::abs(far.zHigh - 350) < 0.05);
        const auto turn = [](double r) { return std::asin(r / 1667.82) - std::asin(3 / r); };
        QVERIFY(std::abs(far.phiHigh - (turn(105) - turn(70))) < 1e-6 && far.phiLow == -far.phiHigh);
    }

    void trueValuesPassEveryOtherCut() {
        const auto valuesWith = [&](Edits edits) {
            return measureTrueValues(test::Searched(eventOf(m_line), test::studyWith(edits)).batch(), 10).ofCut;
        };
        auto values = valuesWith({});
        QCOMPARE(values[&settings::deltaRMin], std::vector{40.0F});
        QCOMPARE(values[&settings::deltaRMax], std::vector{50.0F});
        QCOMPARE(values[&settings::vertexZMax], std::vector{10.0F});
        values = valuesWith({"booklet.cot_theta_max=1"});
        QCOMPARE(values.size(), 1U);
        QCOMPARE(values[&settings::cotThetaMax], std::vector{2.0F});
        QVERIFY(valuesWith({"booklet.cot_theta_max=1", "booklet.middle_r_max=60"}).empty());
        values = measureTrueValues(test::Searched(eventOf(m_chain), m_links).batch(), 10).ofCut;
        QCOMPARE(values[&settings::linkKink], std::vector(3, 0.0F));
    }
};

SEEDBED_TEST(ReasonsTest)
#include "reasons_test.moc"
