#include "compute/analysis/explain/explain_stage.h"
#include "compute/base/core/files.h"
#include "compute/pipeline/stage.h"
#include "compute/pipeline/verify.h"
#include "compute/stages/track_picture/layer_visits.h"
#include "tests/compute/stages/outside/outside_input.h"

using namespace seedbed;
using namespace seedbed::test;

class OutsideTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    const TrackInput m_example = exampleInput("silicon", 60, 2);
    HandMadeHits m_helix;
    int m_files = 0;

    TrackInput given(TrackInput input, const Setting<std::vector<std::string>>& setting, std::string_view text,
                     const std::string& name = "results.csv") {
        input.study.set(setting, {m_folder.write(std::string(++m_files, 'a') + '-' + name, text)});
        return input;
    }

    static std::string refusalOf(const TrackInput& input) {
        return errorOf([&] { pipelineOn(nullptr, input)->counts({stages::outsideSeeds, stages::outsideTracks}); });
    }

    static std::string warningsOf(Pipeline& pipeline) { return joined(outsideWarnings(pipeline, allStages()), "\n"); }

private slots:
    /// Hits 1 to 6 are on a helix of 0.5 GeV, with 3 and 4 in one layer.
    void initTestCase() {
        for (const auto& [layer, r] : {std::pair(0, 30), {1, 70}, {2, 120}, {2, 122}, {3, 170}, {4, 260}})
            m_helix.addOnHelix(layer, r, 0.5, 1, -0.7);
        m_helix.addBarrelEnds(std::array{30.0, 70.0, 120.0, 170.0, 260.0});
    }

    void ourTracksReadBackAreJudgedAndFittedAsBefore() {
        const auto own = pipelineOn(nullptr, m_example);
        const auto back = pipelineOn(nullptr, given(m_example, settings::inputTracks, ownTracksAsCsv(m_example)));
        const Stages judging{stages::fitting, stages::truth, stages::trackTruth};
        const Counts counts = own->counts(judging);
        for (const auto& [name, count] : back->counts({stages::fitting, stages::trackTruth}))
            QCOMPARE(count, counts.at(name));
        const Metrics metrics = back->metrics(jobs::tracks);
        QVERIFY(metrics["track_efficiency"] == own->metrics(jobs::tracks)["track_efficiency"]);
        QVERIFY(!metrics.has("seeds") && !metrics.has("efficiency") && !metrics.has("fake_rate"));
        QCOMPARE(back->table(tables::trackParticles)["target"].numbers(),
                 own->table(tables::trackParticles)["target"].numbers());
        QVERIFY(!back->timings({stages::seeding}).contains("booklet"));
        COMPARE_TABLES(back->table(tables::submission), own->table(tables::submission));
        const Table before = own->table(tables::tracks), after = back->table(tables::tracks);
        QVERIFY(before.rowCount() > 100);
        for (const char* name : {"track", "hits", "layers", "purity"})
            QCOMPARE(after[name].numbers(), before[name].numbers());
        for (const std::string name : {"qop", "d0", "z0"})
            for (std::size_t row = 0; row < before.rowCount(); ++row)
                QVERIFY(std::abs(after[name].number(row) - before[name].number(row)) <
                        0.2 * before["sigma_" + name].number(row));
        QVERIFY(after["holes"].isMissing(0) && after["found_in_pass"].isMissing(0));
        QCOMPARE(warningsOf(*back), "");
    }

    void ourSeedsReadBackAreJudgedAndFollowedAsBefore() {
        const TrackInput input =
            m_example.with({"tracks.passes=[{min_layers = 8}, {}]", "booklet.seeds_per_middle=99"});
        const auto own = pipelineOn(nullptr, input);
        const Table seeds = own->table(tables::seeds);
        // A cut that leaves no seed of our own must not matter.
        const TrackInput outside = given(input.with({"booklet.min_pt=1000"}), settings::inputSeeds,
                                         shuffledCsv(seeds, {"event", "top", "bottom", "middle", "weight"}));
        const auto back = pipelineOn(device(), outside);
        for (const char* name : {"bottom", "middle", "top", "weight", "eta", "charge"})
            QCOMPARE(back->table(tables::seeds)[name].numbers(), seeds[name].numbers());
        QCOMPARE(back->counts({stages::truth}), own->counts({stages::truth}));
        QVERIFY(own->table(tables::trackHits).rowCount() > 500);
        COMPARE_TABLES(back->table(tables::trackHits), own->table(tables::trackHits));
        QCOMPARE(visitsOfTrack(*back, 3).size(), visitsOfTrack(*own, 3).size());
        QVERIFY(!back->metrics(jobs::booklet).has("pairs"));
    }

    void aTrackInAnyOrderIsFittedToItsHelix() {
        const auto pipeline = pipelineOn(nullptr, given(m_helix.load(), settings::inputTracks,
                                                        "track_id,hit_ids\n77,[6 4 1 3 5 2 4]\n5,[2 1]\n6,[5]\n"));
        const Table tracks = pipeline->table(tables::tracks);
        QCOMPARE(tracks["input_track"].numbers(), (std::vector<double>{77, 5, 6}));
        QCOMPARE(tracks["layers"].numbers(), (std::vector<double>{5, 2, 1}));
        QCOMPARE(pipeline->table(tables::trackHits)["hit_id"].numbers(),
                 (std::vector<double>{1, 2, 3, 4, 5, 6, 1, 2, 5}));
        QVERIFY(std::abs(tracks["pt"].number(0) - 0.5) < 0.005 && std::abs(tracks["phi"].number(0) - 1) < 0.001);
        QVERIFY(tracks["pt"].isMissing(1) && tracks["pt"].isMissing(2));
        QCOMPARE(pipeline->counts({stages::fitting})["unfitted_tracks"], 0U);
        QCOMPARE(visitsOfTrack(*pipeline, 1).size(), 2U);
        VERIFY_CONTAINS(warningsOf(*pipeline), "1 track with the same hit twice");
        VERIFY_CONTAINS(warningsOf(*pipeline), "2 tracks of under three hits");
    }

    void aSeedHasItsHelixAndThreeHits() {
        const auto pipeline =
            pipelineOn(nullptr, given(m_helix.load(), settings::inputSeeds, "seed,hit_ids\n0,[6 5 2 1]\n1,[1 2]\n"));
        const Table seeds = pipeline->table(tables::seeds);
        QCOMPARE(seeds["top"].numbers(), std::vector<double>{5});
        QVERIFY(std::abs(seeds["pt"].number(0) - 0.5) < 1e-4 && seeds["d0"].number(0) < 1e-3);
        VERIFY_CONTAINS(warningsOf(*pipeline), "1 seed of more than three hits");
        VERIFY_CONTAINS(warningsOf(*pipeline), "1 seed of under three hits");
    }

    void aSeedsWeightIsTakenFromItsRows() {
        const auto pipeline =
            pipelineOn(nullptr, given(m_helix.load(), settings::inputSeeds,
                                      "seed_id,hit_id,weight\n0,1,7\n0,2,\n0,3,7\n1,2,4\n1,3,4\n1,5,5\n"));
        QCOMPARE(pipeline->table(tables::seeds)["weight"].numbers(), (std::vector<double>{7, 4}));
        VERIFY_CONTAINS(warningsOf(*pipeline), "results.csv:7: the rows of a seed differ in weight");
    }

    void hitIdMayHoldLists() {
        const auto pipeline =
            pipelineOn(nullptr, given(m_helix.load(), settings::inputTracks,
                                      "event_id,track_id,hit_id\n0,0,\"[1, 2, 3]\"\n0,1,\"[4, 5]\"\n"));
        QCOMPARE(pipeline->table(tables::tracks)["hits"].numbers(), (std::vector<double>{3, 2}));
    }

    /// As in TrackML, the ids next to a hit's are those of hits close by.
    void idsThatAreOffByOneAreRefused() {
        HandMadeHits hits;
        std::vector<std::pair<int, int>> onTracks;
        hits.add(0, 30, 0, 0);
        for (int id = 2, layer = 0; layer < 4; ++layer) {
            for (int track = 0; track < 40; ++track, id += 3) {
                const double beside = layer % 2 == 0 ? 0.02 : -0.02;
                for (const double apart : {-beside, 0.0, beside})
                    hits.addOnHelix(layer, 40 * (layer + 1), 1, 0.1 * track, 0.02 * track + apart);
                onTracks.emplace_back(track, id + 1);
            }
        }
        const auto refusal = [&, input = hits.load()](int shift) {
            std::string text = "track,hit_id\n";
            for (const auto& [track, id] : onTracks)
                text += fmt::format("{},{}\n", track, id + shift);
            return refusalOf(given(input, settings::inputTracks, text));
        };
        QCOMPARE(refusal(0), "");
        VERIFY_CONTAINS(refusal(1), "results.csv:2: the ids seem to be too high by 1");
        VERIFY_CONTAINS(refusal(-1), "the ids seem to be too low by 1");
    }

    void whatTheSelectionRemovesIsCounted() {
        const char* text = "track,hit_ids\n0,[1 2 3 5 6]\n1,[1 2 3]\n2,[6]\n3,[1 2 6]\n";
        const auto pipeline =
            pipelineOn(nullptr, given(given(m_helix.load({"input.where=r < 200"}), settings::inputTracks, text),
                                      settings::inputSeeds, text));
        QCOMPARE(pipeline->table(tables::tracks)["hits"].numbers(), (std::vector<double>{4, 3, 2}));
        QCOMPARE(pipeline->table(tables::seeds).rowCount(), 2U);
        VERIFY_CONTAINS(warningsOf(*pipeline), "input.where removes hits from 3 tracks");
    }

    void aTrackOfAWholeEventIsLeftOut() {
        const TrackInput input = exampleInput("silicon", 400);
        const Column ids = input.data->event(0)->hits["hit_id"];
        std::string text = "track,hit_id\n";
        for (std::size_t row = 0; row < ids.size(); ++row)
            text += "9," + ids.toText(row) + '\n';
        const auto pipeline = pipelineOn(nullptr, given(input, settings::inputTracks, text));
        QCOMPARE(pipeline->table(tables::tracks).rowCount(), 0U);
        VERIFY_CONTAINS(warningsOf(*pipeline), "1 track of more than 2,000 hits");
    }

    void eventsAreMatchedByNumber() {
        const auto tracksOf = [&](const char* text, const char* name = "v2.csv") {
            return given(m_example, settings::inputTracks, text, name);
        };
        const auto second = pipelineOn(nullptr, tracksOf("track,hit_id\n0,5\n", "event001.csv"));
        QCOMPARE(second->table(tables::tracks)["event"].numbers(), std::vector<double>{1});
        VERIFY_CONTAINS(warningsOf(*second), "input.tracks has nothing for 1 event");
        VERIFY_CONTAINS(warningsOf(*pipelineOn(nullptr, tracksOf("event,track,hit_id\n0,0,5\n1,0,5\n2,0,5\n"))),
                        "v2.csv:4: the results of 1 event that the input lacks");
        VERIFY_CONTAINS(refusalOf(tracksOf("event,track,hit_id\n1,0,5\n2,0,5\n")),
                        "v2.csv:3: this is of event 2, and the input has 2 events from 0 to 1");
        VERIFY_CONTAINS(warningsOf(*pipelineOn(nullptr, tracksOf("event,track,hit_id\n0,,5\n1,-1,5\n"))),
                        "puts no hit");
        VERIFY_CONTAINS(refusalOf(tracksOf("track,hit_id\n0,5\n")), "v2.csv:2: nothing says which event");
    }

    void hitsThatAreNotTheEventsAreRefused() {
        const auto refusal = [&](const char* text) {
            return refusalOf(given(m_helix.load(), settings::inputTracks, text));
        };
        VERIFY_CONTAINS(refusal("track,hit_id\n1,1\n-1,900\n1,800\n"), "results.csv:3: event 0 has no hit 900");
        VERIFY_CONTAINS(refusal("track,hit_id\n1,0\n"), "check that both count from the same number");
        VERIFY_CONTAINS(refusal("track,hit_id,x,y,z\n1,1,16.4,25.1,-21\n1,2,16.4,25.1,-21\n"),
                        "results.csv:3: hit 2 is at (16.4, 25.1, -21.0) mm here");
    }

    void anotherEventsTracksAreRefusedThoughTheirIdsAreValid() {
        const Table own = pipelineOn(nullptr, m_example)->table(tables::trackHits);
        std::string text = "event,track,hit_id\n";
        for (std::size_t row = 0; row < own.rowCount(); ++row)
            if (own["hit_id"].integer(row) <
                std::min(m_example.data->events[0].hitCount, m_example.data->events[1].hitCount))
                text += fmt::format("{},{},{}\n", 1 - own["event"].integer(row), own["track"].toText(row),
                                    own["hit_id"].toText(row));
        const TrackInput swapped = given(m_example, settings::inputTracks, text);
        VERIFY_CONTAINS(refusalOf(swapped), "seem to be the results of another event");
        const TrackInput unchecked = swapped.with({"input.check_results=false"});
        QVERIFY(pipelineOn(nullptr, unchecked)->metrics(jobs::tracks)["track_fake_rate"].value() > 0.9);
        QCOMPARE(findDifference(*pipelineOn(device(), unchecked), *pipelineOn(nullptr, unchecked), jobs::tracks)
                     .value_or(""),
                 "");
    }

    void aFileThatIsWrittenAgainIsReadAgain() {
        const TrackInput input = given(m_helix.load(), settings::inputTracks, "track,hit_id\n0,1\n");
        QCOMPARE(pipelineOn(nullptr, input)->table(tables::tracks).rowCount(), 1U);
        writeFile(input.study[settings::inputTracks][0], "track,hit_id\n0,1\n1,2\n");
        QCOMPARE(pipelineOn(nullptr, input)->table(tables::tracks).rowCount(), 2U);
    }

    void noLossIsBlamedOnOurCuts() {
        const char* text = "event,bottom,middle,top\n0,1,2,3\n1,1,2,3\n";
        const auto ofSeeds = pipelineOn(nullptr, given(m_example, settings::inputSeeds, text));
        const auto ofTracks = pipelineOn(nullptr, given(m_example, settings::inputTracks, text));
        VERIFY_CONTAINS(errorOf([&] { lossesOf(*ofSeeds); }), "The seeds come from input.seeds");
        VERIFY_CONTAINS(errorOf([&] { trackLossesOf(*ofSeeds); }), "The seeds come from input.seeds");
        VERIFY_CONTAINS(errorOf([&] { trackLossesOf(*ofTracks); }), "The tracks come from input.tracks");
        QCOMPARE(errorOf([&] { lossesOf(*ofTracks); }), "");
    }
};

SEEDBED_TEST(OutsideTest)
#include "outside_test.moc"
