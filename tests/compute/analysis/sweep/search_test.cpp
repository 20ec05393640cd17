#include "compute/analysis/sweep/varied.h"
#include "compute/analysis/tune/held_out.h"
#include "compute/analysis/tune/search.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/tracks/passes.h"
#include "tests/support/test.h"

using namespace seedbed;

class SearchTest : public QObject {
    Q_OBJECT

    static Fields fieldsWith(double seeds, double efficiency) { return {{"seeds", seeds}, {"efficiency", efficiency}}; }

    static HeldOutRun runFinding(std::size_t first, std::size_t end) {
        HeldOutRun run{
            {Score()}, {{"targets", 1000}, {"efficiency", (end - first) / 1000.0}}, std::vector(1000, false)};
        std::fill(run.found.begin() + first, run.found.begin() + end, true);
        return run;
    }

private slots:
    // The least x y z with 1/x + 2/y + 4/z = 3 is at (1, 2, 4).
    void itFindsAnOptimumOnTheLimitOfARequirement() {
        const Judge judge({"seeds", false, {"efficiency >= -3"}}, products::seeds);
        const Space space = planSpace({}, products::seeds,
                                      {{"booklet.impact_max", "0.1:30"},
                                       {"booklet.sigma_scattering", "0.1:30"},
                                       {"booklet.delta_r_min", "0.1:30"}});
        Search search(space, judge, 1, infinity);
        Standing best;
        for (int trial = 0; trial < 150; ++trial) {
            const Point point = search.propose().value();
            const double x = std::get<double>(point[0]), y = std::get<double>(point[1]), z = std::get<double>(point[2]);
            const Standing standing = judge.judge(fieldsWith(x * y * z, -1 / x - 2 / y - 4 / z), {});
            search.learn({standing});
            best = judge.prefers(standing, best) ? standing : best;
        }
        QVERIFY(best.meets());
        QVERIFY2(best.objective >= 8 && best.objective < 8.2, qPrintable(QString::number(best.objective)));
    }

    void onlyItsOwnRangesWiden() {
        const Judge judge({"seeds"}, products::seeds);
        const Space space = planSpace({}, products::seeds, {{"booklet.impact_max", ""}, {"booklet.min_pt", "0.2:1"}});
        Search search(space, judge, 1, infinity);
        Point most{0.0, 0.0};
        for (int trial = 0; trial < 60; ++trial) {
            const Point point = search.propose().value();
            const double impact = std::get<double>(point[0]), pt = std::get<double>(point[1]);
            search.learn({judge.judge(fieldsWith(impact * pt, 0), {})});
            most = {std::max(std::get<double>(most[0]), impact), std::max(std::get<double>(most[1]), pt)};
        }
        QVERIFY(std::get<double>(most[0]) > 10 * space.dimensions[0].range.high);
        QCOMPARE(std::get<double>(most[1]), 1.0);
    }

    void requirementsAreTakenApartIntoComparisons() {
        const Judge judge({"seeds", false, {"0.9 <= efficiency < 0.95 and seeds <= start_seeds / 2"}}, products::seeds);
        const Standing standing = judge.judge(fieldsWith(70, 0.95), fieldsWith(100, 0));
        QCOMPARE(judge.conditionText(0), "efficiency >= 0.9");
        QCOMPARE(standing.conditions.size(), 3U);
        QVERIFY(standing.conditions[0].met && !standing.conditions[1].met);
        QCOMPARE(standing.conditions[2].shortfall, 20.0);
        QCOMPARE(Judge({"timings_ms.booklet + 1"}, products::seeds).judge({{"timings_ms.booklet", 2}}, {}).cost, -3.0);
    }

    void aGainIsHeldAgainstTheTargetsThatChangedSides() {
        const Judge judge({"efficiency"}, products::seeds);
        const HeldOutCheck sure = checkGain(judge, runFinding(0, 900), runFinding(0, 909), 1);
        QVERIFY(std::abs(sure.gain - 0.009) < 1e-12 && std::abs(sure.error - 0.003) < 1e-12);
        QCOMPARE(sure.verdict(), "real");
        QCOMPARE(checkGain(judge, runFinding(0, 900), runFinding(20, 929), 1).verdict(), "noise");
        QCOMPARE(checkGain(judge, runFinding(0, 909), runFinding(0, 900), 1).verdict(), "loss");
    }

    void aCellOfAPassVariesAsANumberOrAFactor() {
        Study study;
        setVaried(study, "tracks.passes.2.min_pt.factor", 3.0);
        setVaried(study, "tracks.passes.1.min_pt", 0.75);
        QVERIFY(planPasses(study)[1].study.value("booklet.min_pt") == Value(1.5));
        QVERIFY(variedValue(study, "tracks.passes.2.min_pt") == Value(1.5));
        QVERIFY(variedValue(study, "tracks.passes.1.min_pt.factor") == Value(1.5));
        for (const char* key :
             {"tracks.passes.0.min_pt", "tracks.passes.9.min_pt", "tracks.passes.1.pt", "tracks.passes.factor"})
            QVERIFY_THROWS_EXCEPTION(InputError, setVaried(study, key, 1.0));
    }
};

SEEDBED_TEST(SearchTest)
#include "search_test.moc"
