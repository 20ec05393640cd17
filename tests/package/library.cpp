// Sees the library as an outside program does: through its one header, and the shared object.
#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

#include <seedbed/seedbed.h>
#include <sys/stat.h>

#include <cmath>
#include <fstream>
#include <numeric>
#include <thread>

using Kind = seedbed::Error::Kind;

class LibraryTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    seedbed::Study m_study;
    seedbed::Runner m_runner;

    std::string at(const char* name) const { return m_folder.filePath(name).toStdString(); }

    static bool fails(Kind kind, std::string_view words, const auto& action) try {
        action();
        return false;
    } catch (const seedbed::Error& error) {
        return error.kind() == kind && std::string_view(error.what()).find(words) != std::string_view::npos;
    }

    static seedbed::Study smallExample() {
        return seedbed::Study()
            .set("input.paths", "example:silicon")
            .set("example.events", 2)
            .set("example.particles", 100);
    }

private slots:
    void initTestCase() {
        std::ofstream(at("hits.csv")) << "event,hit_id,x,y,z,layer,kind,charge\n"
                                         "4,900719925490876417,30,1,8,1,pixel,\n"
                                         "4,2,30,-1,-8,1,strip,0.5\n"
                                         "9,3,60,1,2,2,strip,1.5\n";
        m_study.set("input.paths", at("hits.csv")).set("grid.bins", 2).set("grid.phi_bins", "1");
    }

    void aGridsColumnsOutliveItsResult() {
        const seedbed::Table hits = m_runner.run(seedbed::Job::Grid, m_study, seedbed::Data(m_study)).table("hits");
        QCOMPARE(hits.rowCount(), 3);
        QVERIFY(std::ranges::equal(hits.values<float>("z"), std::array{-8.F, 8.F, 2.F}));
        QCOMPARE(hits.values<std::uint64_t>("hit_id")[1], 900719925490876417U);
        QCOMPARE(hits.text("kind", 1), "pixel");
        QVERIFY(std::isnan(hits.numbers("charge")[1]));
        QVERIFY(fails(Kind::Input, "another type", [&] { hits.values<double>("z"); }));
        QVERIFY(fails(Kind::Input, "The columns are event, layer", [&] { hits.numbers("zz"); }));
        QVERIFY(fails(Kind::Input, "no row 3", [&] { hits.text("z", 3); }));
    }

    void aDeviceIsVerified() {
        const std::string summary =
            m_runner.run(seedbed::Job::Grid, m_study, seedbed::Data(m_study), {.verify = true}).summaryJson();
        const QJsonDocument json = QJsonDocument::fromJson(summary.c_str());
        if (json["device"] == "reference")
            QSKIP("there is no OpenCL device");
        QCOMPARE(json["verified"], true);
    }

    void oneDataServesManyStudies() {
        const seedbed::Data data(m_study);
        QCOMPARE(data.eventCount(), 2);
        seedbed::Study study = m_study;
        study.set("fold.values", "sum(charge)").set("run.memory", "1 GiB").set("truth.min_layers", 3.0);
        QCOMPARE(m_study.get("run.memory"), "auto");
        const seedbed::Result result = m_runner.run(seedbed::Job::Fold, study, data, {.firstEvent = 1});
        QCOMPARE(result.table("fold").numbers("sum(charge)"), std::vector{1.5});
        QCOMPARE(result.figure("events"), 1.0);
        QVERIFY(!result.figure("efficiency"));
        result.save(at("out"));
        QCOMPARE(seedbed::Study().apply(at("out/study.toml")).get("grid.bins"), "2");
        study.set("input.unit", "cm");
        QVERIFY(fails(Kind::Input, "another input.unit", [&] { m_runner.run(seedbed::Job::Grid, study, data); }));
    }

    void tracksComeWithTheirTables() {
        const seedbed::Study study = smallExample();
        const seedbed::Result result = m_runner.run(seedbed::Job::Tracks, study, seedbed::Data(study));
        QVERIFY(*result.figure("track_efficiency") > 0.9);
        const seedbed::Table tracks = result.table("tracks");
        QCOMPARE(result.figure("tracks"), static_cast<double>(tracks.rowCount()));
        const std::vector<double> hits = tracks.numbers("hits");
        QCOMPARE(std::reduce(hits.begin(), hits.end()), result.table("track_hits").rowCount());
        const seedbed::ColumnView match = tracks.view("match");
        QCOMPARE(match.texts.at(tracks.values<std::uint32_t>("match")[0]), tracks.text("match", 0));
    }

    void aTableInMemoryIsReadAsAFileIs() {
        using ColumnKind = seedbed::ColumnView::Kind;
        const std::vector<double> x{30, 30}, y{1, -1}, z{8, -8};
        const std::vector<std::uint32_t> codes{0, 1};
        const std::vector<std::uint64_t> ids{900719925490876417, 2};
        const auto studyWith = [&](const seedbed::ColumnView& column) {
            const seedbed::InputTable hits("hits", {{"x", x}, {"y", y}, {"z", z}, {"Hit ID", ids}, column});
            return seedbed::Study().set("input.paths", hits.path());
        };
        const seedbed::Study study = studyWith({"kind", codes, ColumnKind::Text, {"strip", "pixel"}});
        const seedbed::Table hits = m_runner.run(seedbed::Job::Grid, study, seedbed::Data(study)).table("hits");
        QCOMPARE(hits.values<std::uint64_t>("hit_id")[1], ids[0]);
        QCOMPARE(hits.text("kind", 1), "strip");

        const std::vector<std::uint8_t> oneMark{1};
        QVERIFY(fails(Kind::Input, "stands for nothing", [&] { studyWith({"kind", codes, ColumnKind::Text, {"a"}}); }));
        QVERIFY(fails(Kind::Input, "as std::uint32_t", [&] { studyWith({"good", x, ColumnKind::Flag}); }));
        QVERIFY(
            fails(Kind::Input, "a mark for each", [&] { studyWith({.name = "t", .values = x, .missing = oneMark}); }));
        QVERIFY(
            fails(Kind::Input, "do not add up", [&] { studyWith({.name = "t", .values = x, .listLengths = codes}); }));
        QVERIFY(fails(Kind::Input, "cannot be named", [] { return seedbed::InputTable("../hits", {}); }));
    }

    void aSessionExplainsSweepsAndCompares() {
        seedbed::Session session(smallExample(), "reference");
        const seedbed::Study stiff = session.study().set("booklet.min_pt", 1.5);
        const seedbed::Result loose = session.run(seedbed::Job::Booklet, session.study());
        const seedbed::Result why = session.explain(seedbed::Of::Seeds, stiff);
        const double lost = *loose.figure("found") - *why.figure("found");
        QVERIFY(lost > 0);
        QVERIFY(why.summaryText().find("min_pt") != std::string::npos);
        QCOMPARE(seedbed::compare(loose, why).table("lost").rowCount(), lost);
        QCOMPARE(seedbed::compare({loose, loose, why}).table("lost").numbers("result"), std::vector<double>(lost, 2));
        QCOMPARE(loose.table("seeds").rowCount(), *loose.figure("seeds"));

        const seedbed::Result sweep =
            session.sweep(seedbed::Of::Seeds, stiff, {.vary = {{"booklet.min_pt", "0.5,1.5"}}});
        QCOMPARE(sweep.table("sweep").numbers("found"), (std::vector{*loose.figure("found"), *why.figure("found")}));
    }

    void aThreadThatWaitsForASessionCanBeStopped() {
        QCOMPARE(mkfifo(at("pipe.csv").c_str(), 0600), 0);
        seedbed::Session session(m_study, "reference");
        const std::jthread holder(
            [&] { session.run(seedbed::Job::Grid, seedbed::Study(m_study).set("input.paths", at("pipe.csv"))); });
        std::ofstream pipe(at("pipe.csv")); // opens once the holder reads, which it does in its turn
        pipe << "x,y,z,layer\n30,1,8,1\n";
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(fails(Kind::Cancelled, "stop",
                      [&] { session.run(seedbed::Job::Grid, m_study, {.stop = stop.get_token()}); }));
    }

    void integersAndBoolsAreSetExactly() {
        seedbed::Study study;
        study.set("example.seed", 9007199254740993).set("input.skip_bad", true).set("booklet.min_pt", 2);
        QCOMPARE(study.get("example.seed"), "9007199254740993");
        QCOMPARE(study.get("input.skip_bad"), "true");
        QCOMPARE(study.get("booklet.min_pt"), "2");
    }

    void failuresHaveTheirKindAndTheirWords() {
        const seedbed::Data data(m_study);
        const auto grid = [&](const seedbed::RunOptions& options) {
            return [=, this] { m_runner.run(seedbed::Job::Grid, m_study, data, options).table("seeds"); };
        };
        QVERIFY(fails(Kind::Input, "Did you mean grid.bins", [] { seedbed::Study().set("grid.bnis", 1); }));
        QVERIFY(fails(Kind::Input, "whole number", [] { seedbed::Study().set("grid.bins", 1.5); }));
        QVERIFY(
            fails(Kind::Input, "There is no input. Set input.paths", [] { return seedbed::Data(seedbed::Study()); }));
        QVERIFY(fails(Kind::Input, "no run of the data's 2 events", grid({.endEvent = 3})));
        QVERIFY(fails(Kind::Input, "no table 'rows'", grid({.tables = {"rows"}})));
        QVERIFY(fails(Kind::Input, "The tables are cells.", grid({.tables = {"cells"}})));
        QVERIFY(fails(Kind::Input, "run.max_groups: 0 is out of range", [&] {
            m_runner.run(seedbed::Job::Grid, seedbed::Study(m_study).set("run.max_groups", 0), data);
        }));
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(fails(Kind::Cancelled, "stop", grid({.stop = stop.get_token()})));
    }
};

QTEST_GUILESS_MAIN(LibraryTest)
#include "library.moc"
