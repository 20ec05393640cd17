#include "compute/base/settings/study_file.h"
#include "compute/input/archives/extras.h"
#include "tests/compute/input/experiments/owners.h"

#include <QProcess>

#include <fmt/core.h>

#include <cmath>

using namespace seedbed;
using namespace seedbed::test;

namespace {

const std::string barcodeColumns = "particle_id_pv,particle_id_sv,particle_id_part,particle_id_gen,particle_id_subpart";

constexpr std::uint64_t idOfModule(std::uint64_t lastBits) {
    return 8ULL << 56 | 2ULL << 36 | lastBits;
}

/// A module at x = 30, whose u runs along y and whose v, from −20 to 20, along z.
const std::string oneModule = fmt::format(
    "geometry_id,volume_id,layer_id,module_id,cx,cy,cz,rot_xu,rot_xv,rot_xw,rot_yu,rot_yv,rot_yw,rot_zu,rot_zv,rot_zw,"
    "bounds_type,bound_param0,bound_param1,bound_param2,bound_param3\n{},8,2,1,30,0,100,0,0,1,1,0,0,0,1,0,6,-50,-20,50,"
    "20\n",
    idOfModule(256));

/// Two simulated hits, and a measurement of both whose last columns are these.
Dataset loadMeasured(const std::string& names, const std::string& values, const std::string& geometry = "") {
    const Folder folder;
    folder.write("event0-hits.csv",
                 fmt::format("particle_id,geometry_id,tx,ty,tz\n5,{0},30,1,101\n6,{0},30,2,102\n", idOfModule(256)));
    folder.write("event0-measurement-simhit-map.csv", "measurement_id,hit_id\n0,0\n0,1\n");
    folder.write("event0-measurements.csv",
                 fmt::format("measurement_id,geometry_id,local_key,{}\n0,{},\6,{}\n", names, idOfModule(256), values));
    if (!geometry.empty())
        folder.write("detectors.csv", geometry);
    return loadPath(folder.path());
}

std::string firstHitOf(const Dataset& data, std::initializer_list<const char*> columns) {
    std::string text;
    for (const char* name : columns)
        text += (text.empty() ? "" : " ") + data.event(0)->hits[name].toText(0);
    return text;
}

/// Of each hit that has an owner, by its id.
std::map<std::uint64_t, float> ownersPtOf(const Event& event) {
    std::map<std::uint64_t, float> pts;
    const Truth& truth = *event.truth;
    for (std::size_t hit = 0; hit < event.hits.rowCount(); ++hit)
        if (truth.ownerStarts[hit] < truth.ownerStarts[hit + 1])
            pts[event.hits["hit_id"].integer(hit)] = truth.particles["pt"].number(truth.owners[truth.ownerStarts[hit]]);
    return pts;
}

} // namespace

class ActsFilesTest : public QObject {
    Q_OBJECT
private slots:
    void keepsBarcodesThatDoNotPackApart() {
        const Dataset data = loadFiles(
            {{"hits.csv", barcodeColumns + ",x,y,z\n1,4096,1,0,0,1,2,3\n2,0,1,0,0,1,2,3\n1,0,70000,0,0,1,2,3\n"},
             {"particles.csv", barcodeColumns + ",pt\n1,0,70000,0,0,30\n2,0,1,0,0,20\n1,4096,1,0,0,10\n"}});
        QCOMPARE(ownersPtOf(*data.event(0)), (std::map<std::uint64_t, float>{{0, 10}, {1, 20}, {2, 30}}));
    }

    void aStudyOfTheFirstReleaseKeepsItsExactHits() {
        const Folder folder;
        folder.write("acts/event0-hits.csv", "particle_id,geometry_id,tx,ty,tz\n5,1,30,1,101\n");
        folder.write("acts/event0-measurement-simhit-map.csv", "measurement_id,hit_id\n0,0\n");
        folder.write("acts/event0-measurements.csv",
                     "measurement_id,geometry_id,local0,global_x,global_y,global_z\n0,1,0,31,1,101\n");
        const auto opened = [&](const std::string& text) {
            Study study;
            applyStudyFile(study, folder.write("study.toml", text));
            return study;
        };
        const auto xOf = [&](const std::string& text) { return firstHitOf(*loadDataset(opened(text)), {"x"}); };
        const std::string byHand = "[input]\npaths = ['acts']\n",
                          released = byHand + "skip_bad = false\ninfer_layers = false\n";
        QCOMPARE(xOf(byHand), "31");
        QCOMPARE(xOf(byHand + "exact_hits = true\n"), "30");
        QCOMPARE(xOf(released), "30");
        QCOMPARE(xOf(released + "exact_hits = false\n"), "31");
        QCOMPARE(xOf(studyFileText(opened(released), folder.path())), "30");
        QCOMPARE(xOf(studyFileText(opened(byHand), folder.path())), "31");

        QVERIFY(!opened(studyFileText(opened(byHand), folder.path())).isGiven("input.unit"));
        QVERIFY(opened(studyFileText(opened(byHand + "unit = 'mm'\n"), folder.path())).isGiven("input.unit"));
    }

    void tellsTheExtraByteFromAModulesNumber() {
        const auto modulesOf = [](std::initializer_list<std::uint64_t> lastBits) {
            std::string text = "geometry_id,tx,ty,tz\n";
            for (const std::uint64_t bits : lastBits)
                text += fmt::format("{},1,2,3\n", idOfModule(bits));
            return spelled(loadText(text).event(0)->hits["module_id"]);
        };
        QCOMPARE(modulesOf({1 << 8 | 1, 20 << 8 | 2}), "1 20");
        QCOMPARE(modulesOf({1 << 8, 20 << 8 | 200}), "1 20");
        QCOMPARE(modulesOf({3, 513}), "3 513");
        QCOMPARE(modulesOf({300, 1234, 999}), "300 1234 999");
    }

    void prefersMeasurementsThatHavePositions() {
        const Dataset data = loadMeasured("local0,local1,var_local0,var_local1,global_x,global_y,global_z",
                                          "1.5,1.5,0.25,4,30,1.5,101.5");
        QCOMPARE(firstHitOf(data, {"x", "y", "z", "var_z", "module_id"}), "30 1.5 101.5 4 1");
        QCOMPARE(ownersOf(data.event(0)), "5 6;");
        QCOMPARE(data.format, "ACTS");
        QVERIFY(!data.exactPositions);
        QVERIFY(loadMeasured("local0,local1", "1.5,1.5").exactPositions);
        QVERIFY(loadMeasured("local0,local1,global_x,global_y,global_z", "1.5,1.5,nan,nan,nan").exactPositions);
    }

    void placesMeasurementsOnTheirModules() {
        const std::string names = "local0,local1,var_local0,var_local1";
        // At (30, 40) a step along y is 4/5 outward.
        const Dataset pixel = loadMeasured(names, "40,-3,25,4", oneModule);
        QCOMPARE(firstHitOf(pixel, {"x", "y", "z", "var_z"}), "30 40 97 4");
        QVERIFY(qFuzzyCompare(pixel.event(0)->hits["var_r"].values<float>()[0], 16));
        const Dataset strip = loadMeasured(names, "0,0,25,0", oneModule);
        QVERIFY(qFuzzyCompare(strip.event(0)->hits["var_z"].values<float>()[0], 40.0F * 40 / 12));
        VERIFY_CONTAINS(errorOf([&] { loadMeasured(names, "0,0,1,1", replaced(oneModule, ",8,2,1,", ",8,4,1,")); }),
                        "does not model volume 8, layer 2, module 1");
        VERIFY_CONTAINS(errorLoadingFiles({{"measurements.csv", "geometry_id,local0\n1,2\n"}}),
                        "has no global positions");
    }

    void readsWhatActsWrites() {
        const std::filesystem::path python = sourcePath("build-acts/bin/python");
        if (!std::filesystem::exists(python))
            QSKIP("ACTS is not installed; run tests/acts/install");
        const Folder folder;
        QCOMPARE(QProcess::execute(python.c_str(), {sourcePath("tests/acts/simulate.py").c_str(), "--out",
                                                    folder.path().c_str(), "--vertices", "3"}),
                 0);
        const std::filesystem::path csv = folder.path() / "csv";
        const Dataset measured = loadPath(csv), exact = loadPath(csv / "event000000000-hits.csv");
        QCOMPARE(warningsOf(measured), "");
        QCOMPARE(measured.events.size(), 2U);
        QCOMPARE(measured.hitsOffModule, 0U);
        QCOMPARE(measured.events[0].particleCount, 60U);
        QCOMPARE(ownersPtOf(*measured.event(0)).size(), measured.events[0].hitCount);
        QCOMPARE(ownersPtOf(*measured.event(0)), ownersPtOf(*exact.event(0)));

        // The variances must explain how far the measurements are from the simulated hits.
        const Table hits = measured.event(0)->hits, simulated = exact.event(0)->hits;
        double squaredPulls = 0, count = 0;
        for (std::size_t row = 0; row < hits.rowCount(); ++row) {
            if (const double variance = hits["var_z"].number(row); variance > 1e-6) {
                squaredPulls += std::pow(hits["z"].number(row) - simulated["z"].number(row), 2) / variance;
                ++count;
            }
        }
        QVERIFY(count > 200 && std::abs(squaredPulls / count - 1) < 4 * std::sqrt(2 / count));

        if (findExtraProgram("seedbed-read-parquet").empty())
            QSKIP("the readers are not installed, so only the CSV files were read; run ./dev extras");
        const Dataset parquet = loadPath(folder.path() / "parquet");
        QCOMPARE(parquet.format, "ACTS");
        QCOMPARE(spelled(parquet.event(1)->hits["module_id"]), spelled(measured.event(1)->hits["module_id"]));
        const std::map<std::uint64_t, float> expected = ownersPtOf(*measured.event(1));
        QCOMPARE(ownersPtOf(*parquet.event(1)).size(), expected.size());
        for (const auto& [hit, pt] : ownersPtOf(*parquet.event(1)))
            QVERIFY(qFuzzyCompare(pt, expected.at(hit)));
    }
};

SEEDBED_TEST(ActsFilesTest)
#include "acts_files_test.moc"
