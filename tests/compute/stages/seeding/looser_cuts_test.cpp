// A looser cut never loses a pair or a triplet.
#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "tests/compute/stages/seeding/booklet_fixtures.h"
#include "tests/compute/stages/seeding/triplet_fixtures.h"

namespace seedbed::test::triplets {
namespace {

using Ladders = std::map<std::string_view, std::vector<double>>;

/// Each cut's values from tight to loose, up to the end of its range.
const Ladders tripletLadders{{"booklet.min_pt", {5, 0.5, 0.06, 0.04, 0.025, 0.012, 0.004, 1e-6}},
                             {"booklet.impact_max", {0, 3, 25, 40, 65, 130, 1e6}},
                             {"booklet.vertex_z_min", {0, -30, -250, -infinity}},
                             {"booklet.vertex_z_max", {0, 30, 250, infinity}},
                             {"booklet.cot_theta_max", {0, 1, 10, 1e6}},
                             {"booklet.r_max", {100, 150, 200, infinity}},
                             {"booklet.middle_r_min", {100, 60, 0}},
                             {"booklet.middle_r_max", {60, 100, infinity}},
                             {"booklet.delta_r_min", {40, 20, 1, 1e-6}},
                             {"booklet.delta_r_max", {40, 100, infinity}},
                             {"booklet.delta_z_max", {0, 50, 200, infinity}},
                             {"booklet.bottom_delta_r_min", {40, 20, 1e-6}},
                             {"booklet.bottom_delta_r_max", {40, 100, infinity}},
                             {"booklet.top_delta_r_min", {40, 20, 1e-6}},
                             {"booklet.top_delta_r_max", {40, 100, infinity}},
                             {"booklet.sigma_scattering", {0, 1, 5, 500, 1e6}},
                             {"booklet.r_min", {70, 40, 0}},
                             {"booklet.z_min", {0, -50, -infinity}},
                             {"booklet.z_max", {0, 50, infinity}},
                             {"booklet.delta_phi_max", {0, 0.01, 1, 4, infinity}},
                             {"booklet.helix_tolerance", {100, 1, 0.01, 1e-6}},
                             {"booklet.max_pt_scattering", {infinity, 2, 0.5, 1e-6}},
                             {"booklet.radiation_length", {1e-6, 0.05, 100}},
                             {"booklet.variance_r", {0, 0.01, 100, 1e6}},
                             {"booklet.variance_z", {0, 0.01, 100, 1e6}}};

const Ladders linkLadders{{"booklet.link_phi", {0, 0.1, 1, 2.9, 3.1, 3.2, 7, 1e6}},
                          {"booklet.link_reach", {0, 5, 60, 1e4, infinity}},
                          {"booklet.link_kink", {0, 0.3, 1.5, 2, 1e6}}};

using FoundPair = std::tuple<std::uint32_t, std::uint32_t, float>;

std::vector<FoundPair> pairsAmong(const Dataset& data, const Study& study) {
    const Table& table = data.event(0)->hits;
    const TripletCuts cuts = deriveTripletCuts(study);
    const TripletHits hits(table, data.beam, cuts);
    std::vector<shared::PolarHit> polar(table.rowCount());
    for (std::uint32_t row = 0; row < polar.size(); ++row)
        polar[row] = hits.polar(row);
    std::vector<FoundPair> pairs;
    for (std::uint32_t middle = 0; middle < polar.size(); ++middle)
        for (std::uint32_t other = 0; other < polar.size() && isMiddleHit(cuts, polar[middle]); ++other)
            for (const float side : {BOTTOM_SIDE, TOP_SIDE})
                if (isPair(cuts, polar[middle], polar[other], side))
                    pairs.emplace_back(middle, other, side);
    return pairs;
}

/// Tracks across the seam, and hits all around.
Dataset tracksInNoise() {
    HitList hits = trackHits(5, 0.05);
    std::mt19937 random(1);
    const auto within = [&](float most) { return most * (static_cast<float>(random()) / 0x1p31f - 1); };
    for (std::uint32_t i = 0; i < 24; ++i) {
        const std::uint32_t layer = i % barrelRadii.size();
        const float r = static_cast<float>(barrelRadii[layer]) + within(4);
        const float phi = within(3.14f);
        hits.push_back({layer, r * std::cos(phi), r * std::sin(phi), within(40)});
    }
    return eventsOf({withIds(hits)});
}

} // namespace

class LooserCutsTest : public QObject {
    Q_OBJECT
private slots:
    void everyCutHasALadder() {
        for (const SettingInfo* info : allSettings()) {
            const bool isNoCut = info->stage != stages::seeding || info->group == "Method" ||
                                 info->group == "Ranking" || info->group == "Confirmation" ||
                                 info == &settings::field || info == &settings::rowGap;
            // These choose among whole middle hits, and have cases of their own.
            const bool narrowsMiddles = info->key.ends_with("_margin") || info->type == ValueType::Rows;
            QVERIFY2(isNoCut || narrowsMiddles || tripletLadders.contains(info->key) || linkLadders.contains(info->key),
                     info->key.data());
        }
    }

    void ofTriplets() {
        const Dataset data = tracksInNoise();
        const Study keepsAll = studyWith({"booklet.seeds_per_middle=1000000000", "grid.bins=3", "grid.phi_bins=16"});
        for (const auto& [key, ladder] : tripletLadders) {
            std::size_t gained = 0;
            for (const Study& start : {keepsAll, studyWith({"booklet.field=0"}, keepsAll),
                                       studyWith({"booklet.min_pt=0.03", "booklet.impact_max=45"}, keepsAll)}) {
                std::vector<FoundPair> pairsBefore;
                std::vector<Ids> tripletsBefore;
                for (const double value : ladder) {
                    const Study study = Study(start).setValue(key, value);
                    const QByteArray step = key.data() + (" = " + QByteArray::number(value));
                    SEARCH_EVERYWHERE(found, data, study);
                    const std::vector<FoundPair> pairs = pairsAmong(data, study);
                    const std::vector<Ids> triplets = found.seedIds();
                    QVERIFY2(found.pairs() == pairs.size(), step);
                    QVERIFY2(std::ranges::includes(pairs, pairsBefore), step);
                    QVERIFY2(std::ranges::includes(triplets, tripletsBefore), step);
                    gained += value == ladder.front() ? 0 : triplets.size() - tripletsBefore.size();
                    pairsBefore = pairs;
                    tripletsBefore = triplets;
                }
            }
            QVERIFY2(gained > 0, key.data());
        }
    }

    /// A hit keeps its candidates, and one that chose a pair still chooses one.
    void ofLinks() {
        const Dataset data = randomEvents({{12, 12, 12, 12, 12, 12}});
        for (const auto& [key, ladder] : linkLadders) {
            std::vector<Table> middles;
            for (const double value : ladder) {
                const Study study = wideLinks().setValue(key, value);
                const BookletOutcome outcome = referenceBooklet(data, study);
                QCOMPARE(deviceDifference(data, study, outcome), "");
                middles.push_back(outcome.tables.at("middles"));
            }
            QVERIFY2(firstDifference(middles.front(), middles.back()), key.data());
            for (std::size_t step = 1; step < middles.size(); ++step)
                for (const char* count : {"bottom_pairs", "top_pairs", "triplets"})
                    QVERIFY2(std::ranges::equal(integers(middles[step - 1][count]), integers(middles[step][count]),
                                                std::less_equal()),
                             key.data());
        }
    }

    /// A circle through the beam that turns back at r = 116 gets from r = 72 to there in acos(72 / 116) = 0.901. No
    /// track from the beam turns more.
    void theWindowEndsAtATrackThatTurnsBack() {
        const Study fromBeam = studyWith({"booklet.impact_max=0", "booklet.middle_r_max=80"});
        for (const auto& [phi, pairs] : {std::pair(0.900f, 1U), {0.902f, 0U}}) {
            // Hit 3 pairs with nothing, but makes its layer span the radius at which the first track turns back.
            const Dataset data =
                eventsOf({{{2, 72, 0, 0, 1}, {3, -95, 0, 0, 3}, {3, 116 * std::cos(phi), 116 * std::sin(phi), 0, 2}}});
            for (const double pt : {0.03, 1e-6}) { // these turn back between the two hits, and inside both
                SEARCH_EVERYWHERE(found, data, Study(fromBeam).set(settings::minPt, pt));
                QCOMPARE(found.pairs(), pairs);
            }
        }
    }
};

} // namespace seedbed::test::triplets

using seedbed::test::triplets::LooserCutsTest;
SEEDBED_TEST(LooserCutsTest)
#include "looser_cuts_test.moc"
