#include "compute/stages/tracks/seed_of_track.h"
#include "compute/stages/tracks/settings.h"
#include "tests/compute/stages/tracks/tracking.h"
#include "tests/support/events.h"

#include <numbers>
#include <numeric>

using namespace seedbed;
using namespace seedbed::test;

namespace {

using HitIds = std::vector<std::uint64_t>;

constexpr std::array sixBarrels{30.0, 70.0, 120.0, 180.0, 260.0, 360.0};

/// One track through six barrels, but for some. Its hits have the first ids.
void addTrack(HandMadeHits& hits, std::initializer_list<int> missing = {}) {
    for (int layer = 0; layer < std::ssize(sixBarrels); ++layer)
        if (std::ranges::find(missing, layer) == missing.end())
            hits.addOnHelix(layer, sixBarrels[layer], 1, 3.2, 0.5); // it crosses φ = π
    hits.addBarrelEnds(sixBarrels);
}

/// The reference's, which the device must give too.
TrackResult checkedTracks(const TrackInput& input) {
    TrackResult result = tracksOf(nullptr, input);
    if (const std::string part = differenceBetween(tracksOf(device(), input), result); !part.empty())
        QTest::qFail(("the device differs in " + part).c_str(), __FILE__, __LINE__);
    const auto isSound = [](const FoundTrack& track) {
        const auto numbers = std::bit_cast<std::array<float, 8>>(track.start);
        return std::isfinite(std::reduce(numbers.begin(), numbers.end(), track.quality));
    };
    if (!std::ranges::all_of(result.found.tracks, isSound))
        QTest::qFail("a track is not finite", __FILE__, __LINE__);
    return result;
}

/// The hits of each particle of the first event, by rising id.
std::map<std::uint32_t, HitIds> hitsOfParticles(const Dataset& data) {
    const std::shared_ptr<const Event> event = data.event(0);
    std::map<std::uint32_t, HitIds> hits;
    for (std::size_t row = 0; row < event->hits.rowCount(); ++row)
        for (std::uint32_t i = event->truth->ownerStarts[row]; i < event->truth->ownerStarts[row + 1]; ++i)
            hits[event->truth->owners[i]].push_back(event->hits["hit_id"].integer(row));
    for (auto& [particle, ids] : hits)
        std::ranges::sort(ids);
    return hits;
}

/// Those that have all the hits of a particle, and no other.
std::size_t countPerfect(const TrackResult& result, const Dataset& data) {
    const auto particles = hitsOfParticles(data);
    return std::ranges::count_if(result.hitIds, [&](HitIds ids) {
        std::ranges::sort(ids);
        return std::ranges::any_of(particles, [&](const auto& particle) { return particle.second == ids; });
    });
}

} // namespace

class FollowingTest : public QObject {
    Q_OBJECT
private slots:
    void findsAHelixWithItsMomentum() {
        HandMadeHits hits;
        addTrack(hits);
        const TrackResult result = checkedTracks(hits.load({"tracks.energy_loss=0"}));
        QCOMPARE(result.hitIds, (std::vector<HitIds>{{1, 2, 3, 4, 5, 6}}));
        const FoundTrack& track = result.found.tracks.front();
        QVERIFY(std::abs(track.start.qOverPt - 1) < 1e-3 && std::abs(track.start.cotTheta - 0.5) < 1e-4);
        QCOMPARE(track.holes, 0);
        QCOMPARE(track.layerCount, 6);
    }

    void crossesAsManyHolesAsItMay() {
        HandMadeHits hits;
        addTrack(hits, {3, 4});
        QCOMPARE(checkedTracks(hits.load()).hitIds, (std::vector<HitIds>{{1, 2, 3}}));
        const TrackResult patient = checkedTracks(hits.load({"tracks.max_holes=2", "tracks.hole_cost=1"}));
        QCOMPARE(patient.hitIds, (std::vector<HitIds>{{1, 2, 3, 4}}));
        QCOMPARE(patient.found.tracks.front().holes, 2);
        const TrackResult uncovered = checkedTracks(hits.load({"tracks.layers=[{layer_id = [3, 4], phi = [-1, 1]}]"}));
        QCOMPARE(uncovered.hitIds, patient.hitIds);
        QCOMPARE(uncovered.found.tracks.front().holes, 0);
    }

    void takesOverlapsInTheOrderOfFlight() {
        HandMadeHits hits;
        hits.addOnHelix(2, 123, 1, 3.2, 0.5);
        hits.addOnHelix(4, 256, 1, 3.2, 0.5);
        hits.addOnHelix(1, 70.01, 1, 3.2005, 0.5); // on the sensor of the track's own hit
        addTrack(hits);
        const TrackResult result = checkedTracks(hits.load());
        QCOMPARE(result.hitIds, (std::vector<HitIds>{{4, 5, 6, 1, 7, 2, 8, 9}}));
        QCOMPARE(result.found.tracks.front().layerCount, 6);
        QCOMPARE(checkedTracks(hits.load({"tracks.hits_per_layer=1"})).hitIds.front().size(), 6);
    }

    void givesATieToTheLowerId() {
        HandMadeHits hits;
        hits.addOnHelix(5, 360, 1, 3.2, 0.5);
        addTrack(hits);
        QCOMPARE(checkedTracks(hits.load()).hitIds, (std::vector<HitIds>{{2, 3, 4, 5, 6, 1}}));
    }

    void aBranchLetsTheInnerLayersDecide() {
        // The true hit in layer 1 has scattered, and a false one lies on the helix. Only layer 0 can tell them apart.
        HandMadeHits hits;
        hits.addOnHelix(0, 30, 1, 3.2, 0.5 + 0.6 / 30);
        hits.addOnHelix(1, 70, 1, 3.2, 0.5 + 0.2 / 70);
        hits.addOnHelix(1, 70, 1, 3.2 + 0.15 / 70, 0.5);
        addTrack(hits, {0, 1});
        const TrackInput input = hits.load({"tracks.passes=[{middle_r_min = 150, r_max = 300}]"});
        QCOMPARE(checkedTracks(input).hitIds, (std::vector<HitIds>{{1, 2, 4, 5, 6, 7}}));
        QCOMPARE(std::ranges::count(checkedTracks(input.with({"tracks.branches=0"})).hitIds.front(), 3), 1);
    }

    void findsNearlyEveryTrackOfTheExampleWhole() {
        const TrackInput input = exampleInput("silicon", 500);
        const TrackResult result = checkedTracks(input);
        QVERIFY2(countPerfect(result, *input.data) >= 480, std::to_string(countPerfect(result, *input.data)).c_str());
        QVERIFY(result.hitIds.size() <= 505);
        std::uint64_t tracks = 0;
        for (const PassYield& pass : result.found.passes)
            tracks += pass.tracks;
        QCOMPARE(tracks, result.hitIds.size());
        QVERIFY(result.found.passes.back().freeHits < result.found.passes.front().freeHits / 4);
    }

    void keepsEveryRowOfALongTrack() {
        const TrackInput input = exampleInput("tpc", 30);
        const TrackResult result = checkedTracks(input);
        QCOMPARE(countPerfect(result, *input.data), 30);
        QCOMPARE(std::ranges::max(result.found.tracks, {}, &FoundTrack::hitCount).hitCount, 159);
    }

    void aBookletCutMovesEveryPass() {
        const TrackInput input = exampleInput("silicon", 200);
        QVERIFY(tracksOf(nullptr, input.with({"booklet.min_pt=4"})).hitIds.size() < 60);
        QVERIFY(tracksOf(nullptr, input).hitIds.size() > 190);
    }

    void neitherTheGridNorTheBatchChangesATrack() {
        const TrackInput input = exampleInput("silicon", 150, 3);
        const TrackResult all = checkedTracks(input);
        for (const Edits& grid : {Edits{"grid.bins=1", "grid.phi_bins=1"}, Edits{"grid.bins=200", "grid.phi_bins=3"},
                                  Edits{"grid.axis=z", "grid.z_max=100"}})
            QCOMPARE(tracksOf(device(), input.with(grid)).hitIds, all.hitIds);
        const std::vector second(all.hitIds.begin() + all.found.eventStarts[1],
                                 all.hitIds.begin() + all.found.eventStarts[2]);
        QCOMPARE(tracksOf(device(), input, {.events = EventRange{1, 2}}).hitIds, second);
    }

    void aPassLeavesOutOnlyTheCrowdedEvent() {
        const TrackInput input = exampleInput("silicon", 50, 2);
        const std::vector<EventEntry>& events = input.data->events;
        const std::uint32_t sparser = events[1].hitCount < events[0].hitCount ? 1 : 0;
        const TrackInput limited =
            input.with({fmt::format("tracks.passes={{max_free_hits = {}}}", events[sparser].hitCount)});
        const TrackResult result = checkedTracks(limited);
        QCOMPARE(result.found.passes.front().eventsLeftOut, 1);
        QVERIFY(result.hitIds.size() > 20);
        QCOMPARE(result.hitIds, tracksOf(nullptr, limited, {.events = EventRange{sparser, sparser + 1}}).hitIds);
    }

    void recordsEachStepOfASeed() {
        HandMadeHits hits;
        addTrack(hits, {4});
        const TrackInput input = hits.load({"tracks.passes=[{}]"});
        Host host;
        const Grid<Host> grid = gridOf(host, input);
        const Tracker<Host> tracker = uploadTracker(host, modelTracker(input.study, *input.data));
        const std::vector<Pass> passes = planPasses(input.study);
        const FoundTracks<Host> found = findTracks(host, grid, *input.data, tracker, passes);
        const PassInput<Host> pass = preparePass(host, grid, *input.data, tracker, passes[0], hitsFreeBefore(found, 0));
        const Seed& seed = seedOfTrack(found.tracks[0], pass, *tracker.model, passes[0].rules);
        const SeedTrace trace = traceSeed(pass, *tracker.model, passes[0].rules, seed);
        QCOMPARE(trace.hits, found.hits);
        QCOMPARE(trace.followed.track.quality, found.tracks[0].quality);
        const auto hole = std::ranges::find(trace.steps, 4, &shared::FollowStep::layer);
        QCOMPARE(hole->action, shared::TookNoHit);
        QCOMPARE(hole->coverage, shared::InsideLayer);
        QVERIFY(hole->window.halfAlong > 0 && std::abs(hole->window.r - 260) < 0.01);
        QCOMPARE(std::next(hole)->action, shared::TookHit);
        QCOMPARE(trace.steps.back().end, shared::NoLayerAhead);
    }

    /// Its verdict spares time, and must not take the place of the cut that the user set. Forward seeds skip discs.
    void theWayOutRefusesHardlyATrackThatIsGoodEnough() {
        const TrackInput input = exampleInput("silicon", 1500).with({"tracks.passes=[{}]"});
        const auto tracksFrom = [&](double least) {
            return tracksOf(nullptr, {Study(input.study).set(settings::minQuality, least), input.data}).found.tracks;
        };
        const std::vector<FoundTrack> all = tracksFrom(-1000);
        for (const double least : {0, 40, 60}) {
            const auto good = std::ranges::count_if(all, [&](const auto& track) { return track.quality >= least; });
            QVERIFY(good > 200);
            QVERIFY(std::abs(std::ssize(tracksFrom(least)) - good) <= 2);
        }
    }

    void anEventWithoutHitsHasNoTracks() {
        TrackInput input = exampleInput("silicon", 20, 2);
        Dataset data = *input.data;
        editEvents(data, [](Event& event) {
            if (event.number != 0)
                return;
            event = {.hits = event.hits.slice(0, 0),
                     .layerStarts = std::vector<std::uint32_t>(event.layerStarts.size())};
        });
        input.data = std::make_shared<const Dataset>(std::move(data));
        const TrackResult result = checkedTracks(input);
        QVERIFY(result.found.eventStarts[1] == 0 && result.found.eventStarts[2] > 15);
        QCOMPARE(tracksOf(device(), input, {.events = EventRange{0, 1}}).found.eventStarts,
                 (std::vector<std::uint32_t>{0, 0}));
    }

    void oneLayerIsRefused() {
        HandMadeHits hits;
        for (const double r : sixBarrels)
            hits.addOnHelix(0, r, 1, 0, 0.5);
        VERIFY_CONTAINS(refusalOf(hits.load()),
                        "has hits in 1 layer, so there can be no track. Name the column of layers");
    }

    void aLooperIsFollowedToItsWidestPoint() {
        HandMadeHits hits; // its circle ends at r = 267
        for (int layer = 0; layer < 5; ++layer)
            hits.addOnHelix(layer, sixBarrels[layer], 0.08, 1, 0.3);
        const double radius = 0.08 / (0.000299792458 * 2);
        for (int layer = 0; layer < 5; ++layer) {
            const double halfTurn = std::numbers::pi - std::asin(sixBarrels[layer] / (2 * radius));
            hits.add(layer, sixBarrels[layer] * std::cos(1 - halfTurn), sixBarrels[layer] * std::sin(1 - halfTurn),
                     2 * radius * halfTurn * 0.3);
        }
        hits.addBarrelEnds(sixBarrels);
        const TrackResult result = checkedTracks(hits.load({"booklet.min_pt=0.05", "tracks.energy_loss=0"}));
        QCOMPARE(result.hitIds, (std::vector<HitIds>{{1, 2, 3, 4, 5}}));
    }

    void hitsAlongTheBeamMakeNoTrackAndNoHarm() {
        HandMadeHits hits;
        for (int disc = 0; disc < 8; ++disc)
            hits.add(disc, 0.04 * (100 + 50 * disc), 0, 100 + 50 * disc);
        for (int disc = 0; disc < 8; ++disc) {
            hits.add(disc, 0, 0, 100 + 50 * disc);
            hits.add(disc, 0, -20, 100 + 50 * disc);
        }
        for (const char* field : {"booklet.field=0", "booklet.field=2"}) {
            const TrackInput input =
                hits.load({field, "booklet.method=links", "booklet.row_gap=1", "tracks.passes=[{}]"});
            const TrackResult result = checkedTracks(input);
            QCOMPARE(result.found.passes.front().seeds, 3);
            QCOMPARE(result.hitIds, (std::vector<HitIds>{{1, 2, 3, 4, 5, 6, 7, 8}}));
        }
    }

    void wildSettingsGiveSoundTracks() {
        const TrackInput input = exampleInput("silicon", 40);
        for (const Edits& edits : std::vector<Edits>{
                 {"tracks.layers=[{resolution = [1e-6, 1e-6], material = 0}]"},
                 {"tracks.layers=[{resolution = [1e3, 1e3], material = 100}]", "tracks.max_window=1e6"},
                 {"booklet.field=1e6", "tracks.min_quality=-1e6"},
                 {"booklet.field=1e-5", "tracks.min_quality=-1e6", "booklet.impact_max=50"},
                 {"field.shape=solenoid", "field.radius=100", "field.half_length=100", "field.steps=200"},
                 {"tracks.energy_loss=100", "tracks.mass=1e3", "tracks.displaced_share=0", "tracks.min_quality=-1e6"},
                 {"tracks.max_chi2=1e6", "tracks.hole_cost=1e6", "tracks.overlap_cost=0",
                  "tracks.hits_per_layer=1000"}})
            checkedTracks(input.with(edits));
    }

    void staysWithinItsMemory() {
        SKIP_WITHOUT_DEVICE();
        const TrackInput input =
            exampleInput("silicon", 1500).with({"grid.bins=4", "tracks.passes=[{seeds_per_middle = 20}]"});
        const TrackResult ample = tracksOf(device(), input);
        constexpr std::uint64_t bytes = 12 << 20;
        QVERIFY(ample.found.passes.front().seeds * 3 * input.data->layout.size() * sizeof(std::uint32_t) > bytes / 4);
        QCOMPARE(differenceBetween(tracksOf(device(), input, {.deviceBytes = bytes}), ample), "");
    }

    void canBeCancelledBetweenLaunches() {
        SKIP_WITHOUT_DEVICE();
        struct StopAtFirstLaunch : DeviceMonitor {
            std::stop_source source;
            int launches = 0;
            void beforeLaunch(std::string_view kernel) override {
                if (kernel.find("followSeedsOutward") != std::string_view::npos && ++launches == 1)
                    source.request_stop();
            }
        };
        const auto monitor = std::make_shared<StopAtFirstLaunch>();
        const Device watched(device()->info(), {.monitor = monitor});
        FollowTuning tuning = tuningFor(watched.info()).follow;
        tuning.sliceItems = tuning.groupSize;
        const TrackRun run{.tuning = tuning, .stop = monitor->source.get_token()};
        const TrackInput input = exampleInput("silicon", 100);
        QVERIFY_THROWS_EXCEPTION(Cancelled, tracksOf(&watched, input, run));
        QCOMPARE(monitor->launches, 1);
        QVERIFY_THROWS_EXCEPTION(Cancelled, tracksOf(nullptr, input, run));
    }
};

SEEDBED_TEST(FollowingTest)
#include "following_test.moc"
