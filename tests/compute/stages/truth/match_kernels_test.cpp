#include "compute/base/device/device.h"
#include "compute/stages/truth/curves.h"
#include "compute/stages/truth/fake_curves.h"
#include "compute/stages/truth/particles.h"
#include "compute/stages/truth/seeds_table.h"
#include "compute/stages/truth/settings.h"
#include "tests/support/events.h"
#include "tests/support/test.h"

#include <cmath>
#include <numeric>
#include <random>

using namespace seedbed;

namespace {

using Rows = std::vector<std::uint32_t>;
using Owners = std::optional<Rows>; ///< rows of the particles; nothing for an unlabelled hit

struct Particle {
    float pt = 2;
    float eta = 0;
    float charge = 1;
    float vr = 0;
};

constexpr std::uint64_t firstParticleId = 900719925490876416;
constexpr TruthCuts usualCuts{.minPt = 1, .maxEta = 2.5, .maxVertexR = 2, .minLayers = 3};

/// Hits are given layer by layer. The one in row i has the id `i * idStep`, and lies anywhere.
Event eventOf(const std::vector<Particle>& particles, const std::vector<std::vector<Owners>>& layers,
              std::uint64_t idStep = 1) {
    Truth truth{.ownerStarts = {0}};
    Event event{.number = 7, .layerStarts = {0}};
    std::vector<std::uint64_t> hitIds, particleIds;
    for (const std::vector<Owners>& layer : layers) {
        for (const Owners& owners : layer) {
            hitIds.push_back(hitIds.size() * idStep);
            std::ranges::copy(owners.value_or(Rows()), std::back_inserter(truth.owners));
            truth.ownerStarts.push_back(truth.owners.size());
            truth.labelled.push_back(owners.has_value());
        }
        event.layerStarts.push_back(hitIds.size());
    }
    particleIds.reserve(particles.size());
    for (std::size_t i = 0; i < particles.size(); ++i)
        particleIds.push_back(firstParticleId + i);
    const auto column = [&](float Particle::* member) {
        std::vector<float> values(particles.size());
        std::ranges::transform(particles, values.begin(), member);
        return values;
    };
    const std::vector<float> zeros(particles.size());
    truth.particles = {{"particle_id", particleIds},          {"pt", column(&Particle::pt)},
                       {"eta", column(&Particle::eta)},       {"phi", zeros},
                       {"charge", column(&Particle::charge)}, {"vz", zeros},
                       {"vr", column(&Particle::vr)}};
    event.hits = {{"hit_id", Column::narrowest(hitIds)}};
    std::mt19937 random(1);
    for (const char* axis : {"x", "y", "z"}) {
        std::vector<float> values(hitIds.size());
        std::ranges::generate(values, [&] { return std::uniform_real_distribution<float>(-500, 500)(random); });
        event.hits.set(axis, std::move(values));
    }
    event.truth = std::make_shared<const Truth>(std::move(truth));
    return event;
}

struct Matched {
    Table seeds;
    Table particles;
    SeedCounts counts;
    TruthCounts figures;

    Metrics metrics() const { return {{stages::truth}, byName(figures)}; }
};

/// Every event gets the same seeds, each given as three of its rows.
template <class Backend>
Matched matchedOn(Backend& backend, const std::vector<Event>& events, const std::vector<Rows>& triples,
                  double field = 2) {
    Dataset data = test::datasetOf(events);
    data.layout.resize(events.front().layerStarts.size() - 1);
    Grid<Backend> grid;
    grid.binning.plan = std::make_shared<const GridPlan>(GridPlan{.beam = {0.1F, -3}});
    grid.hits = uploadHits(backend, data, {0, events.size()});
    const Segments& segments = grid.hits.segments;
    std::vector<Seed> seeds;
    Rows starts{0};
    for (std::uint32_t event = 0; event < events.size(); ++event) {
        const std::uint32_t first = segments.eventStart(event);
        for (const Rows& rows : triples)
            seeds.push_back({first + rows[0], first + rows[1], first + rows[2], 3, 0.5F, 1.5F});
        starts.resize(starts.size() + segments.layerCount, seeds.size());
    }
    const SortedSeeds<Backend> sorted{backend.upload(seeds), starts, backend.upload(starts)};
    const auto index = indexTruth(backend, data, {0, events.size()});
    const auto match = matchSeeds(backend, index, ownersOfHits(backend, index, grid.hits), segments, sorted);
    const std::vector<bool> leftOut(events.size());
    return {download(backend, seedsTable(backend, grid, sorted, index, match, field)),
            particlesTable(index.events, match.counts, Study(), leftOut), match.counts,
            judgeParticles(index.events, match.counts, Study(), leftOut)};
}

Matched matched(const std::vector<Event>& events, const std::vector<Rows>& triples, double field = 2) {
    Host host;
    return matchedOn(host, events, triples, field);
}

/// Three layers of hits with any owners among four particles.
Event mixedEvent(std::uint64_t number, std::uint64_t idStep) {
    const std::array<Owners, 8> choices{std::nullopt, std::nullopt, Rows{},        Rows{0},
                                        Rows{3},      Rows{0, 3},   Rows{1, 2, 3}, Rows{0, 1, 2}};
    std::mt19937 random(number);
    std::vector<std::vector<Owners>> layers(3, std::vector<Owners>(11));
    for (std::vector<Owners>& layer : layers)
        std::ranges::generate(layer, [&] { return choices[random() % choices.size()]; });
    Event event = eventOf({{}, {}, {}, {}}, layers, idStep);
    event.number = number;
    return event;
}

/// Events with and without truth, under seeds of every kind. Some repeat a hit, and so have no helix.
void compareWithTheReference(const Device& device, std::uint64_t idStep, double field) {
    std::vector<Event> events{mixedEvent(1, idStep), mixedEvent(2, idStep), mixedEvent(1ULL << 40, idStep)};
    events[1].truth = nullptr;
    std::mt19937 random(2);
    std::vector<Rows> triples(120, Rows(3));
    for (Rows& rows : triples)
        std::ranges::generate(rows, [&] { return random() % 33; });
    const Matched expected = matched(events, triples, field);
    const SeedCounts& counts = expected.counts;
    QVERIFY(expected.figures.trueSeeds > 0 && expected.figures.fakeSeeds > 0 && counts.mixedSeeds > 0);
    QVERIFY(counts.possibleSeeds.back() > 0 && counts.unlabelledSeeds[0] + counts.unlabelledSeeds[2] > 0);
    Stream stream(device);
    const Matched actual = matchedOn(stream, events, triples, field);
    QCOMPARE(firstDifference(actual.seeds, expected.seeds).value_or(""), "");
    QVERIFY(actual.counts == counts);
    QVERIFY(matchedOn(stream, {events[1]}, triples).counts == matched({events[1]}, triples).counts);
}

std::string textOf(const Column& column) {
    std::string text;
    for (std::size_t row = 0; row < column.size(); ++row)
        text += (row ? "," : "") + column.toText(row);
    return text;
}

} // namespace

class MatchKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void keepsTheBooks() {
        // In each of four layers: a hit of the first particle, one of the second, and noise.
        const std::vector<Owners> layer{Rows{0}, Rows{1}, Rows{}};
        for (const std::uint64_t step : {1ULL, 1ULL << 50}) {
            const Matched match = matched({eventOf({{}, {}}, {layer, layer, layer, layer}, step)},
                                          {{0, 3, 6}, {0, 3, 9}, {3, 6, 9}, {2, 5, 8}});
            QCOMPARE(match.metrics()["efficiency"].counts, (Rate{1, 2}));
            QCOMPARE(match.metrics()["fake_rate"].counts, (Rate{1, 4}));
            QCOMPARE(match.metrics()["duplicate_rate"].counts, (Rate{2, 4}));
            QCOMPARE(textOf(match.seeds["is_true"]), "1,1,1,0");
            QCOMPARE(textOf(match.particles["seeds"]), "3,0");
            QCOMPARE(textOf(match.particles["found"]), "1,0");
        }
    }

    void givesSharedHitsToTheLowestParticleThatOwnsAllThree() {
        const Matched match = matched({eventOf({{}, {}, {}}, {{Rows{0, 1, 2}}, {Rows{0, 1, 2}}, {Rows{1, 2}, Rows{}}})},
                                      {{0, 1, 2}, {0, 1, 3}});
        QCOMPARE(textOf(match.seeds["particle_id"]), "900719925490876417,");
        QCOMPARE(textOf(match.particles["layers"]), "2,3,3");
    }

    void leavesUnknownSeedsOutOfTheRates() {
        const Event labelled = eventOf({{}}, {{Rows{0}}, {Rows{0}}, {Rows{0}, std::nullopt, Rows{}}});
        Event bare = labelled;
        bare.truth = nullptr;
        const Matched match = matched({bare, labelled}, {{0, 1, 2}, {0, 1, 3}, {0, 1, 4}});
        QCOMPARE(textOf(match.seeds["is_true"]), ",,,1,,0");
        QCOMPARE(match.figures.unknownSeeds, 4U);
        QCOMPARE(match.metrics()["fake_rate"].counts, (Rate{1, 2}));
        QCOMPARE(match.particles.rowCount(), 1U);
    }

    void matchesAnyNumberOfHits() {
        // Each of the first 300 hits is shared by the particles from its own number up.
        Rows owners, lists;
        for (std::uint32_t hit = 0; hit < 300; ++hit) {
            owners.push_back(SEVERAL_OWNERS + lists.size());
            for (std::uint32_t particle = hit; particle <= 300; ++particle)
                lists.push_back(particle);
            lists.push_back(NOBODY);
        }
        owners.insert(owners.end(), {300, UNLABELLED, 7});
        Rows hits(owners.size());
        std::iota(hits.begin(), hits.end(), 0);
        const auto matchOf = [&](std::uint32_t first, std::uint32_t count) {
            const auto [particle, kind] = shared::matchHits(&hits[first], count, owners.data(), lists.data());
            return Rows{particle, kind};
        };
        QCOMPARE(matchOf(5, 1), (Rows{5, shared::TrueMatch}));
        QCOMPARE(matchOf(0, 300), (Rows{299, shared::TrueMatch}));
        QCOMPARE(matchOf(0, 301), (Rows{300, shared::TrueMatch}));
        QCOMPARE(matchOf(0, 302), (Rows{300, shared::UnknownMatch}));
        QCOMPARE(matchOf(0, 303), (Rows{NOBODY, shared::UnknownMatch}));
        QCOMPARE(matchOf(301, 1), (Rows{UNLABELLED, shared::UnknownMatch}));
        hits = {302, 3, 8};
        QCOMPARE(matchOf(0, 2), (Rows{7, shared::TrueMatch}));
        QCOMPARE(matchOf(0, 3), (Rows{NOBODY, shared::FakeMatch}));
    }

    void devicesMatchAsTheReferenceDoes() {
        SKIP_WITHOUT_DEVICE();
        for (const auto& [idStep, field] : {std::pair(1ULL, 2.0), {1000, -2}, {(1ULL << 50) + 1, 0}})
            for (const Device* device : {test::deviceAsGpu(), test::deviceAsCpu()})
                compareWithTheReference(*device, idStep, field);
    }

    void aDeviceWithoutDoublesGivesTheSameTable() {
        SKIP_WITHOUT_DEVICE();
        DeviceInfo info = test::deviceAsGpu()->info();
        info.hasDoubles = false;
        const Device device(info, {});
        for (const double field : {-2, 0})
            compareWithTheReference(device, 1, field);
    }

    void choosesTargetsByInclusiveCuts() {
        const std::vector<Particle> particles{{1, -2.5, -1, 2}, {.pt = 0.99F}, {.eta = -2.51F},
                                              {.charge = 0},    {.vr = 2.01F}, {}};
        const Rows five{0, 1, 2, 3, 4};
        // The last particle has three hits, but in two layers.
        const Matched match = matched({eventOf(particles, {{five, Rows{5}, Rows{5}}, {five, Rows{5}}, {five}})}, {});
        QCOMPARE(textOf(match.particles["target"]), "1,0,0,0,0,0");
        QCOMPARE(match.metrics()["acceptance"].counts, (Rate{1, 2}));
    }

    void cutsOnlyOnWhatTheDataGives() {
        const std::vector<std::vector<Owners>> layers(3, {Rows{0, 1}});
        const Particle blank{NAN, NAN, NAN, NAN};
        QCOMPARE(textOf(matched({eventOf({blank, blank}, layers)}, {}).particles["target"]), "1,1");
        QCOMPARE(textOf(matched({eventOf({{.vr = NAN}, blank}, layers)}, {}).particles["target"]), "1,0");
        QCOMPARE(toText(truthCuts(Study(), test::datasetOf({eventOf({{.vr = NAN}, blank}, layers)}))),
                 "charged, pT ≥ 1 GeV, |η| ≤ 2.5, ≥ 3 layers");
    }

    void fakesAreCountedAmongTheKnownSeedsThatHaveTheQuantity() {
        const Table seeds{{"eta", std::vector{0.1F, 0.2F, 0.3F, -0.7F}},
                          {"pt", std::vector{1.1F, 1.2F, 1.3F, INFINITY}},
                          {"is_true", Column::flags({1, 0, 0, 0}).withMissing({0, 0, 1, 0})}};
        const auto [ofEta, ofPt] = fakeCurves(seeds);
        QCOMPARE(ofEta, (std::vector<CurvePoint>{{-1, -0.5, {1, 1}}, {0, 0.5, {1, 2}}}));
        QCOMPARE(ofPt.size(), 1U);
        QCOMPARE(ofPt[0].low, 1.0);
        QCOMPARE(ofPt[0].efficiency, (Rate{1, 2}));
    }

    void liftsOnlyTheCutOfACurvesOwnAxis() {
        const std::vector<Particle> particles{{1, 0.1F}, {1.1F, 0.2F}, {0.99F, 0.1F}, {1, 2.6F}, {.charge = 0}};
        const std::vector<std::vector<Owners>> layers(3, {Rows{0, 1, 2, 3, 4}});
        const Table table = matched({eventOf(particles, layers)}, {{0, 1, 2}}).particles;
        QCOMPARE(efficiencyCurve(table, usualCuts, CurveAxis::Eta),
                 (std::vector<CurvePoint>{{0, 0.5, {1, 2}}, {2.5, 3, {0, 1}}}));
        const std::vector<CurvePoint> ofPt = efficiencyCurve(table, usualCuts, CurveAxis::Pt);
        QCOMPARE(ofPt.size(), 2U);
        QCOMPARE(ofPt[0].high, 1);
        QCOMPARE(ofPt[0].efficiency, (Rate{0, 1}));
        QCOMPARE(ofPt[1].efficiency, (Rate{1, 2}));
    }

    void aRangeOfPtHasBothEndsOnTheEdgesOfBins() {
        const std::vector<Particle> particles{{0.19F}, {0.25F}, {0.49F}, {0.5F}, {0.51F}};
        const std::vector<std::vector<Owners>> layers(3, {Rows{0, 1, 2, 3, 4}});
        const Table table = matched({eventOf(particles, layers)}, {}).particles;
        const TruthCuts cuts = truthCuts(Study().setText("truth.min_pt", "0.2").setText("truth.max_pt", "0.5"));
        QCOMPARE(passKinematicCuts(table, cuts), (Rows{0, 1, 1, 0, 0}));
        QCOMPARE(toText(cuts), "charged, 0.2 ≤ pT < 0.5 GeV, |η| ≤ 2.5, vertex r ≤ 2 mm, ≥ 3 layers");
        const std::vector<CurvePoint> curve = efficiencyCurve(table, cuts, CurveAxis::Pt);
        QCOMPARE(curve.size(), 4U);
        QCOMPARE(static_cast<float>(curve[0].high), 0.2F);
        const CurveBins band(CurveAxis::Pt, cuts);
        QCOMPARE(band.binOf(0.499) - band.binOf(0.201), 5);
        for (const double pt : {0.01, 0.19, 0.21, 0.33, 0.49, 0.51, 40.0})
            QVERIFY(band.lowEdge(band.binOf(pt)) <= pt && pt < band.lowEdge(band.binOf(pt) + 1));
        QCOMPARE(static_cast<float>(curve[2].high), 0.5F);
        QCOMPARE(curve[2].efficiency.whole, 1U);
        for (const auto& [least, limit] : {std::pair(2.0F, 3.0F), {1.0F, 20.0F}, {0.5F, 0.8F}, {0.0F, 0.7F}}) {
            const CurveBins bins(CurveAxis::Pt, {.minPt = least, .maxPt = limit});
            QCOMPARE(static_cast<float>(bins.lowEdge(bins.binOf(limit))), limit);
        }
    }

    void wordsRatesAndCuts() {
        QCOMPARE(toText(Rate{1, 2}), "50.0% (1 of 2; 8.3–91.7%)");
        QCOMPARE(toText(Rate{}), "– (0 of 0)");
        QCOMPARE(toText(truthCuts(Study())), "charged, pT ≥ 1 GeV, |η| ≤ 2.5, vertex r ≤ 2 mm, ≥ 3 layers");
    }
};

SEEDBED_TEST(MatchKernelsTest)
#include "match_kernels_test.moc"
