#include "compute/base/expression/settings.h"
#include "compute/input/loading/event_numbers.h"
#include "compute/stages/fold/settings.h"
#include "compute/stages/select/select.h"
#include "tests/compute/input/experiments/owners.h"

#include <fmt/core.h>

#include <cmath>

using namespace seedbed;
using namespace seedbed::test;

namespace {

std::string numbersGiven(std::vector<SourceNumbers> sources) {
    std::vector<std::string> warnings;
    numberEvents(sources, warnings);
    std::string text;
    for (const SourceNumbers& source : sources)
        text += spelled(source.numbers) + ";";
    return text;
}

std::string ambiguityIn(std::string_view hits, Edits edits) {
    const Study study = studyWith(edits);
    const Dataset data = loadText(hits);
    std::vector<Problem> problems = findShadowedColumnProblems(study, data, stages::select, "hits");
    std::ranges::move(findShadowedColumnProblems(study, data, stages::fold, study[settings::foldTable]),
                      std::back_inserter(problems));
    return anyBlocking(problems) ? toText(problems.front()) : "";
}

struct ToyHit {
    int track = 0;
    int layer = 0;
    double phi = 0;
    double cotTheta = 0;
};

/// 120 straight tracks through 4 barrels, sorted by a column of this name. `idOf` gives a track's particle id.
std::string hitsSortedBy(std::string_view name, const auto& valueOf, int (*idOf)(int) = nullptr) {
    std::multimap<int, std::string> rows;
    for (int track = 0; track < 120; ++track) {
        for (int layer = 0; layer < 4; ++layer) {
            const ToyHit hit{track, layer, std::fmod(2.4 * track, 6.283), std::sin(1.7 * track)};
            const double r = 30 + 40 * layer;
            const int value = valueOf(hit);
            rows.emplace(value, fmt::format("{},{},{},{}{}\n", value, r * std::cos(hit.phi), r * std::sin(hit.phi),
                                            r * hit.cotTheta, idOf ? fmt::format(",{}", idOf(track)) : ""));
        }
    }
    std::string text = fmt::format("{},x,y,z{}\n", name, idOf ? ",particle_id" : "");
    for (const auto& [value, row] : rows)
        text += row;
    return text;
}

} // namespace

class EventColumnsTest : public QObject {
    Q_OBJECT
private slots:
    void knowsTheUsualNamesOfEvents() {
        for (const std::string name : {"eventID", "EventNumber", "Event No.", "evt_id", "evtNum", "iEvent", "run"})
            QCOMPARE(eventsOf(loadText("x,y,z," + name + "\n1,0,0,4\n2,0,0,5\n3,0,0,4\n")), "4:1 3;5:2;");
    }

    void refusesToMergeWhatSeemToBeEvents() {
        const std::string rows = "\n1,0,0,4\n2,0,0,5\n3,0,0,4\n4,0,0,5\n";
        VERIFY_CONTAINS(errorLoading("x,y,z,mc_event_key" + rows), "give --set input.columns.event=mc_event_key");
        QCOMPARE(eventsOf(loadText("x,y,z,mc_event_key" + rows, {{"input.columns.event", "mc_event_key"}})),
                 "4:1 3;5:2 4;");
        QCOMPARE(loadText("x,y,z,subevent" + rows).events.size(), 1U);
    }

    void seesEventsInAColumnOfAnyName() {
        const auto event = [](const ToyHit& hit) { return hit.track / 20; };
        for (const std::string& hits : {hitsSortedBy("k", event), hitsSortedBy("k", event, [](int i) { return i + 1; }),
                                        hitsSortedBy("k", event, [](int i) { return i % 20 + 1; })}) {
            VERIFY_CONTAINS(errorLoading(hits), "give --set input.columns.event=k; otherwise rename it sub_k");
            QCOMPARE(loadText(hits, {{"input.columns.event", "k"}}).events.size(), 6U);
            QCOMPARE(loadText("sub_" + hits).events.size(), 1U);
        }
        for (const std::string name : {"trigger", "frame", "bx", "spill", "timeframe", "collision_id"})
            VERIFY_CONTAINS(errorLoading("x,y,z," + name + "\n1,0,0,4\n2,0,0,4\n3,0,0,5\n4,0,0,5\n"),
                            "column " + name + " seems to tell several events apart");
    }

    void takesNoPartOfAnEventForAnEvent() {
        const auto isOneEvent = [](std::string_view name, const auto& valueOf) {
            return loadText(hitsSortedBy(name, valueOf)).events.size() == 1 &&
                   loadText(hitsSortedBy(name, valueOf, [](int i) { return i + 1; })).events.size() == 1;
        };
        QVERIFY(isOneEvent("k", [](const ToyHit& hit) { return hit.layer; }));
        QVERIFY(isOneEvent("k", [](const ToyHit& hit) { return hit.track; }));
        QVERIFY(isOneEvent("k", [](const ToyHit& hit) { return static_cast<int>(hit.phi / 1.6); }));
        QVERIFY(isOneEvent("k", [](const ToyHit& hit) { return static_cast<int>(2 + 2 * hit.cotTheta); }));
        QVERIFY(isOneEvent("k", [](const ToyHit& hit) { return (hit.track + hit.layer) % 2; })); // a module's side
        QVERIFY(isOneEvent("k", [](const ToyHit& hit) {                                          // the time of flight
            return static_cast<int>((1 + hit.layer) * std::hypot(1, hit.cotTheta));
        }));
        QVERIFY(isOneEvent("vertex_id", [](const ToyHit& hit) { return hit.track / 20; }));
    }

    void keepsRunsApart() {
        constexpr std::string_view hits = "run,event,x,y,z,particle_id\n2,5,1,0,0,7\n1,5,2,0,0,7\n1,6,3,0,0,7\n";
        const Dataset data = loadFiles(
            {{"hits.csv", hits}, {"particles.csv", "runNumber,event,particle_id,pt\n1,6,7,3\n2,5,7,1\n1,5,7,2\n"}});
        QCOMPARE(eventsOf(data), "0:2;1:3;2:1;");
        QCOMPARE(particlesOf(data, "pt", 0) + particlesOf(data, "pt", 1) + particlesOf(data, "pt", 2), "231");
        QCOMPARE(spelled(data.event(1)->hits["input_event"]), "6");
        VERIFY_CONTAINS(errorLoadingFiles({{"hits.csv", hits}, {"particles.csv", "event,particle_id,pt\n5,7,1\n"}}),
                        "particles.csv: there is no column of runs");
        QCOMPARE(eventsOf(loadText("run,event,x,y,z\nb,5,1,0,0\na,6,2,0,0\n")), "5:1;6:2;");
    }

    void keepsRunsApartAcrossFiles() {
        const std::string header = "run,event,x,y,z\n";
        QCOMPARE(eventsOf(loadFiles({{"a.csv", header + "2,0,1,0,0\n"}, {"b.csv", header + "1,0,2,0,0\n"}})),
                 "0:2;1:1;");
        VERIFY_CONTAINS(errorLoadingFiles({{"a.csv", header + "2,0,1,0,0\n"}, {"b.csv", header + "2,0,2,0,0\n"}}),
                        "b.csv: event 0 of run 2 is also in");
    }

    void keepsEventsThatHaveParticlesAndNoHits() {
        const std::pair particles("particles.csv", "event,particle_id,pt\n0,7,1\n1,7,2\n2,7,3\n");
        const Dataset data = loadFiles({{"hits.csv", "event,x,y,z,particle_id\n1,5,0,0,7\n"}, particles});
        QCOMPARE(eventsOf(data), "0:;1:5;2:;");
        QCOMPARE(particlesOf(data, "pt", 2), "3");
        QCOMPARE(eventsOf(loadFiles({{"hits.csv", "event,x,y,z,particle_id\n"}, particles})), "0:;1:;2:;");
        QCOMPARE(eventsOf(loadFiles({{"event4-hits.csv", "event,x,y,z,particle_id\n"}})), "4:;");
        VERIFY_CONTAINS(errorLoadingFiles({{"hits.csv", "event,x,y,z,particle_id\n9,5,0,0,7\n"}, particles}),
                        "particles.csv: its events are not those of");
        VERIFY_CONTAINS(errorLoadingFiles({{"hits.csv", "x,y,z,particle_id\n5,0,0,7\n"}, particles}),
                        "nothing says which of its events");
    }

    void leavesOutEventsThatWereCutFromTheHits() {
        const Dataset data = loadFiles({{"hits.csv", "event,x,y,z\n1,5,0,0\n"},
                                        {"truth.csv", "event,hit_id,particle_id\n1,0,7\n2,0,7\n"},
                                        {"particles.csv", "event,particle_id,pt\n0,7,1\n1,7,2\n2,7,3\n"}});
        QCOMPARE(eventsOf(data), "0:;1:5;");
        VERIFY_CONTAINS(warningsOf(data), "hits.csv lacks; the first is event 2");
    }

    void jobsFollowOneAnother() {
        QCOMPARE(numbersGiven({{.numbers = {0, 1}, .inName = 7}, {.numbers = {0}, .inName = 1}, {.numbers = {0, 1}}}),
                 "0 1;2;3 4;");
        QCOMPARE(numbersGiven({{.numbers = {5}, .numbered = true}, {.numbers = {0, 1}}}), "5;6 7;");
        const auto job = [](std::vector<std::uint64_t> numbers) {
            return SourceNumbers{.numbers = std::move(numbers), .numbered = true, .followsOn = true};
        };
        QCOMPARE(numbersGiven({job({4, 5}), job({8})}), "4 5;8;");
        QCOMPARE(numbersGiven({job({4, 5}), job({5}), job({9})}), "0 1;2;3;");
    }

    void refusesNamesThatTheFileUsesOtherwise() {
        constexpr std::string_view fromOne = "x,y,z,layer\n30,0,1,1\n70,0,2,2\n",
                                   fromZero = "x,y,z,layer\n30,0,1,0\n70,0,2,1\n";
        VERIFY_CONTAINS(ambiguityIn(fromOne, {{"fold.where", "layer == 1"}}), "fold.where: \"layer\" is ambiguous");
        VERIFY_CONTAINS(ambiguityIn(fromOne, {{"define.inner", "layer < 2"}}),
                        "Write input_layer for the file's column");
        QCOMPARE(ambiguityIn(fromOne, {{"fold.where", "layer_id == 1"}}), "");
        QCOMPARE(ambiguityIn(fromZero, {{"fold.where", "layer == 1"}}), "");
        VERIFY_CONTAINS(ambiguityIn("x,y,z,phi\n0,-5,0,4.712\n", {{"input.where", "phi > 4"}}), "\"phi\" is ambiguous");
        QCOMPARE(ambiguityIn("x,y,z,phi\n0,-5,0,-1.571\n", {{"input.where", "phi < 0"}}), "");
    }
};

SEEDBED_TEST(EventColumnsTest)
#include "event_columns_test.moc"
