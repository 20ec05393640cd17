#include "compute/input/archives/extras.h"
#include "compute/input/outside/result_file.h"
#include "compute/input/outside/result_paths.h"
#include "tests/compute/stages/outside/outside_input.h"
#include "tests/support/python.h"

using namespace seedbed;
using namespace seedbed::test;

class ResultFilesTest : public QObject {
    Q_OBJECT

    Folder m_folder;

    /// As "event: id = hit hit; id = hit hit;".
    static std::string listsIn(const ResultFile& file) {
        std::string text;
        for (const EventLists& lists : file.events) {
            text += lists.event ? fmt::format("{}: ", *lists.event) : "";
            for (std::size_t i = 0; i < lists.count(); ++i) {
                text += fmt::format("{} =", lists.ids[i]);
                for (std::uint32_t hit = lists.starts[i]; hit < lists.starts[i + 1]; ++hit)
                    text += fmt::format(" {}", lists.hits[hit].id);
                text += "; ";
            }
        }
        return std::string(trimmed(text));
    }

    static std::string namesFound(const std::filesystem::path& path, ResultKind kind) {
        const auto nameOf = [](const std::filesystem::path& file) { return file.filename().string(); };
        return joined(mapped(findResultPaths({{path.string()}}, kind).files, nameOf), " ");
    }

private slots:
    void eachFormIsRead_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("lists");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* name, const char* text, const char* lists, const char* warning = "") {
            QTest::newRow(name) << text << lists << warning;
        };
        row("submission", "event_id,hit_id,track_id\n8,1,5\n7,1,2\n7,2,0\n7,3,1\n7,4,2\n",
            "7: 1 = 3; 2 = 1 4; 8: 5 = 1;");
        row("submission from 0", "event_id,hit_id,track_id\n7,1,0\n7,2,0\n7,3,0\n7,4,1\n7,5,1\n7,6,1\n",
            "7: 1 = 4 5 6;", ":2: track_id 0 is taken to mean no track");
        row("-1 for none", "event_id,hit_id,track_id\n7,1,0\n7,2,-1\n7,3,0\n7,4,\n", "7: 0 = 1 3;");
        row("own", "event,track,hit_id,layer\n0,0,5,1\n0,1,5,1\n0,0,6,2\n", "0: 0 = 5 6; 1 = 5;");
        row("a long 0", "hit_id,track\n1,0\n2,0\n3,0\n4,0\n5,0\n6,0\n7,0\n8,1\n9,1\n10,1\n", "1 = 8 9 10;",
            "track 0 has 7 hits, far more than any other");
        row("64 bits", "hit_id,track_id\n9007199254740993,18446744073709551615\n",
            "18446744073709551615 = 9007199254740993;");
        row("ACTS's tracks", "track_id,seed_id,Measurements_ID\n4,9,\"[3,17,42,]\"\n0,8,\"[3,]\"\n",
            "4 = 3 17 42; 0 = 3;");
        row("proto tracks", "trackId,measurementId,x,y,z\n0,5,1,2,3\n0,6,1,2,3\n", "0 = 5 6;");
        row("lists", "event;hit_ids\n1;[1, 2, 3]\n1;4 5 -1\n2;[]\n", "1: 0 = 1 2 3; 1 = 4 5; 2:");
        row("exploded", "track_id,hit_ids\n0,1\n1,2\n0,3\n", "0 = 1 3; 1 = 2;");
        row("triplets", "bottom,middle,top\n1,2,3\n1,2,4\n", "0 = 1 2 3; 1 = 1 2 4;");
        row("padded", "hit_0,hit_1,hit_2,hit_3\n1,2,3,-1\n4,5,6,7\n", "0 = 1 2 3; 1 = 4 5 6 7;");
    }
    void eachFormIsRead() {
        QFETCH(const QString, text);
        QFETCH(const QString, lists);
        QFETCH(const QString, warning);
        const ResultFile file = readResultFile(m_folder.write("results.csv", text.toStdString()));
        QCOMPARE(QString::fromStdString(listsIn(file)), lists);
        QCOMPARE(file.warnings.empty(), warning.isEmpty());
        VERIFY_CONTAINS(joined(file.warnings), warning.toStdString());
    }

    void whatListsNoHitsIsRefused() {
        const auto refusal = [&](std::string_view text) {
            return errorOf([&] { readResultFile(m_folder.write("results.csv", text)); });
        };
        VERIFY_CONTAINS(refusal("hit_id,particle_id\n1,2\n"), ":1: there is no column track_id");
        VERIFY_CONTAINS(refusal("track,found_in_pass,hits\n0,1,9\n"), "Name the track_hits.csv");
        VERIFY_CONTAINS(refusal("track,hit_ids\n0,[1 2 3]\n1,[1 2 ... 9]\n"), ":3: '...' in column hit_ids");
        VERIFY_CONTAINS(refusal("track,hit_id\n0,1\n0,-4\n"), ":3: hit_id is '-4'");
    }

    void aFolderGivesItsBestNames() {
        const Folder folder;
        for (const char* name : {"event1-hits.csv", "event1-seed.csv", "event1-tracks_ckf.csv", "event2-tracks_ckf.csv",
                                 "event1-track_parameters_ckf.csv", "event1-prototracks.csv"})
            folder.write(name, "");
        QCOMPARE(namesFound(folder.path(), ResultKind::Seeds), "event1-seed.csv");
        QCOMPARE(namesFound(folder.path(), ResultKind::Tracks), "event1-tracks_ckf.csv event2-tracks_ckf.csv");
        folder.write("event1-tracks_ambi.csv", "");
        QCOMPARE(namesFound(folder.path(), ResultKind::Tracks), "event1-tracks_ambi.csv");
        QCOMPARE(namesFound(folder.path() / "*proto*", ResultKind::Tracks), "event1-prototracks.csv");
        VERIFY_CONTAINS(errorOf([&] { namesFound(folder.path() / "*.root", ResultKind::Tracks); }), "no file matches");
    }

    void resultsAreToldFromData() {
        const auto kindOf = [&](const char* name, const char* text) {
            return kindOfResultsIn(m_folder.write(name, text));
        };
        QVERIFY(kindOf("track_hits.csv", "event,track,hit_id\n0,0,1\n") == ResultKind::Tracks);
        QVERIFY(kindOf("a.csv", "bottom,middle,top\n1,2,3\n") == ResultKind::Seeds);
        QVERIFY(kindOf("a.csv", "seed_id,Hits_ID\n1,\"[1,2,3,]\"\n") == ResultKind::Seeds);
        QVERIFY(!kindOf("a.csv", "hit_id,track_id,x,y,z\n1,2,3,4,5\n"));
        QVERIFY(!kindOf("a-truth.csv", "hit_id,track_id\n1,2\n"));
    }

    void parquetListsAreRead() {
        const std::optional<QString> printed = runPython(extrasFolder() / "bin/python", "pyarrow.parquet", R"(
import pyarrow as pa, pyarrow.parquet as pq
pq.write_table(pa.table({'event_id': [4, 5, 6], 'd0': [[.1, .2], [], [.3]], 'track_id': [[0, 1], [], [0]],
                         'hit_ids': [[[1, 2, 3], [3, 2**60 + 1]], [], [[7]]]}), 'events.parquet')
pq.write_table(pa.table({'hit_ids': [[1, 2, 3], [4, 5]]}), 'tracks.parquet')
)",
                                                         m_folder.path());
        if (!printed || findExtraProgram("seedbed-read-parquet").empty())
            QSKIP("the readers are not installed; run ./dev extras");
        QCOMPARE(*printed, "");
        QCOMPARE(listsIn(readResultFile(m_folder.path() / "events.parquet")),
                 "4: 0 = 1 2 3; 1 = 3 1152921504606846977; 5: 6: 0 = 7;");
        QCOMPARE(listsIn(readResultFile(m_folder.path() / "tracks.parquet")), "0 = 1 2 3; 1 = 4 5;");
    }
};

SEEDBED_TEST(ResultFilesTest)
#include "result_files_test.moc"
