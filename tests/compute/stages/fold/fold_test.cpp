#include "tests/compute/stages/fold/folding.h"

#include <cmath>
#include <random>

using namespace seedbed;
using test::cellsOf, test::foldEverywhere, test::foldStudy;

class FoldTest : public QObject {
    Q_OBJECT

    static Table fewHits() {
        return {{"layer", std::vector<std::uint32_t>{2, 0, 2, 2, 0, 7}},
                {"z", std::vector<float>{1, -4, 2, 6, 10, 0.5}},
                {"kind", Column::text(test::Texts{"strip", "pixel", "pixel", "strip", "pixel", "pixel"})}};
    }

    static Table randomHits(std::mt19937_64& random, std::size_t count) {
        std::normal_distribution<float> normal(0, 300);
        const auto column = [&](const auto& make) {
            std::vector<decltype(make())> values(count);
            std::ranges::generate(values, make);
            return Column(std::move(values));
        };
        const auto position = [&] { return normal(random); };
        return {{"x", column(position)},
                {"y", column(position)},
                {"z", column(position)},
                {"pt", column([&] { return random() % 9 == 0 ? NAN : std::exp(normal(random) / 100); })},
                {"layer", column([&] { return static_cast<std::uint32_t>(random() % 48); })},
                {"charge", column([&] { return static_cast<std::int32_t>(random() % 3) - 1; })},
                {"id", column([&] { return random() % 500 << 52; })}};
    }

private slots:
    void givesKeysStartsAndValues() {
        const FoldResult result = foldEverywhere(
            foldStudy({"layer"}, {"count()", " sum(z) ", "min(z)", "max( z )", "mean(z)", "quantile(round(z), 0.5)"}),
            fewHits());
        test::Texts names;
        for (const Field& field : result.table.schema())
            names.push_back(field.name);
        QCOMPARE(names, (test::Texts{"layer", "start", "count()", "sum(z)", "min(z)", "max( z )", "mean(z)",
                                     "quantile(round(z), 0.5)"}));
        QCOMPARE(cellsOf(result, "layer"), "0|2|7");
        QCOMPARE(cellsOf(result, "start"), "0|2|5");
        QCOMPARE(cellsOf(result, "count()"), "2|3|1");
        QCOMPARE(cellsOf(result, "sum(z)"), "6|9|0.5");
        QCOMPARE(cellsOf(result, "min(z)"), "-4|1|0.5");
        QCOMPARE(cellsOf(result, "max( z )"), "10|6|0.5");
        QCOMPARE(cellsOf(result, "mean(z)"), "3|3|0.5");
        QCOMPARE(cellsOf(result, "quantile(round(z), 0.5)"), "-4|2|0");
        QVERIFY(result.warnings().empty());
    }

    void groupsByTextAndYesOrNo() {
        const FoldResult result = foldEverywhere(foldStudy({"kind", "z > 1"}, {"count()"}, "layer < 7"), fewHits());
        QCOMPARE(cellsOf(result, "kind"), "pixel|pixel|strip|strip");
        QCOMPARE(cellsOf(result, "z > 1"), "0|1|0|1");
        QCOMPARE(cellsOf(result, "count()"), "1|2|1|1");
        QCOMPARE(result.rowCount(), 5U);
    }

    void keepsLargeIdsApart() {
        const Table table{{"id", std::vector<std::uint64_t>{900719925490876417, 900719925490876416}}};
        QCOMPARE(cellsOf(foldEverywhere(foldStudy({"id"}), table), "id"), "900719925490876416|900719925490876417");
    }

    void sumsRealsExactly() {
        const Table table{{"v", std::vector<float>{16777216, 1, 1, 1, 1}}};
        QCOMPARE(cellsOf(foldEverywhere(foldStudy({}, {"sum(v)"}), table), "sum(v)"), "16777220");
    }

    void skipsAndCountsNaN() {
        const Table table{{"k", std::vector<std::uint32_t>{0, 0, 0, 1}}, {"v", std::vector<float>{1, NAN, 3, NAN}}};
        const FoldResult result = foldEverywhere(
            foldStudy({"k"}, {"mean(v)", "count()", "sum(v)", "min(v)", "quantile(floor(v), 1)"}), table);
        QCOMPARE(cellsOf(result, "mean(v)"), "2|");
        QCOMPARE(cellsOf(result, "count()"), "3|1");
        QCOMPARE(cellsOf(result, "sum(v)"), "4|0");
        QCOMPARE(cellsOf(result, "min(v)"), "1|");
        QCOMPARE(cellsOf(result, "quantile(floor(v), 1)"), "3|");
        QCOMPARE(result.skipped(0), 2U);
        QCOMPARE(result.skipped(1), 0U);
        QCOMPARE(result.warnings().front(), "mean(v) skipped 2 NaN or missing values.");
        QVERIFY(!result.errorBar(0, 1));
    }

    void binsHalfOpenWithBelowAboveAndNaN() {
        const std::string key = "bin(z, 4, -100, 100)";
        const Table table{{"z", std::vector<float>{NAN, -100.5, -100, 99.9, 100, 1e30, -INFINITY}}};
        const FoldResult result = foldEverywhere(foldStudy({key}), table);
        QCOMPARE(cellsOf(result, key), "-1|0|3|4|");
        QCOMPARE(cellsOf(result, key + ".low"), "-inf|-100|50|100|");
        QCOMPARE(cellsOf(result, key + ".high"), "-100|-50|100|inf|");
        QCOMPARE(cellsOf(result, "count()"), "2|1|1|2|1");
        QCOMPARE(result.warnings(), test::Texts{key + " is NaN or missing in 1 row, grouped under an empty key."});
    }

    void putsAValueOnAnEdgeInTheBinAbove() {
        std::vector<float> z(100);
        std::ranges::generate(z, [next = 0]() mutable { return static_cast<float>(2 * next++); });
        const FoldResult result = foldEverywhere(foldStudy({"bin(z, 100, 0, 200)"}), {{"z", z}});
        QCOMPARE(result.aggregates->groups.counts, std::vector<std::uint64_t>(100, 1));
        QCOMPARE(result.table["bin(z, 100, 0, 200)"].number(99), 99.0);
    }

    void runsTotalsExactly() {
        const Table table{{"k", std::vector<std::int32_t>{0, 1, 1, 2}},
                          {"v", std::vector<float>{0x1p80, 1, 2, -0x1p80}}};
        const FoldResult result =
            foldEverywhere(foldStudy({"k"}, {"count()", "sum(v)", "max(v)"}).set(settings::foldRunning, true), table);
        QCOMPARE(cellsOf(result, "running_count()"), "1|3|4");
        QCOMPARE(result.table["running_sum(v)"].toText(2), "3");
        QVERIFY(!result.table.find("running_max(v)"));
    }

    void refusesASumPast64Bits() {
        const Table table{{"k", std::vector<std::uint32_t>{0, 1}}, {"id", std::vector<std::uint64_t>(2, 1ULL << 63)}};
        const Study running = foldStudy({"k"}, {"sum(id)"}).set(settings::foldRunning, true);
        VERIFY_CONTAINS(test::errorOf([&] { foldEverywhere(foldStudy({}, {"sum(id)"}), table); }), "sum(id) overflows");
        VERIFY_CONTAINS(test::errorOf([&] { foldEverywhere(running, table); }), "running_sum(id) overflows");
        QCOMPARE(foldEverywhere(foldStudy({}, {"sum(id * 1.0)"}), table).table["sum(id * 1.0)"].number(0), 0x1p64);
    }

    void foldsNoRows() {
        const test::Texts values{"count()", "sum(z)", "sum(layer)", "min(layer)", "std(z)", "quantile(layer, 0.5)"};
        for (const Table& table : {fewHits(), fewHits().slice(0, 0)}) {
            const FoldResult whole = foldEverywhere(foldStudy({}, values, "z > 99"), table);
            std::string row;
            for (const std::string& value : values)
                row += cellsOf(whole, value) + ",";
            QCOMPARE(row, "0,0,0,,,,");
            const FoldResult keyed = foldEverywhere(foldStudy({"kind", "bin(z, 2, 0, 1)"}, values, "z > 99"), table);
            QCOMPARE(keyed.groupCount(), 0U);
            QCOMPARE(keyed.table.columns().size(), 11U);
        }
    }

    void givesErrorBars() {
        const Table table{{"v", std::vector<float>{1, 1, 3, 3}}};
        const FoldResult result = foldEverywhere(foldStudy({}, {"count()", "mean(v)", "mean(v > 0)", "sum(v)"}), table);
        QVERIFY(result.errorBar(0, 0) == (Interval{2, 6}));
        QCOMPARE(result.errorBar(1, 0).value_or(Interval()).high, 2 + std::sqrt(1 / 3.0));
        QVERIFY(result.errorBar(2, 0) == clopperPearson(4, 4));
        QVERIFY(!result.errorBar(3, 0));
    }

    void listsTheRowsOfAGroup() {
        Host host;
        const FoldResult result = test::foldOn(host, foldStudy({"bin(z, 2, 0, 10)"}, {"count()"}, "z != 2"), fewHits());
        const auto keys = result.aggregates->groups.keysOf(1);
        const std::vector<std::uint32_t> expected{0, 5};
        QCOMPARE(rowsOfGroup(host, result.plan, fewHits(), keys), expected);
        SKIP_WITHOUT_DEVICE();
        Stream stream(*test::device());
        QCOMPARE(stream.download(rowsOfGroup(stream, result.plan, upload(stream, fewHits()), keys)), expected);
    }

    void givesTheSameBytesForAnyBatching() {
        SKIP_WITHOUT_DEVICE();
        test::Texts keys{"layer", "charge", "id", "z > 0", "floor(pt)", "bin(eta, 30, -2, 2)", "bin(pt, 7, 0, 3)"};
        test::Texts values{
            "count()", "sum(pt)", "sum(charge)", "mean(r)",     "mean(pt > 1)",         "std(z / x)",
            "std(id)", "min(id)", "max(phi)",    "min(charge)", "quantile(layer, 0.9)", "sum(1 / charge)"};
        const test::Texts filters{"", "r < 200", "pt > 1 or charge == 0"};
        Host host;
        for (unsigned seed = 0; seed < 60; ++seed) {
            std::mt19937_64 random(seed);
            std::ranges::shuffle(keys, random);
            std::ranges::shuffle(values, random);
            const Study study = foldStudy({keys.begin(), keys.begin() + seed % 4}, {values.begin(), values.begin() + 4},
                                          filters[seed % 3])
                                    .set(settings::foldRunning, seed % 5 == 0);
            const Table hits = randomHits(random, 1 + random() % 3000);
            Stream stream(random() % 2 == 0 ? *test::deviceAsCpu() : *test::deviceAsGpu());
            const auto fault = firstDifference(test::foldOn(stream, study, hits, 400 + random() % 2000).table,
                                               test::foldOn(host, study, hits).table);
            QVERIFY2(!fault, ("seed " + std::to_string(seed) + ": " + fault.value_or("")).c_str());
        }
    }
};

SEEDBED_TEST(FoldTest)
#include "fold_test.moc"
