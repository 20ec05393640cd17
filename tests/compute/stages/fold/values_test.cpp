#include "compute/base/core/files.h"
#include "compute/engine/results/fold_sums.h"
#include "compute/engine/run/run.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/modules/modules_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/compute/stages/fold/folding.h"

#include <cmath>
#include <numbers>

using namespace seedbed;
using test::cellsOf;
using test::foldStudy;

class FoldValuesTest : public QObject {
    Q_OBJECT

    static constexpr const char* timedHits = "x,y,z,t,ns,s,is_signal\n"
                                             "30,1,5,1700000000.25,1700000000250000000,1700000000,True\n"
                                             "70,2,10,1700000010.50,1700000010500000000,1700000010,False\n"
                                             "110,3,15,1700000050.75,1700000050750000000,1700000050,True\n";
    static constexpr const char* hitsAtTheSeam = "x,y,z\n-50,0.5,0\n-50,-0.5,0\n";

    /// The reference's result for a file, which the device must give too.
    static FoldResult foldFile(const std::string& text, Study study) {
        const test::Folder folder;
        study.setText("input.paths", folder.write("hits.csv", text).string());
        const std::shared_ptr<const Dataset> data = loadDataset(study);
        const RunRequest request{jobs::fold, study, data, {0, data->events.size()}, jobs::fold.tables()};
        FoldResult expected = run(request, nullptr).fold.value();
        if (test::device())
            [&] { COMPARE_TABLES(run(request, test::device()).fold->table, expected.table); }();
        return expected;
    }

    static FoldResult foldAngles(const std::vector<float>& angles) {
        const Table table{{"phi", angles}};
        const FoldPlan plan = planFold(foldStudy({}, {"mean(phi)", "std(phi)"}),
                                       {{.name = "phi", .type = ColumnType::Real, .isAzimuth = true}}, {});
        Host host;
        return finishFold(plan, foldBatch(host, plan, table));
    }

    static bool isNear(const FoldResult& fold, std::string_view name, double expected, double tolerance) {
        return std::abs(fold.table[name].number(0) - expected) <= tolerance;
    }

private slots:
    void timestampsKeepTheirSpread() {
        Study study = foldStudy({}, {"std(t)", "std(ns * 1e-9)", "std(s / 60)", "min(t)", "max(t - 1700000000)",
                                     "sum(t)", "mean(t)", "mean(t - t0)", "sum(t > 1700000005)"});
        const FoldResult fold = foldFile(timedHits, study.setText("define.t0", "1700000000.25"));
        const double spread = std::sqrt((20.25 * 20.25 + 10 * 10 + 30.25 * 30.25) / 2);
        QVERIFY(isNear(fold, "std(t)", spread, 1e-12));
        QVERIFY(isNear(fold, "std(ns * 1e-9)", spread, 1e-6));
        QVERIFY(isNear(fold, "std(s / 60)", std::sqrt(700.0) / 60, 1e-8));
        QCOMPARE(cellsOf(fold, "min(t)"), "1700000000.25");
        QCOMPARE(cellsOf(fold, "max(t - 1700000000)"), "50.75");
        QCOMPARE(cellsOf(fold, "sum(t)"), "5100000061.5");
        QCOMPARE(cellsOf(fold, "mean(t)"), "1700000020.5");
        QCOMPARE(cellsOf(fold, "mean(t - t0)"), "20.25");
        QCOMPARE(cellsOf(fold, "sum(t > 1700000005)"), "2");
    }

    void timestampsFilterAndBin() {
        const std::string key = "bin(minutes * 60, 2, 1700000000.5, 1700000060.5)";
        Study study = foldStudy({key}).setText("input.where", "t > 1700000005").setText("define.minutes", "s / 60");
        const FoldResult fold = foldFile(timedHits, study);
        QCOMPARE(cellsOf(fold, key + ".low"), "1700000000.5|1700000030.5");
        QCOMPARE(cellsOf(fold, "count()"), "1|1");
    }

    void doublesOfAnySizeHaveADeviation() {
        for (const double unit : {0x1p-1070, 0x1p1000}) {
            const Table table{{"v", std::vector{unit, 2 * unit, 3 * unit}}};
            QVERIFY(isNear(test::foldEverywhere(foldStudy({}, {"std(v)"}), table), "std(v)", unit, 0));
        }
    }

    void aFilesFlagsAreFilters() {
        for (const char* where : {"is_signal", "is_signal == True", "is_signal == 'True'", "is_signal == 1"})
            QCOMPARE(cellsOf(foldFile(timedHits, foldStudy({}, {"sum(x)"}, where)), "sum(x)"), "140");
    }

    void anAzimuthIsAveragedOnTheCircle() {
        Study study = foldStudy({}, {"mean(phi)", "std(phi)", "mean(angle)", "mean(phi + 0)", "sum(phi)"});
        const FoldResult fold = foldFile(hitsAtTheSeam, study.setText("define.angle", "phi"));
        QVERIFY(isNear(fold, "mean(phi)", std::numbers::pi, 1e-7));
        QVERIFY(isNear(fold, "std(phi)", 0.01 * std::numbers::sqrt2, 1e-6));
        QCOMPARE(cellsOf(fold, "mean(angle)"), cellsOf(fold, "mean(phi)"));
        QCOMPARE(cellsOf(fold, "mean(phi + 0)"), "0");
        QCOMPARE(cellsOf(fold, "sum(phi)"), "0");
        QVERIFY(std::abs(fold.errorBar(0, 0)->high - std::numbers::pi - 0.01) < 1e-6);
        const Study inDegrees = foldStudy({}, {"mean(phi)"}).setText("define.phi", "atan2(y, x) * 180 / pi");
        QCOMPARE(cellsOf(foldFile(hitsAtTheSeam, inDegrees), "mean(phi)"), "0");
    }

    void everyTablesPhiIsAnAzimuth() {
        Study study;
        study.setText("input.paths", "example:silicon")
            .setText("example.events", "1")
            .setText("example.particles", "5");
        const std::shared_ptr<const Dataset> data = loadDataset(study);
        for (const TableId table : {tables::hits, tables::seeds, tables::particles, tables::modules})
            QVERIFY(planFold(foldStudy({}, {"mean(phi)"}), infoOf(table).schema(study, *data), {}).values[0].onCircle);
    }

    void narrowAndWideSpreadsOnTheCircle() {
        QVERIFY(isNear(foldAngles({1 - 0x1p-14F, 1, 1 + 0x1p-14F}), "std(phi)", 0x1p-14, 1e-7));
        const FoldResult wide = foldAngles({-1.25, 1.25, NAN});
        QVERIFY(isNear(wide, "std(phi)", std::sqrt(-4 * std::log(std::cos(1.25))), 1e-6));
        QCOMPARE(wide.skipped(0), 1U);
        QCOMPARE(cellsOf(foldAngles({0, std::numbers::pi_v<float>}), "mean(phi)"), "");
        QCOMPARE(cellsOf(foldAngles({1}), "std(phi)"), "");
    }

    void aStoredFoldKeepsItsMeaning() {
        const test::Folder folder;
        const Study study = foldStudy({}, {"mean(phi)", "std(phi)"});
        const FoldResult fold = foldFile(hitsAtTheSeam, study);
        writeFoldSums(fold, folder.path());
        COMPARE_TABLES(readFoldSums(study, folder.path()).table, fold.table);

        constexpr const char* sameFoldInFormat1 =
            "o2hjaGVja3N1bXggZDQ2OGM4MTljOTlmYjUyYzliYWNlNTNiYzM5MjFhZjRmZm9ybWF0AWRzdW1zo2phZ2dyZWdhdGVzgoMAgkBA"
            "SAIAAAAAAAAAgYcEhPX19PRYGAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIQ4vxiAQQBYMAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
            "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIQ5AV8ZAQBBAFhUAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAg"
            "A4esHp0TAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQIMAgkBAQGdjb2x1bW5zh4RlZXZlbnQD9PaEZWxh"
            "eWVyAfT2hGRjZWxsAfT2hGZoaXRfaWQB9PaEYXgE9PaEYXkE9PaEYXoE9PZoaGVhZGluZ3OCgIJpbWVhbihwaGkpaHN0ZChwaGkp";
        folder.write("fold.cbor", QByteArray::fromBase64(sameFoldInFormat1).toStdString());
        const FoldResult plain = readFoldSums(study, folder.path());
        QCOMPARE(cellsOf(plain, "mean(phi)"), "0");
        QVERIFY(isNear(plain, "std(phi)", 4.42874, 1e-5));
        VERIFY_CONTAINS(test::errorOf([&] { merge(*plain.aggregates, *fold.aggregates); }), "different versions");
    }

    void groupsStayWithinTheMemory() {
        Study study = foldStudy({"event", "hit_id"}, {"std(x)", "std(y)", "std(z)"}).setText("run.memory", "20 MiB");
        const std::uint64_t limit = planFold(study, {{"event"}, {"hit_id"}, {"x"}, {"y"}, {"z"}}, {}).groupLimit();
        QVERIFY(limit > 10'000 && limit < 20'000);
        const auto hits = [](std::uint64_t count) {
            std::string text = "event,x,y,z\n";
            for (std::uint64_t row = 0; row < count; ++row)
                text += std::to_string(row / 1000) + ",30,1," + std::to_string(row % 9) + "\n";
            return text;
        };
        QCOMPARE(foldFile(hits(limit), study).groupCount(), limit);
        VERIFY_CONTAINS(test::errorOf([&] { foldFile(hits(limit + 1), study); }), "too many groups for run.memory");
    }
};

SEEDBED_TEST(FoldValuesTest)
#include "values_test.moc"
