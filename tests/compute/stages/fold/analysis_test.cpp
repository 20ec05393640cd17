// Bins, weights and formulas, on tables whose answers are known.
#include "compute/base/core/repeatable.h"
#include "compute/stages/fold/histograms.h"
#include "tests/compute/stages/fold/folding.h"

#include <cmath>

using namespace seedbed;

class FoldAnalysisTest : public QObject {
    Q_OBJECT

    static std::vector<float> gaussians(std::size_t count, double mean, double sigma) {
        repeatable::Random random{count};
        std::vector<float> values(count);
        std::ranges::generate(values, [&] { return static_cast<float>(mean + sigma * random.gaussian()); });
        return values;
    }

    static std::vector<double> edgesFor(const Column& values, const std::string& key) {
        return test::foldEverywhere(test::foldStudy({key}), {{"v", values}}).plan.keys[0].binning->edges;
    }

    static double halfBar(const FoldResult& fold, std::size_t value) {
        const Interval bar = fold.errorBar(value, 0).value();
        return (bar.high - bar.low) / 2;
    }

private slots:
    void listedAndLogarithmicBinsHoldTheirLowEdge() {
        const Table table{{"v", std::vector<float>{0, 0.1F, 0.99F, 1, 10, 100, NAN}}};
        for (const char* key : {"log_bin(v, 3, 0.1, 100)", "bin(v, [0.1, 1, 10, 100])"}) {
            const FoldResult fold = test::foldEverywhere(test::foldStudy({key}), table);
            QCOMPARE(test::cellsOf(fold, fold.plan.keys[0].lowName()), "-inf|0.1|1|10|100|");
            QCOMPARE(test::cellsOf(fold, "count()"), "1|2|1|1|1|1");
            const Histogram histogram = histogramsOf(fold).front();
            QCOMPARE(std::get<HistogramAxis::Edges>(histogram.axes[0].bins), (std::vector{0.1, 1.0, 10.0, 100.0}));
            QCOMPARE(histogram.values, (std::vector<double>{1, 2, 1, 1, 1}));
        }
    }

    void automaticBinsAreRoundAndIgnoreAnOutlier() {
        using Edges = std::vector<double>;
        std::vector<float> values(200);
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = static_cast<float>(i) - 49.5F;
        values.back() = 1e6;
        QCOMPARE(edgesFor(values, "bin(v, 5)"), (Edges{-50, 0, 50, 100, 150}));
        QCOMPARE(edgesFor(std::vector<float>{0, 2, 700}, "log_bin(v, 3)"), (Edges{1, 10, 100, 1000}));
        QCOMPARE(edgesFor(std::vector<std::int32_t>{-1, 2}, "bin(v)"), (Edges{-1, 0, 1, 2, 3}));
        QCOMPARE(edgesFor(std::vector<double>{0.3, 0.3}, "bin(v)"), (Edges{0.3, 0.3001}));
        QCOMPARE(edgesFor(std::vector<float>{NAN, INFINITY}, "bin(v, 2)"), (Edges{0, 5, 10}));
    }

    void automaticBinsFoldAsTheSameListedOnesInAnyBatches() {
        std::vector<float> values = gaussians(3000, 0.02, 0.01);
        std::ranges::sort(values); // so that the batches' ranges differ
        values.insert(values.end(), {NAN, -INFINITY, 1e20F, 0, 0.02F, 0.03F});
        const Table table{{"v", values}, {"w", gaussians(values.size(), 1, 3)}};
        const test::Texts statistics{"count()", "std(w)", "max(w)", "median(w)"};
        for (const std::string function : {"bin", "log_bin"}) {
            const Study study = test::foldStudy({"w > 0", function + "(v)"}, statistics);
            const FoldResult whole = test::foldEverywhere(study, table);
            Host host;
            COMPARE_TABLES(test::foldOn(host, study, table, 700).table, whole.table);
            std::string list;
            for (const double edge : whole.plan.keys[1].binning->edges)
                list += Column(std::vector{edge}).toText(0) + ",";
            const FoldResult listed =
                test::foldOn(host, test::foldStudy({"w > 0", "bin(v, [" + list + "])"}, statistics), table);
            QVERIFY(whole.groupCount() > 40);
            QVERIFY(whole.aggregates->groups == listed.aggregates->groups);
            for (const std::string& name : statistics)
                QCOMPARE(test::cellsOf(whole, name), test::cellsOf(listed, name));
        }
    }

    void theCoreWidthOfAGaussianIsItsSigmaDespiteTails() {
        std::vector<float> values = gaussians(20'000, 5, 2);
        values.insert(values.end(), 10, 1e6F);
        const FoldResult fold = test::foldEverywhere(
            test::foldStudy({}, {"core_width(v)", "median(v)", "-10 * median(v)"}), {{"v", values}});
        // The large-sample errors of the two, for a Gaussian.
        const double ofWidth = 0.962 * 2 / std::sqrt(20'000), ofMedian = 1.253 * 2 / std::sqrt(20'000);
        QVERIFY(std::abs(fold.table["core_width(v)"].number(0) - 2) < 3 * ofWidth);
        QVERIFY(std::abs(halfBar(fold, 0) / ofWidth - 1) < 0.25);
        QVERIFY(std::abs(halfBar(fold, 1) / ofMedian - 1) < 0.25);
        QCOMPARE(halfBar(fold, 2), 10 * halfBar(fold, 1));
    }

    void equalWeightsChangeNeitherAMeanNorItsError() {
        const Table table{{"v", std::vector<float>{1, 2, NAN, 6}}};
        Study study = test::foldStudy({}, {"mean(v)", "std(v)", "count()", "sum(v)", "mean(v != 0)"});
        const FoldResult plain = test::foldEverywhere(study, table);
        const FoldResult weighted = test::foldEverywhere(
            study.set(settings::foldWeight, std::string("2")).set(settings::foldRunning, true), table);
        QCOMPARE(weighted.table["mean(v)"].number(0), 3.0);
        QCOMPARE(weighted.table["mean(v).error"].number(0), halfBar(plain, 0));
        QCOMPARE(weighted.table["std(v)"].number(0), plain.table["std(v)"].number(0));
        QCOMPARE(test::cellsOf(weighted, "running_count()") + " ± " + test::cellsOf(weighted, "count().error"),
                 "8 ± 4");
        QCOMPARE(halfBar(weighted, 3), 2 * std::sqrt(41.0));
        QCOMPARE(weighted.errorBar(4, 0), plain.errorBar(4, 0));
        QCOMPARE(test::cellsOf(test::foldEverywhere(study, table.slice(0, 0)), "count().error"), "0");
    }

    void formulasJoinStatistics() {
        const Table table{{"k", std::vector<std::uint32_t>{0, 0, 1}}, {"v", std::vector<float>{1, 4, NAN}}};
        const test::Texts values{"sum(v) / count()", "max(max(v) - min(v), 2) ** 2", "count() > 1"};
        const FoldResult fold = test::foldEverywhere(test::foldStudy({"k"}, values), table);
        QCOMPARE(test::cellsOf(fold, values[0]), "2.5|0");
        QCOMPARE(test::cellsOf(fold, values[1]), "9|");
        QCOMPARE(test::cellsOf(fold, values[2]), "1|0");
        QCOMPARE(fold.skipped(0), 1U);
        QVERIFY(!fold.errorBar(0, 0));
    }
};

SEEDBED_TEST(FoldAnalysisTest)
#include "analysis_test.moc"
