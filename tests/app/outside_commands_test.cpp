#include "tests/app/sharding.h"

#include <QJsonArray>

namespace seedbed::test {

class OutsideCommandsTest : public QObject {
    Q_OBJECT

    Folder m_folder;

    std::string at(const std::string& name) const { return m_folder.path() / name; }
    static Program onExample(const Words& command, const Words& more) {
        return Program(command +
                       Words{"example:silicon", "--device", "reference", "--set", "example.events=3", "--set",
                             "example.particles=40"} +
                       more);
    }
    Words ownTracks() const { return {"--set", "input.tracks=" + at("own")}; }

private slots:
    void initTestCase() { QCOMPARE(onExample({"tracks"}, {"--out", at("own")}).status(), 0); }

    /// The scores are those of the challenge's own formula, worked out apart from Seedbed.
    void theWinnersOfTrackmlGetTheirScores_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("sample");
        QTest::addColumn<QString>("events");
        QTest::addColumn<double>("score");
        QTest::newRow("Mikado") << "mikado" << "trackml-truth" << "0:1" << 0.9662;
        QTest::newRow("FASTrack") << "fastrack" << "trackml-truth" << "0:1" << 0.9615;
        QTest::newRow("1005") << "mikado" << "trackml-fast" << "0:1" << 0.9690;
        QTest::newRow("1010") << "mikado" << "trackml-fast" << "1:2" << 0.9771;
        QTest::newRow("1012") << "mikado" << "trackml-fast" << "2:3" << 0.9804;
        QTest::newRow("barrel") << "mikado" << "trackml-barrel" << "0:1" << 0.7995;
    }
    void theWinnersOfTrackmlGetTheirScores() {
        QFETCH(const QString, program);
        QFETCH(const QString, sample);
        QFETCH(const QString, events);
        QFETCH(const double, score);
        SKIP_WITHOUT_DATA("peer-tracks");
        const std::string file = publicData("peer-tracks") / (program + '-' + sample + ".csv.gz").toStdString();
        Program run({"tracks", publicData(sample.toStdString()), "--events", events.toStdString(), "--set",
                     "input.tracks=" + file, "--json"});
        QVERIFY2(std::abs(run.json()["trackml_score"].toDouble() - score) < 0.0005,
                 (run.errors() + run.output()).c_str());
    }

    void shardsMergeToTheWholeRunAndListTheFile() {
        QCOMPARE(onExample({"booklet"}, {"--out", at("seeds")}).status(), 0);
        const Words results =
            ownTracks() + Words{"--set", "input.seeds=" + at("seeds"), "--set", "input.where=r < 600"};
        Program whole = onExample({"tracks"}, results + Words{"--out", at("whole"), "--json"});
        for (const std::string shard : {"0", "1"})
            QCOMPARE(onExample({"tracks"}, results + Words{"--shard", shard + "/2", "--out", at("shards/" + shard)})
                         .status(),
                     0);
        Program merged({"merge", at("shards"), "--out", at("merged"), "--json"});
        QCOMPARE(whole.status() + merged.status(), 0);
        QVERIFY(tablesIn(at("merged")) == tablesIn(at("whole")));
        QVERIFY(whole.json()["deselected_tracks"].toInt() > 0);
        for (const char* key : {"inputs", "warnings", "deselected_tracks", "listed_seeds", "trackml_score"})
            QCOMPARE(merged.json()[key], whole.json()[key]);
        VERIFY_CONTAINS(whole.json()["inputs"][1]["path"].toString().toStdString(), "own/track_hits.csv");
    }

    void theyAreFoldedAndCompared() {
        const Words one{"--set", "input.tracks=" + m_folder.write("one.csv", "event,track,hit_id\n0,0,1\n").string()};
        Program fold =
            onExample({"fold"}, one + Words{"--set", "fold.table=tracks", "--set", "fold.by=input_track", "--json"});
        QCOMPARE(fold.json()["groups"], 1);
        QCOMPARE(fold.json()["inputs"].toArray().size(), 1);
        VERIFY_CONTAINS(fold.errors(), "input.tracks has nothing for 2 events");

        QCOMPARE(onExample({"tracks"}, one + Words{"--out", at("one")}).status(), 0);
        const QJsonObject compared = Program({"compare", at("own"), at("one"), "--json"}).json();
        QVERIFY(compared["figures"]["matched_targets"]["reference"].toInt() > 0);
        QCOMPARE(compared["particles"]["lost"].toArray().size(),
                 compared["figures"]["matched_targets"]["reference"].toInt());
    }

    void theyAreNeverWrittenOver() {
        const auto before = tablesIn(at("own"));
        for (const std::string path : {"own", "own/track_hits.csv", "own/*_hits.csv"})
            VERIFY_CONTAINS(
                onExample({"tracks"}, {"--set", "input.tracks=" + at(path), "--out", at("own"), "--force"}).errors(),
                "input");
        QVERIFY(tablesIn(at("own")) == before);
    }

    void whatCannotChangeThemIsNotVaried() {
        const Words seeds{"--set",
                          "input.seeds=" + m_folder.write("s.csv", "event,bottom,middle,top\n0,1,2,3\n").string()};
        VERIFY_CONTAINS(onExample({"sweep", "--vary", "booklet.min_pt=1,2"}, seeds).errors(),
                        "booklet.min_pt changes nothing, since the seeds come from input.seeds");
        VERIFY_CONTAINS(onExample({"sweep", "--of", "tracks", "--vary", "tracks.max_chi2=9,20"}, ownTracks()).errors(),
                        "since the tracks come from input.tracks");
        VERIFY_CONTAINS(onExample({"tune", "--maximize", "efficiency"}, seeds).errors(), "changes nothing");
        VERIFY_CONTAINS(onExample({"tune", "--of", "tracks", "--maximize", "trackml_score"}, ownTracks()).errors(),
                        "changes nothing");
        QCOMPARE(onExample({"sweep", "--of", "tracks", "--vary", "truth.min_pt=1,2"}, ownTracks()).status(), 0);
    }

    void badResultsAndExplainAreRefused() {
        const std::string file = m_folder.write("bad.csv", "event,track,hit_id\n2,0,1\n2,0,99999\n");
        Program bad = onExample({"tracks"}, {"--set", "input.tracks=" + file});
        QCOMPARE(bad.status(), 2);
        VERIFY_CONTAINS(bad.errors(), "bad.csv:3: event 2 has no hit 99999");
        VERIFY_CONTAINS(onExample({"booklet"}, {"--set", "input.seeds=" + at("own")}).errors(), "has no seeds.csv");
        QCOMPARE(onExample({"explain", "--of", "tracks"}, ownTracks()).status(), 2);
    }
};

SEEDBED_TEST(OutsideCommandsTest)

} // namespace seedbed::test

#include "outside_commands_test.moc"
