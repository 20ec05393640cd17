#include "compute/stages/seeding/links.h"
#include "compute/stages/seeding/no_seeds.h"
#include "tests/compute/stages/seeding/booklet_fixtures.h"

#include <ranges>
#include <set>
#include <thread>

using namespace seedbed;
using test::Integers;

namespace {

/// A straight track along x through rows 10 mm apart. Its hit in row i has the id `firstId + i`.
std::vector<test::PlacedHit> straightTrack(std::uint32_t rowCount, std::uint64_t firstId) {
    std::vector<test::PlacedHit> hits;
    hits.reserve(rowCount);
    for (std::uint32_t row = 0; row < rowCount; ++row)
        hits.push_back({row, firstId + row, 100.0F + 10 * row, 0, 5.0F * row});
    return hits;
}

Study plainLinks(std::int64_t rowGap) {
    return Study().set(settings::bookletMethod, Method::Links).set(settings::rowGap, rowGap);
}

/// The chains of the first event as (bottom id, middle id, top id, length), from a search of all triples.
std::set<Integers> chainsOfAllTriples(const Dataset& data, const Study& study) {
    const Event& event = *data.event(0);
    const LinkPlan plan = planLinks(study, data.layout);
    const Integers ids = test::integers(event.hits["hit_id"]);
    const auto at = [&](std::uint32_t hit) {
        const auto value = [&](const char* name) { return event.hits[name].values<float>()[hit]; };
        return shared::LinkVector{value("x") - data.beam.x, value("y") - data.beam.y, value("z")};
    };
    const auto hitsOf = [&](std::size_t row) {
        return std::views::iota(event.layerStarts[row], event.layerStarts[row + 1]);
    };
    std::map<std::uint64_t, std::set<std::tuple<float, std::uint64_t, std::uint64_t>>> passing;
    for (std::size_t row = plan.cuts.layerGap; row + plan.cuts.layerGap < data.layout.size(); ++row)
        for (const std::uint32_t hit : hitsOf(row))
            for (const std::uint32_t below : hitsOf(row - plan.cuts.layerGap))
                for (const std::uint32_t above : hitsOf(row + plan.cuts.layerGap)) {
                    const auto centre = shared::linkCentre(at(hit), plan.alongR[row]);
                    const float kink =
                        kinkBetween(linkDirection(at(below), at(hit)), linkDirection(at(hit), at(above)));
                    if (isLinkCandidate(plan.cuts, centre, at(below)) &&
                        isLinkCandidate(plan.cuts, centre, at(above)) && kink <= plan.cuts.kink)
                        passing[ids[hit]].insert({kink, ids[below], ids[above]});
                }
    std::map<std::uint64_t, std::uint64_t> up;
    std::set<std::uint64_t> linkedDown;
    for (const auto& [id, pairs] : passing) {
        const std::uint64_t above = std::get<2>(*pairs.begin());
        if (passing.contains(above) && std::get<1>(*passing[above].begin()) == id)
            linkedDown.insert(up[id] = above);
    }
    std::set<Integers> chains;
    for (const auto& [id, second] : up) {
        std::uint64_t length = 1;
        for (std::uint64_t hit = id; up.contains(hit); hit = up[hit])
            ++length;
        if (!linkedDown.contains(id) && length >= 3)
            chains.insert({id, second, up[second], length});
    }
    return chains;
}

std::set<Integers> chainsOf(const test::BookletOutcome& outcome) {
    const Table& seeds = outcome.tables.at("seeds");
    std::set<Integers> chains;
    for (std::size_t i = 0; i < seeds.rowCount(); ++i)
        chains.insert({seeds["bottom"].integer(i), seeds["middle"].integer(i), seeds["top"].integer(i),
                       seeds["length"].integer(i)});
    return chains;
}

} // namespace

class LinksTest : public QObject {
    Q_OBJECT
    static std::string funnelOf(const test::BookletOutcome& outcome) {
        const Metrics& found = outcome.metrics;
        return toText(found["pairs"]) + " " + toText(found["triplets"]) + " " + toText(found["seeds"]);
    }

private slots:
    void chainsAStraightTrack() {
        // The outer two rows on each side have no pair to choose, and the even and odd rows chain apart.
        const Dataset data = test::barrelEvent(11, straightTrack(11, 100));
        const test::BookletOutcome outcome = test::referenceBooklet(data, plainLinks(2));
        QCOMPARE(chainsOf(outcome), (std::set<Integers>{{102, 104, 106, 4}, {103, 105, 107, 3}}));
        QCOMPARE(funnelOf(outcome), "14 7 2");
        const Table& seeds = outcome.tables.at("seeds");
        QCOMPARE(test::integers(seeds["row"]), (Integers{2, 3}));
        QCOMPARE(seeds["eta"].values<float>()[0], std::asinh(0.5F));
        QCOMPARE(seeds["phi"].number(0), 0);
        QCOMPARE(seeds["z0"].number(0), -50);
        QVERIFY(seeds["pt"].isMissing(0) && seeds["is_true"].isMissing(0));
        QCOMPARE(test::deviceDifference(data, plainLinks(2), outcome), "");
    }

    void cutsAtTheKinkOfAHandWorkedTriple() {
        // Directions (1, 0, 0) and (0.96, 0, 0.28) differ by √0.08 = 0.28284.
        std::vector<test::PlacedHit> hits{
            {0, 0, 100, 0, 0}, {1, 1, 124, 0, 0}, {2, 2, 148, 0, 0}, {3, 3, 172, 0, 7}, {4, 4, 196, 0, 14}};
        const Dataset data = test::barrelEvent(5, hits);
        const auto seedsWith = [&](const Study& study) {
            return test::referenceBooklet(data, study).metrics["seeds"].count();
        };
        Study study = plainLinks(1).set(settings::linkKink, 0.28285).set(settings::linkReach, 7);
        QCOMPARE(seedsWith(study), 1U);
        QCOMPARE(seedsWith(Study(study).set(settings::linkPhi, 0)), 1U);
        QCOMPARE(seedsWith(Study(study).set(settings::linkKink, 0.28283)), 0U);
        QCOMPARE(seedsWith(Study(study).set(settings::linkReach, 6.99999)), 0U);
    }

    void crossesTheSeamOnEveryGrid() {
        std::vector<test::PlacedHit> hits;
        hits.reserve(5);
        for (std::uint32_t row = 0; row < 5; ++row)
            hits.push_back({row, row, -100.0F - 10 * row, 0.5F - 0.25F * row, 0});
        const Dataset data = test::barrelEvent(5, hits);
        for (const std::int64_t phiBins : {1, 2, 3, 128, 5000}) {
            const Study study = plainLinks(1).set(settings::gridPhiBins, phiBins);
            const test::BookletOutcome outcome = test::referenceBooklet(data, study);
            QCOMPARE(chainsOf(outcome), (std::set<Integers>{{1, 2, 3, 3}}));
            QCOMPARE(test::deviceDifference(data, study, outcome), "");
        }
    }

    void givesTiesToTheLowerIds() {
        // The ids differ in their high word one way, and in their low word the other.
        std::vector<test::PlacedHit> hits = straightTrack(5, (2ULL << 32) + 10);
        std::ranges::copy(straightTrack(5, (1ULL << 32) + 20), std::back_inserter(hits));
        const Dataset data = test::barrelEvent(5, hits);
        const test::BookletOutcome outcome = test::referenceBooklet(data, plainLinks(1));
        QCOMPARE(test::integers(outcome.tables.at("seeds")["bottom"]), Integers{(1ULL << 32) + 21});
        QCOMPARE(test::deviceDifference(data, plainLinks(1), outcome), "");
    }

    void equalsASearchOfAllTriples() {
        Dataset data = test::withShuffledIds(test::randomEvents({std::vector<std::uint32_t>(9, 60)}), 40);
        data.beam = {1.5F, -2};
        for (const double phi : {0.5, 2.9, 4.0}) {
            for (const double reach : {40.0, infinity}) {
                const Study study = test::wideLinks().set(settings::linkPhi, phi).set(settings::linkReach, reach);
                const std::set<Integers> expected = chainsOfAllTriples(data, study);
                QVERIFY(!expected.empty());
                QCOMPARE(chainsOf(test::referenceBooklet(data, study)), expected);
            }
        }
    }

    void isTheSameOnEveryGrid() {
        const Dataset data =
            test::randomEvents({std::vector<std::uint32_t>(24, 100), std::vector<std::uint32_t>(24, 50)});
        const test::BookletOutcome expected = test::referenceBooklet(data, test::wideLinks(1, 1));
        QVERIFY(expected.metrics["seeds"].count() > 10);
        for (const Study& study : {test::wideLinks(1, 2), test::wideLinks(7, 3), test::wideLinks(200, 64),
                                   test::wideLinks().set(settings::gridAxis, AxisChoice::R),
                                   test::wideLinks().set(settings::gridAxis, AxisChoice::Z),
                                   test::wideLinks().set(settings::gridZMin, 0).set(settings::gridRMax, 50)}) {
            QCOMPARE(test::differenceOf(test::referenceBooklet(data, study), expected), "");
            QCOMPARE(test::deviceDifference(data, study, expected), "");
        }
    }

    void takesEventsWithoutHits() {
        const Dataset data = test::barrelEvent(5, {});
        const test::BookletOutcome outcome = test::referenceBooklet(data, plainLinks(1));
        QCOMPARE(funnelOf(outcome), "0 0 0");
        QCOMPARE(test::integers(outcome.tables.at("rows")["count"]), Integers(5));
        QCOMPARE(test::deviceDifference(data, plainLinks(1), outcome), "");
    }

    void namesTheStepThatLeftNoSeeds() {
        std::vector<test::PlacedHit> hits = straightTrack(5, 0);
        hits[0].z = 1;
        const Dataset data = test::barrelEvent(5, hits);
        const auto why = [&](const Study& study) {
            return whyNoSeeds(test::referenceBooklet(data, study).metrics, study);
        };
        VERIFY_CONTAINS(why(plainLinks(1).set(settings::linkReach, 1)), "no hit has a candidate");
        VERIFY_CONTAINS(why(plainLinks(2)), "straight enough");
        VERIFY_CONTAINS(why(plainLinks(1)), "no three hits");
        QCOMPARE(why(plainLinks(1).set(settings::linkKink, 1)), "");
        VERIFY_CONTAINS(why(plainLinks(1).set(settings::linkKink, 1).set(settings::bookletFirstRow, 2)), "first_row");
        VERIFY_CONTAINS(why(plainLinks(1).set(settings::bookletFirstRow, 0)), "still none, no three hits");
        VERIFY_CONTAINS(why(Study().set(settings::deltaRMin, 50)), "pair cuts");
    }

    void findsTheVeloCounts() {
        SKIP_WITHOUT_DATA("velo");
        for (const auto& [file, seeds, trueSeeds] :
             {std::tuple("velo_event_1.json", 219U, 213U), {"velo_event_3.json", 270U, 263U}}) {
            const Study study =
                test::studyOf(test::publicData("velo") / file).set(settings::bookletMethod, Method::Links);
            const auto data = loadDataset(study);
            const test::BookletOutcome outcome = test::referenceBooklet(*data, study);
            QCOMPARE(outcome.metrics["seeds"].count(), seeds);
            QCOMPARE(outcome.metrics["fake_rate"].counts.whole - outcome.metrics["fake_rate"].count(), trueSeeds);
            QCOMPARE(test::deviceDifference(*data, study, outcome), "");
        }
    }

    void flagsAndStopsASearchOfHours() {
        const Dataset data = test::randomEvents({std::vector<std::uint32_t>(5, 30000)});
        const Study study = test::wideLinks().set(settings::linkPhi, 4).set(settings::linkReach, infinity);
        const std::vector<Problem> problems = findBookletProblems(study, &data, std::nullopt);
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].severity, Severity::Caution);
        VERIFY_CONTAINS(problems[0].message, "minutes");

        const auto runAndStop = [&](auto& backend) {
            const auto grid = test::gridOn(backend, data, study);
            std::stop_source source;
            const std::jthread stopper([&] {
                std::this_thread::sleep_for(std::chrono::milliseconds(50));
                source.request_stop();
            });
            findSeeds(backend, grid, data, study, source.get_token());
        };
        Host host;
        QVERIFY_THROWS_EXCEPTION(Cancelled, runAndStop(host));
        SKIP_WITHOUT_DEVICE();
        Stream stream(*test::device());
        QVERIFY_THROWS_EXCEPTION(Cancelled, runAndStop(stream));
    }

    void refusesAGapThatLeavesNoChain() {
        const Dataset data = test::barrelEvent(8, straightTrack(8, 0));
        QVERIFY(findBookletProblems(plainLinks(1), &data, std::nullopt).empty());
        const std::vector<Problem> problems = findBookletProblems(plainLinks(2), &data, std::nullopt);
        QVERIFY(anyBlocking(problems));
        QCOMPARE(problems[0].key, "booklet.row_gap");
        VERIFY_CONTAINS(problems[0].message, "Lower it to 1");
    }
};

SEEDBED_TEST(LinksTest)
#include "links_test.moc"
