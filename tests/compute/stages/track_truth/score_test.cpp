#include "compute/input/tables/csv_reader.h"
#include "compute/stages/track_truth/hit_weights.h"
#include "tests/compute/stages/track_truth/scoring.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

using namespace seedbed;
using namespace seedbed::test;

namespace {

/// Five hits of particle 7 on a line, the outermost first, and then a noise hit. `truth` lists the same six.
std::shared_ptr<const Event> weighedEvent(const std::string& particle, const std::string& truth = "") {
    const Folder folder;
    std::string hits = "hit_id,x,y,z,volume_id,layer_id,module_id\n";
    for (int i = 1; i <= 6; ++i)
        hits += fmt::format("{},{},0,{},8,2,1\n", i, 300 - 40 * i, -300 + 40 * i);
    folder.write("event000000001-hits.csv", hits);
    folder.write("event000000001-truth.csv",
                 truth.empty() ? "hit_id,particle_id\n1,7\n2,7\n3,7\n4,7\n5,7\n6,0\n" : truth);
    folder.write("event000000001-particles.csv", "particle_id,vx,vy,vz,py,pz,q,px,nhits\n7,0,0,0,0,-1,1," + particle);
    return Tracked({{"input.paths", folder.path().string()}}).data->event(0);
}

std::string weightsText(const Event& event, double scale = 1) {
    std::string text;
    for (const double weight : trackmlWeights(event, true))
        text += fmt::format("{:.4g} ", weight * scale);
    return text;
}

std::vector<TracksOfEvent> readSubmission(const std::filesystem::path& path) {
    const Table rows = CsvFile(path).read([](const std::string&) { return ReadAs::Integer; }).table;
    const Column &events = rows["event_id"], &hits = rows["hit_id"], &numbers = rows["track_id"];
    std::map<std::uint64_t, std::map<std::uint64_t, HitIds>> byEvent;
    for (std::size_t row = 0; row < rows.rowCount(); ++row)
        if (numbers.integer(row) != 0)
            byEvent[events.integer(row)][numbers.integer(row)].push_back(hits.integer(row));
    std::vector<TracksOfEvent> tracks;
    for (const auto& [event, ofEvent] : byEvent) {
        tracks.emplace_back();
        for (const auto& [number, ids] : ofEvent)
            tracks.back().push_back(ids);
    }
    return tracks;
}

} // namespace

class ScoreTest : public QObject {
    Q_OBJECT
private slots:
    void weighsHitsByOrderAndMomentum() {
        // Over five hits the profile is 10, 6, 3, 3, 6, and over nine it is as given.
        QCOMPARE(weightsText(*weighedEvent("3,5\n"), 28), "6 3 3 6 10 0 ");
        QCOMPARE(weightsText(*weighedEvent("1.75,5\n"), 28 / 0.6), "6 3 3 6 10 0 ");
        QCOMPARE(weightsText(*weighedEvent("0.06,9\n"), 49 / 0.2), "3 5 6 8 10 0 ");
        QCOMPARE(weightsText(*weighedEvent("0.04,5\n")), "0 0 0 0 0 0 ");
        QCOMPARE(weightsText(*weighedEvent("3,3\n")), "0 0 0 0 0 0 ");
    }

    void takesTheTruthsOwnWeights() {
        const std::string header = "hit_id,particle_id,weight\n";
        QCOMPARE(weightsText(*weighedEvent("3,5\n", header + "5,7,0.5\n1,7,0.125\n2,7,0.25\n3,7,0\n6,0,0.125\n")),
                 "0.125 0.25 0 0 0.5 0.125 ");
        VERIFY_CONTAINS(errorOf([&] { weightsText(*weighedEvent("3,5\n", header + "1,7,1\n2,7,-2\n")); }),
                        "gives hit 2 of event 1 the weight -2");
    }

    void givesThePeersTheirKnownScores_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("set");
        QTest::addColumn<double>("score");
        QTest::newRow("Mikado") << "mikado" << "trackml-truth" << 0.9662;
        QTest::newRow("FASTrack") << "fastrack" << "trackml-truth" << 0.9615;
        QTest::newRow("Mikado on three events") << "mikado" << "trackml-fast" << (0.9690 + 0.9771 + 0.9804) / 3;
        QTest::newRow("Mikado in the barrel") << "mikado" << "trackml-barrel" << 0.7995;
    }

    void givesThePeersTheirKnownScores() {
        QFETCH(const QString, program);
        QFETCH(const QString, set);
        QFETCH(const double, score);
        SKIP_WITHOUT_DATA("peer-tracks");
        SKIP_WITHOUT_DATA(set.toStdString());
        const Tracked input({{"input.paths", publicData(set.toStdString()).string()}});
        const auto tracks = readSubmission(publicData("peer-tracks") / (program + "-" + set + ".csv.gz").toStdString());
        QCOMPARE(tracks.size(), input.data->events.size());
        const double actual = scored(*input.data, tracks)["trackml_score"].value();
        QVERIFY2(std::abs(actual - score) < 1e-4, std::to_string(actual).c_str());
    }
};

SEEDBED_TEST(ScoreTest)
#include "score_test.moc"
