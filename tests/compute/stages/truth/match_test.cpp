#include "compute/stages/truth/curves.h"
#include "compute/stages/truth/match.h"
#include "tests/support/events.h"
#include "tests/support/test.h"

#include <cmath>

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
constexpr TruthCuts usualCuts{1, 2.5, 2, 3};

/// Hits are given layer by layer. The one in row i has the id `i * idStep`.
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
    event.hits = {{"hit_id", hitIds}};
    event.truth = std::make_shared<const Truth>(std::move(truth));
    return event;
}

/// Every event gets the same seeds, each given as three hit ids.
TruthMatch matched(const std::vector<Event>& events, const std::vector<std::array<std::uint64_t, 3>>& triples,
                   const TruthCuts& cuts = usualCuts) {
    SeedsToMatch seeds{.eventStarts = {0}};
    std::vector<std::uint64_t> ids;
    for (std::size_t event = 0; event < events.size(); ++event) {
        for (const auto& triple : triples) {
            const auto first = static_cast<std::uint32_t>(ids.size());
            seeds.seeds.push_back({first, first + 1, first + 2});
            ids.insert(ids.end(), triple.begin(), triple.end());
        }
        seeds.eventStarts.push_back(seeds.seeds.size());
    }
    seeds.hitIds = ids;
    return matchTruth(indexTruth(test::datasetOf(events), {0, events.size()}), seeds, cuts);
}

std::string textOf(const Column& column) {
    std::string text;
    for (std::size_t row = 0; row < column.size(); ++row)
        text += (row ? "," : "") + column.toText(row);
    return text;
}

} // namespace

class MatchTest : public QObject {
    Q_OBJECT
private slots:
    void keepsTheBooks() {
        // In each of four layers: a hit of the first particle, one of the second, and noise.
        const std::vector<Owners> layer{Rows{0}, Rows{1}, Rows{}};
        for (const std::uint64_t step : {1ULL, 1ULL << 50}) {
            const TruthMatch match =
                matched({eventOf({{}, {}}, {layer, layer, layer, layer}, step)}, {{0, 3 * step, 6 * step},
                                                                                  {0, 3 * step, 9 * step},
                                                                                  {3 * step, 6 * step, 9 * step},
                                                                                  {2 * step, 5 * step, 8 * step}});
            QCOMPARE(match.figures.efficiency(), (Rate{1, 2}));
            QCOMPARE(match.figures.fakeRate(), (Rate{1, 4}));
            QCOMPARE(match.figures.duplicateRate(), (Rate{2, 4}));
            QCOMPARE(textOf(match.isTrue), "1,1,1,0");
            QCOMPARE(textOf(match.particles["seeds"]), "3,0");
            QCOMPARE(textOf(match.particles["found"]), "1,0");
        }
    }

    void givesSharedHitsToTheLowestParticleThatOwnsAllThree() {
        const TruthMatch match = matched(
            {eventOf({{}, {}, {}}, {{Rows{0, 1, 2}}, {Rows{0, 1, 2}}, {Rows{1, 2}, Rows{}}})}, {{0, 1, 2}, {0, 1, 3}});
        QCOMPARE(textOf(match.particleIds), "900719925490876417,");
        QCOMPARE(textOf(match.particles["layers"]), "2,3,3");
    }

    void leavesUnknownSeedsOutOfTheRates() {
        const Event labelled = eventOf({{}}, {{Rows{0}}, {Rows{0}}, {Rows{0}, std::nullopt, Rows{}}});
        Event bare = labelled;
        bare.truth = nullptr;
        const TruthMatch match = matched({bare, labelled}, {{0, 1, 2}, {0, 1, 3}, {0, 1, 4}});
        QCOMPARE(textOf(match.isTrue), ",,,1,,0");
        QCOMPARE(match.figures.unknownSeeds, 4U);
        QCOMPARE(match.figures.fakeRate(), (Rate{1, 2}));
        QCOMPARE(match.particles.rowCount(), 1U);
    }

    void choosesTargetsByInclusiveCuts() {
        const std::vector<Particle> particles{{1, -2.5, -1, 2}, {.pt = 0.99F}, {.eta = -2.51F},
                                              {.charge = 0},    {.vr = 2.01F}, {}};
        const Rows five{0, 1, 2, 3, 4};
        // The last particle has three hits, but in two layers.
        const TruthMatch match = matched({eventOf(particles, {{five, Rows{5}, Rows{5}}, {five, Rows{5}}, {five}})}, {});
        QCOMPARE(textOf(match.particles["target"]), "1,0,0,0,0,0");
        QCOMPARE(match.figures.acceptance(), (Rate{1, 2}));
    }

    void cutsOnlyOnWhatTheDataGives() {
        const std::vector<std::vector<Owners>> layers(3, {Rows{0, 1}});
        const Particle blank{NAN, NAN, NAN, NAN};
        QCOMPARE(textOf(matched({eventOf({blank, blank}, layers)}, {}).particles["target"]), "1,1");
        QCOMPARE(textOf(matched({eventOf({{.vr = NAN}, blank}, layers)}, {}).particles["target"]), "1,0");
        QCOMPARE(toText(truthCuts(Study(), test::datasetOf({eventOf({{.vr = NAN}, blank}, layers)}))),
                 "charged, pT ≥ 1 GeV, |η| ≤ 2.5, ≥ 3 layers");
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

    void wordsRatesAndCuts() {
        QCOMPARE(toText(Rate{1, 2}), "50.0% (1 of 2; 8.3–91.7%)");
        QCOMPARE(toText(Rate{}), "– (0 of 0)");
        QCOMPARE(toText(truthCuts(Study())), "charged, pT ≥ 1 GeV, |η| ≤ 2.5, vertex r ≤ 2 mm, ≥ 3 layers");
    }
};

SEEDBED_TEST(MatchTest)
#include "match_test.moc"
