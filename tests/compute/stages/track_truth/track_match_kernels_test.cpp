#include "tests/compute/stages/track_truth/scoring.h"
#include "tests/support/events.h"

#include <cmath>
#include <numeric>
#include <random>

using namespace seedbed;
using namespace seedbed::test;

namespace {

using ParticleRows = std::vector<std::uint32_t>;
using Makers = std::optional<ParticleRows>; ///< nothing for an unlabelled hit

const Makers noise = ParticleRows();
const Makers unlabelled = std::nullopt;

/// So many hits of each kind, with ids from 0 in steps of `idStep` and a weight of 1. Particle i has the id 100 + i.
Event eventOfRuns(const std::vector<std::pair<int, Makers>>& runs, std::uint64_t idStep = 1) {
    Truth truth{.ownerStarts = {0}};
    HitIds hitIds;
    for (const auto& [count, makers] : runs) {
        for (int i = 0; i < count; ++i) {
            hitIds.push_back(hitIds.size() * idStep);
            std::ranges::copy(makers.value_or(ParticleRows()), std::back_inserter(truth.owners));
            truth.ownerStarts.push_back(truth.owners.size());
            truth.labelled.push_back(makers.has_value());
        }
    }
    HitIds particleIds(std::ranges::max(truth.owners) + 1);
    std::iota(particleIds.begin(), particleIds.end(), 100);
    truth.particles.set("particle_id", particleIds);
    for (const char* name : {"pt", "eta", "phi", "charge", "vz", "vr"})
        truth.particles.set(name, std::vector<float>(particleIds.size(), 1));
    truth.weights.resize(hitIds.size(), 1);
    Event event{.hits = {{"hit_id", Column::narrowest(hitIds)}},
                .layerStarts = {0, static_cast<std::uint32_t>(hitIds.size())},
                .truth = std::make_shared<const Truth>(std::move(truth))};
    for (const char* axis : {"x", "y", "z"})
        event.hits.set(axis, std::vector<float>(hitIds.size()));
    return event;
}

Dataset numberedInTurn(std::vector<Event> events) {
    for (std::size_t i = 0; i < events.size(); ++i)
        events[i].number = i;
    Dataset data = datasetOf(std::move(events));
    data.layout.resize(1);
    return data;
}

Makers only(std::uint32_t particle) {
    return ParticleRows{particle};
}

HitIds idsUpTo(std::uint64_t first, std::uint64_t end) {
    HitIds ids(end - first);
    std::iota(ids.begin(), ids.end(), first);
    return ids;
}

/// Of a track that has some of a particle's hits, and some noise.
std::string kindOfTrack(MatchRule rule, int hitsOfParticle, int taken, int noiseHits) {
    const Dataset data = numberedInTurn({eventOfRuns({{hitsOfParticle, only(0)}, {noiseHits, noise}})});
    return cellsOf(scored(data, {{idsUpTo(hitsOfParticle - taken, hitsOfParticle + noiseHits)}}, rule).tracks["match"]);
}

/// Runs of hits, some of them shared, and tracks that take overlapping stretches of them.
std::pair<Dataset, std::vector<TracksOfEvent>> tangledEvents(std::uint64_t idStep) {
    std::mt19937 random(3);
    std::vector<Event> events;
    std::vector<TracksOfEvent> tracks(4);
    for (TracksOfEvent& ofEvent : tracks) {
        std::vector<std::pair<int, Makers>> runs;
        for (std::uint32_t particle = 0; particle < 20; ++particle) {
            runs.emplace_back(1 + random() % 5, only(particle));
            runs.emplace_back(random() % 3,
                              std::array{noise, unlabelled, Makers({particle, particle + 1})}[random() % 3]);
        }
        Event& event = events.emplace_back(eventOfRuns(runs, idStep));
        Truth truth = *event.truth;
        std::ranges::generate(truth.weights, [&] { return static_cast<float>(random() % 9); });
        HitIds wideIds = idsUpTo(1ULL << 55, (1ULL << 55) + truth.particles.rowCount());
        truth.particles.set("particle_id", std::move(wideIds));
        event.truth = std::make_shared<const Truth>(std::move(truth));
        for (int i = 0; i < 45; ++i) {
            const std::uint64_t first = random() % (event.hits.rowCount() - 8);
            for (std::uint64_t& id : ofEvent.emplace_back(idsUpTo(first, first + random() % 9)))
                id *= idStep;
        }
    }
    events[1].truth = nullptr;
    tracks[2].clear();
    return {numberedInTurn(std::move(events)), tracks};
}

} // namespace

class TrackMatchKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void eachRuleHasItsOwnEdge() {
        using enum MatchRule;
        QCOMPARE(kindOfTrack(Double, 8, 4, 4), "matched");
        QCOMPARE(kindOfTrack(Double, 9, 4, 4), "fake");
        QCOMPARE(kindOfTrack(Double, 8, 4, 5), "fake");
        QCOMPARE(kindOfTrack(Trackml, 7, 4, 3), "matched");
        QCOMPARE(kindOfTrack(Trackml, 8, 4, 3), "fake");
        QCOMPARE(kindOfTrack(Trackml, 7, 4, 4), "fake");
        QCOMPARE(kindOfTrack(Lhcb, 50, 5, 2), "matched");
        QCOMPARE(kindOfTrack(Lhcb, 7, 7, 3), "fake");
        QCOMPARE(kindOfTrack(Lhcb, 900, 701, 299), "matched");
    }

    void keepsTheBooks() {
        const Dataset data = numberedInTurn({eventOfRuns({{7, only(0)}, {4, only(1)}, {4, only(2)}, {5, noise}})});
        const Scored books =
            scored(data, {{{0, 1, 2}, {3, 4, 5, 6, 15}, {7, 8, 11, 16}, {17, 18, 19}}}, MatchRule::Lhcb);
        QCOMPARE(cellsOf(books.tracks["match"]), "duplicate,matched,fake,fake");
        QCOMPARE(cellsOf(books.tracks["particle_id"]), "100,100,,");
        QCOMPARE(cellsOf(books.tracks["purity"]), "1,0.8,0.5,0");
        QCOMPARE(cellsOf(books.particles["found"]), "1,0,0");
        QCOMPARE(cellsOf(books.particles["tracks"]), "2,0,0");
        QCOMPARE(cellsOf(books.particles["track"]), "1,,");
        QCOMPARE(cellsOf(books.particles["hits"]), "7,4,4");
        QCOMPARE(cellsOf(books.particles["hits_on_track"]), "4,0,0");
        QCOMPARE(books["track_efficiency"].counts, (Rate{1, 3}));
        QCOMPARE(books["track_fake_rate"].counts, (Rate{2, 4}));
        QCOMPARE(books["track_duplicate_rate"].counts, (Rate{1, 4}));
        QVERIFY(std::abs(books["trackml_score"].value() - 4.0 / 20) < 1e-8);
    }

    void leavesUnlabelledHitsOutOfEveryCount() {
        const Event event = eventOfRuns({{3, only(0)}, {9, unlabelled}, {3, only(1)}});
        Event bare = event;
        bare.truth = nullptr;
        const TracksOfEvent tracks{idsUpTo(0, 8), idsUpTo(8, 14)};
        const Scored books = scored(numberedInTurn({bare, event}), {tracks, tracks});
        QCOMPARE(cellsOf(books.tracks["match"]), "unknown,unknown,matched,unknown");
        QCOMPARE(cellsOf(books.tracks["purity"]), ",,1,1");
        QCOMPARE(cellsOf(books.particles["track"]), "0,");
        QCOMPARE(books["track_fake_rate"].counts, (Rate{0, 1}));
        QCOMPARE(books["unknown_tracks"].count(), 3U);
        QVERIFY(std::abs(books["trackml_score"].value() - 5.0 / 6) < 1e-8); // an unknown track still scores
    }

    void aTrackCanMatchSeveralParticles() {
        const Dataset data = numberedInTurn({eventOfRuns({{2, only(0)}, {4, Makers({0, 1})}})});
        const Scored one = scored(data, {{idsUpTo(0, 6)}});
        QCOMPARE(cellsOf(one.particles["found"]), "1,1");
        QCOMPARE(cellsOf(one.tracks["particle_id"]), "100");
        const Scored two = scored(data, {{idsUpTo(2, 6), idsUpTo(0, 6)}});
        QCOMPARE(cellsOf(two.tracks["match"]), "matched,matched");
        QCOMPARE(cellsOf(two.tracks["particle_id"]), "101,100");
        QCOMPARE(two["trackml_score"].value(), 1); // no hit counts twice
    }

    void scoresTheMeanOfTheEvents() {
        const Dataset data = numberedInTurn({eventOfRuns({{4, only(0)}}), eventOfRuns({{4, only(0)}, {12, only(1)}})});
        QCOMPARE(scored(data, {{idsUpTo(0, 4)}, {idsUpTo(0, 4)}})["trackml_score"].value(), (1 + 0.25) / 2);
        QCOMPARE(scored(data, {{}, {}})["trackml_score"].value(), 0);
    }

    void devicesMatchAsTheReferenceDoes() {
        SKIP_WITHOUT_DEVICE();
        using enum MatchRule;
        Stream stream(*device());
        for (const auto& [rule, idStep] : {std::pair(Double, 1ULL), {Trackml, 1000}, {Lhcb, (1ULL << 50) + 1}}) {
            const auto [data, tracks] = tangledEvents(idStep);
            const Scored expected = scored(data, tracks, rule), actual = scoredOn(stream, data, tracks, rule);
            QVERIFY(std::ranges::all_of(expected.counts, [](const auto& entry) { return entry.second > 0; }));
            COMPARE_TABLES(actual.tracks, expected.tracks);
            COMPARE_TABLES(actual.particles, expected.particles);
            QVERIFY(actual.counts == expected.counts);
        }
    }

    void devicesTakeNoTracksAndNoTruth() {
        SKIP_WITHOUT_DEVICE();
        Stream stream(*device());
        Event event = eventOfRuns({{3, only(0)}});
        QCOMPARE(cellsOf(scoredOn(stream, numberedInTurn({event}), {{}}, MatchRule::Double).particles["found"]), "0");
        event.truth = nullptr;
        const Scored bare = scoredOn(stream, numberedInTurn({event}), {{idsUpTo(0, 3)}}, MatchRule::Double);
        QCOMPARE(cellsOf(bare.tracks["match"]), "unknown");
        QVERIFY(std::isnan(bare["trackml_score"].value()));
    }

    void devicesListFoundTracks() {
        SKIP_WITHOUT_DEVICE();
        Stream stream(*device());
        const std::vector<FoundTrack> tracks{{.firstHit = 0, .hitCount = 4}, {.firstHit = 4, .hitCount = 3}};
        const FoundTracks<Stream> found{stream.upload(tracks), stream.zeros<std::uint32_t>(7)};
        QCOMPARE(stream.download(hitListsOf(stream, found).starts), (std::vector<std::uint32_t>{0, 4, 7}));
    }
};

SEEDBED_TEST(TrackMatchKernelsTest)
#include "track_match_kernels_test.moc"
