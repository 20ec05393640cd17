#include "compute/analysis/sweep/regions_stage.h"
#include "compute/analysis/sweep/sweep.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/truth/settings.h"
#include "compute/stages/truth/truth_metrics.h"
#include "tests/support/test.h"

#include <set>

using namespace seedbed;

class PlanTest : public QObject {
    Q_OBJECT

    static std::string valuesOf(const char* key, const char* text) {
        std::string listed;
        for (const Value& value : parseAxis(key, text).values)
            listed += (listed.empty() ? "" : " | ") + toText(value);
        return listed;
    }

    static std::string refusal(const char* key, const char* text) {
        return test::errorOf([&] { planCombinations(std::array{parseAxis(key, text)}); });
    }

    static SweepPoint pointWith(std::uint64_t found, std::uint64_t fakes, std::uint64_t duplicates = 0) {
        const TruthCounts truth{
            .targets = 100, .found = found, .seeded = found, .trueSeeds = found + duplicates, .fakeSeeds = fakes};
        return {.swept = {.score = Score{.metrics = {{stages::truth}, byName(truth)}}}};
    }

private slots:
    void readsListsAndRanges() {
        QCOMPARE(valuesOf("booklet.min_pt", "0.1:0.5:5"), "0.1 | 0.2 | 0.3 | 0.4 | 0.5");
        QCOMPARE(valuesOf("booklet.field", "0.2:-0.1:4"), "0.2 | 0.1 | 0 | -0.1");
        QCOMPARE(valuesOf("booklet.support_curvature", "1e-6:1e-4:3:log"), "1e-06 | 1e-05 | 0.0001");
        QCOMPARE(valuesOf("grid.bins", "8:64:4:log"), "8 | 16 | 32 | 64");
        QCOMPARE(valuesOf("grid.bins", "1:3:7"), "1 | 2 | 3");
        QCOMPARE(valuesOf("booklet.delta_z_max", "100, inf"), "100 | inf");
        QCOMPARE(valuesOf("grid.z_min", "auto,-5"), "auto | -5");
        QCOMPARE(valuesOf("booklet.method", "links,triplets"), "links | triplets");
        QCOMPARE(valuesOf("input.where", "min(z, 3) > 0, r < 9"), "min(z, 3) > 0 | r < 9");
        QCOMPARE(valuesOf("input.paths", "example:tpc"), "[\"example:tpc\"]");
        QCOMPARE(valuesOf("misalign.shift", "[0,0,0], [1,2,0]"), "[0, 0, 0] | [1, 2, 0]");
        QCOMPARE(valuesOf("misalign.shift", "[0,0,1]:[1,2,1]:3"), "[0, 0, 1] | [0.5, 1, 1] | [1, 2, 1]");
    }

    void saysWhatIsWrong() {
        VERIFY_CONTAINS(refusal("booklet.minpt", "1,2"), "Did you mean booklet.min_pt?");
        VERIFY_CONTAINS(refusal("tracks.passes.1.minpt", "1,2"), "Did you mean min_pt?");
        VERIFY_CONTAINS(refusal("tracks.passes.1.banana", "1,2"), "Its cells are ");
        VERIFY_CONTAINS(refusal("grid.bins", "8,many"), "grid.bins cannot be 'many'");
        VERIFY_CONTAINS(refusal("grid.bins", ""), "has no values");
        VERIFY_CONTAINS(refusal("grid.bins", "1:8"), "has no count");
        VERIFY_CONTAINS(refusal("grid.bins", "1:8:0"), "a count from 2");
        VERIFY_CONTAINS(refusal("grid.bins", "1:8:4x"), "cannot be varied in '4x' steps");
        VERIFY_CONTAINS(refusal("grid.bins", "1:8:1000000"), "cannot be varied in '1000000' steps");
        VERIFY_CONTAINS(refusal("booklet.vertex_z_min", "-inf:0:3"), "two finite ends");
        VERIFY_CONTAINS(refusal("grid.z_min", "auto:auto:3"), "two finite ends");
        VERIFY_CONTAINS(test::errorOf([] { planCombinations({}); }), "Nothing is varied");
        VERIFY_CONTAINS(refusal("grid.bins", "1:8:2:3"), "cannot be varied over");
        VERIFY_CONTAINS(refusal("booklet.r_max", "1:inf:3"), "two finite ends");
        VERIFY_CONTAINS(refusal("grid.z_min", "auto:5:3"), "two finite ends");
        VERIFY_CONTAINS(refusal("booklet.impact_max", "0:9:3:log"), "one side of 0");
        VERIFY_CONTAINS(refusal("booklet.method", "links,chains"), "one of");
        VERIFY_CONTAINS(refusal("misalign.shift", "0.1,0.2"), "misalign.shift cannot be '[0.1]'");
        VERIFY_CONTAINS(refusal("fold.running", "true,false"), "changes no seeds");
        const SweepAxis wide = parseAxis("grid.bins", "1:1000:1000");
        VERIFY_CONTAINS(test::errorOf([&] { planCombinations(std::array{wide, wide}); }), "varied twice");
        VERIFY_CONTAINS(
            test::errorOf([&] { planCombinations(std::array{wide, parseAxis("grid.phi_bins", "1:999:999")}); }),
            "999000 points");
    }

    void theEarliestStageChangesLeast() {
        const SweepPlan plan = planCombinations(std::array{
            parseAxis("truth.min_pt", "1,2"), parseAxis("grid.bins", "9,10"), parseAxis("booklet.min_pt", "3,4")});
        QCOMPARE(plan.describe(1), "truth.min_pt = 1, grid.bins = 9, booklet.min_pt = 4");
        QCOMPARE(plan.runOrder(), (std::vector<std::size_t>{0, 4, 1, 5, 2, 6, 3, 7}));
    }

    void randomPointsFollowTheirSeedAndFillTheirSpans() {
        const std::array axes{parseAxis("booklet.min_pt", "0.5:1.5"), parseAxis("booklet.seeds_per_middle", "1:3")};
        const SweepPlan plan = planRandom(axes, 900, 7);
        QCOMPARE(plan.points.size(), 900U);
        QVERIFY(plan.points == planRandom(axes, 900, 7).points);
        QVERIFY(plan.points != planRandom(axes, 900, 8).points);
        std::map<std::int64_t, int> counts;
        std::set<double> cuts;
        for (const std::vector<Value>& point : plan.points) {
            cuts.insert(std::get<double>(point[0]));
            ++counts[std::get<std::int64_t>(point[1])];
        }
        QVERIFY(*cuts.begin() >= 0.5 && *cuts.begin() < 0.52 && *cuts.rbegin() > 1.48 && *cuts.rbegin() <= 1.5);
        QCOMPARE(counts.size(), 3U);
        for (const std::int64_t value : {1, 2, 3})
            QVERIFY(counts[value] > 250);
    }

    void drawsNoPointTwice() {
        const SweepPlan plan = planRandom(std::array{parseAxis("grid.bins", "4,8,16")}, 10, 1);
        QCOMPARE(plan.points.size(), 3U);
        VERIFY_CONTAINS(plan.warnings.at(0), "only 3 different points");
    }

    void marksThePointsThatNoneBeats() {
        Sweep sweep{.points = {pointWith(90, 50), pointWith(90, 60), pointWith(80, 50), pointWith(80, 10),
                               pointWith(95, 70), pointWith(80, 10), pointWith(70, 20), SweepPoint()}};
        markBest(sweep);
        QCOMPARE(sweep.bestPoints(), (std::vector<std::size_t>{0, 3, 4, 5}));
    }

    void duplicatesMakeNoPointBest() {
        // The second has twice the fakes of the first, and yet the lower fake rate.
        Sweep sweep{
            .points = {pointWith(90, 50), pointWith(92, 100, 900), pointWith(90, 51, 900), pointWith(90, 50, 900)}};
        markBest(sweep);
        QCOMPARE(sweep.bestPoints(), (std::vector<std::size_t>{0, 1}));
    }

    void noPointThatTheStartBeatsIsBest() {
        Sweep sweep{.base = pointWith(90, 50),
                    .points = {pointWith(89, 50), pointWith(90, 50), pointWith(80, 10), pointWith(0, 0)}};
        markBest(sweep);
        QCOMPARE(sweep.bestPoints(), (std::vector<std::size_t>{1, 2}));
        sweep.base = pointWith(95, 5);
        markBest(sweep);
        QVERIFY(sweep.bestPoints().empty());
    }

    void regionsLiftTheCutOnTheirOwnAxisOnly() {
        const Table particles{{"pt", std::vector<float>{2, 2, 0.7F, 0.7F, INFINITY, 5, 2, 0.7F}},
                              {"eta", std::vector<float>{-1.5F, 3, 0, 3, 0.2F, 0, 0, 0}},
                              {"charge", std::vector<float>(8, 1)},
                              {"vr", std::vector<float>{0, 0, 0, 0, 0, 0, 9, 9}},
                              {"layers", std::vector<std::uint32_t>{4, 4, 4, 4, 4, 2, 4, 4}},
                              {"found", Column::flags({1, 0, 1, 1, 0, 1, 1, 0})}};
        const Metrics measured({stages::regions},
                               countRegions(particles, {.minPt = 1, .maxEta = 2.5, .maxVertexR = 2, .minLayers = 3}));
        std::vector<Rate> rates;
        std::ranges::transform(measured.all(), std::back_inserter(rates), &Measurement::counts);
        QVERIFY(rates == (std::vector<Rate>{{0, 1}, {1, 1}, {0, 1}, {0, 0}, {1, 1}, {1, 1}, {0, 1}, {1, 1}}));
    }
};

SEEDBED_TEST(PlanTest)
#include "plan_test.moc"
