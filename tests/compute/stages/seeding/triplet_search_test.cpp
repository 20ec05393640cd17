#include "compute/base/settings/input_settings.h"
#include "compute/input/loading/load.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "tests/compute/stages/seeding/random_triplets.h"

namespace seedbed::test::triplets {
namespace {

/// The rules as the manual gives them, in double precision and over every triple. It shares no code with the search.
class AllTriples {
public:
    AllTriples(HitList hits, const Study& study) : m_hits(std::move(hits)), m_study(study) {}

    std::vector<Ids> findSeeds() const {
        std::vector<Ids> seeds;
        for (const Hit& middle : m_hits) {
            std::vector<std::pair<double, Ids>> ranked;
            const std::vector<Seen> tops = pairsOf(middle, 1);
            for (const Seen& bottom : pairsOf(middle, -1)) {
                const std::vector<Fit> fits = fitsOf(bottom, middle, tops);
                for (const Fit& fit : fits)
                    ranked.push_back({fit.d0 - 200 * supportersOf(fit, fits), {bottom.id, middle.id, fit.top}});
            }
            std::ranges::sort(ranked);
            for (std::size_t i = 0; i < ranked.size() && std::cmp_less(i, m_study[settings::seedsPerMiddle]); ++i)
                seeds.push_back(ranked[i].second);
        }
        std::ranges::sort(seeds);
        return seeds;
    }

private:
    struct Seen {
        std::uint64_t id;
        double r, length, u, v, t, e;
    };
    struct Fit {
        double k;
        std::uint64_t top;
        double r, d0;
    };

    static double radius(const Hit& hit) { return std::hypot(double{hit.x}, double{hit.y}); }

    std::vector<Seen> pairsOf(const Hit& middle, int side) const {
        const auto g = [&](double r) { return std::asin(r * m_bend / 2 / m_minPt) - std::asin(3 / r); };
        const double rM = radius(middle);
        std::vector<Seen> pairs;
        for (const Hit& other : m_hits) {
            const double r = radius(other);
            const double dr = side * (r - rM);
            const double dz = side * (double{other.z} - middle.z);
            const double x = (double{other.x} * middle.x + double{other.y} * middle.y) / rM - rM;
            const double y = (double{other.y} * middle.x - double{other.x} * middle.y) / rM;
            const double l = std::hypot(x, y);
            if (std::max(r, rM) < 200 && dr >= 20 && dr <= 100 && std::abs(dz) <= 10.01788 * dr &&
                std::abs(std::atan2(y, x + rM)) <= side * (g(r) - g(rM)) && std::abs(middle.z - rM * dz / dr) <= 250)
                pairs.push_back(
                    {other.id, r, l, x / l / l, y / l / l, dz / l, 2 * (m_varZ + dz * dz / l / l * m_varR) / l / l});
        }
        return pairs;
    }

    std::vector<Fit> fitsOf(const Seen& bottom, const Hit& middle, const std::vector<Seen>& tops) const {
        const double highland = 5 * 0.0136 * std::sqrt(0.05) * (1 + 0.038 * std::log(0.05));
        std::vector<Fit> fits;
        for (const Seen& top : tops) {
            const double a = (top.v - bottom.v) / (top.u - bottom.u);
            const double c = bottom.v - a * bottom.u;
            const double k = c / std::sqrt(1 + a * a);
            const double pt = m_bend / 2 / std::abs(k);
            const double error =
                bottom.e + top.e + 2 * (bottom.t * top.t * m_varR + m_varZ) / bottom.length / top.length;
            const double d0 = std::abs((a - c * radius(middle)) * radius(middle));
            if (pt >= m_minPt && d0 <= 3 &&
                std::pow(bottom.t - top.t, 2) <= error + (1 + bottom.t * bottom.t) * std::pow(highland / pt, 2))
                fits.push_back({k, top.id, top.r, d0});
        }
        std::ranges::sort(fits, {}, &Fit::k);
        return fits;
    }

    static int supportersOf(const Fit& fit, const std::vector<Fit>& fits) {
        std::vector<double> radii{fit.r};
        for (const Fit& other : fits)
            if (std::abs(other.k - fit.k) <= 3e-5 &&
                std::ranges::all_of(radii, [&](double r) { return std::abs(other.r - r) >= 5; }))
                radii.push_back(other.r);
        return std::min<int>(radii.size() - 1, 2);
    }

    HitList m_hits;
    Study m_study;
    double m_bend = 0.000299792458 * 2;
    double m_minPt = m_study[settings::minPt];
    double m_varR = m_study[settings::varianceR];
    double m_varZ = m_study[settings::varianceZ];
};

/// The pairs and the triplets that the cuts pass when no window chooses what to ask them.
std::pair<std::uint64_t, std::uint64_t> countWithoutWindows(const Dataset& data, const TripletCuts& cuts) {
    const Table& table = data.event(0)->hits;
    const TripletHits hits(table, data.beam, cuts);
    std::vector<shared::PolarHit> polar(table.rowCount());
    for (std::uint32_t row = 0; row < polar.size(); ++row)
        polar[row] = hits.polar(row);
    std::pair<std::uint64_t, std::uint64_t> counts;
    for (std::uint32_t row = 0; row < polar.size(); ++row) {
        const shared::MiddleHit middle = middleHitOf(polar[row], hits.planar(row));
        const auto pairsOn = [&](float side) {
            std::vector<shared::HitPair> pairs;
            for (std::uint32_t other = 0; other < polar.size() && isMiddleHit(cuts, middle.polar); ++other)
                if (isPair(cuts, middle.polar, polar[other], side))
                    pairs.push_back(pairWith(cuts, middle, polar[other], hits.planar(other), other, side));
            counts.first += pairs.size();
            return pairs;
        };
        const auto tops = pairsOn(TOP_SIDE);
        for (const shared::HitPair& bottom : pairsOn(BOTTOM_SIDE))
            for (const shared::HitPair& top : tops)
                counts.second += isTriplet(cuts, measureTriplet(cuts, middle, bottom, top));
    }
    return counts;
}

} // namespace

class TripletSearchTest : public QObject {
    Q_OBJECT
private slots:
    void equalsASearchOfAllTriples() {
        const HitList hits = trackHits(120, 0.15);
        for (const Study& study :
             {Study(), studyWith({"booklet.min_pt=0.9", "booklet.seeds_per_middle=1"}),
              studyWith({"booklet.variance_r=0.2", "booklet.variance_z=0.5", "booklet.seeds_per_middle=7"})}) {
            SEARCH_EVERYWHERE(found, eventsOf({hits}), study);
            QVERIFY(found.seeds.rowCount() > 200 && found.triplets() > found.seeds.rowCount());
            QVERIFY(found.seedIds() == AllTriples(hits, study).findSeeds());
        }
    }

    void windowsLoseNothing() {
        std::uint64_t triplets = 0;
        for (unsigned seed = 0; seed < 160; ++seed) {
            std::mt19937 random(seed);
            Dataset data = eventsOf({seed % 2 == 0 ? latticeHits(random) : trackHits(40, seed % 4 - 0.9, seed)});
            data.beam = seed % 3 == 0 ? Beam{10, -10} : Beam{};
            const Study study = seed < 120 ? randomStudy(random) : withRandomOptionalRules(randomStudy(random), random);
            const Outcome found = reference(data, study);
            const auto expected = countWithoutWindows(data, deriveTripletCuts(study));
            QVERIFY2(std::pair(found.pairs(), found.triplets()) == expected, QByteArray::number(seed));
            const std::string difference = deviceDiffers(data, study, found);
            QVERIFY2(difference.empty(), (std::to_string(seed) + ", " + difference).c_str());
            triplets += found.triplets();
        }
        QVERIFY(triplets > 100000);
    }

    void theGridNeverChangesTheSeeds() {
        const Dataset data = eventsOf({trackHits(150, 0.3), trackHits(200, 3.2, 2)});
        const Outcome expected = reference(data, studyWith({"grid.bins=1", "grid.phi_bins=1"}));
        for (const Study& study : {Study(), studyWith({"grid.bins=1", "grid.phi_bins=4096"}),
                                   studyWith({"grid.bins=999", "grid.phi_bins=1"}), studyWith({"grid.axis=r"}),
                                   studyWith({"grid.axis=z", "grid.bins=3", "grid.phi_bins=2"}),
                                   studyWith({"grid.z_min=5", "grid.z_max=30", "grid.r_min=100", "grid.r_max=101"}),
                                   studyWith({"grid.z_min=100", "grid.z_max=100.0001"})}) {
            QCOMPARE(reference(data, study).differenceFrom(expected), "");
            QCOMPARE(deviceDiffers(data, study, expected), "");
        }
    }

    void measuresFromTheBeam() {
        HitList hits = trackHits(60, 3.2);
        for (Hit& hit : hits) // so that moving them is exact
            hit = {hit.layer, std::round(hit.x * 1024) / 1024, std::round(hit.y * 1024) / 1024, hit.z, hit.id};
        const Outcome expected = reference(eventsOf({hits}));
        for (Hit& hit : hits)
            hit = {hit.layer, hit.x + 40, hit.y - 8, hit.z, hit.id};
        Dataset moved = eventsOf({hits});
        moved.beam = {40, -8};
        SEARCH_EVERYWHERE(found, moved, Study());
        QCOMPARE(found.differenceFrom(expected), "");
    }

    void takesVariancesFromColumns() {
        const Dataset data = eventsOf({trackHits(60, 0.1)});
        const Outcome expected = reference(data, studyWith({"booklet.variance_r=1", "booklet.variance_z=2"}));
        const auto filled = [&](auto r, auto z) {
            return withColumn(withColumn(data, "var_r", [=](std::size_t) { return r; }), "var_z",
                              [=](std::size_t) { return z; });
        };
        for (const Dataset& with : {filled(1.0f, 2.0f), filled(1.0, 2.0), filled(std::int32_t{1}, std::uint32_t{2}),
                                    filled(std::uint64_t{1}, std::int64_t{2})}) {
            SEARCH_EVERYWHERE(found, with, studyWith({"booklet.variance_r=50"}));
            QCOMPARE(found.differenceFrom(expected), "");
        }
        SEARCH_EVERYWHERE(unusable, filled(-1, NAN), studyWith({"booklet.variance_r=1", "booklet.variance_z=2"}));
        QCOMPARE(unusable.differenceFrom(expected), "");
    }

    void everySettingHasAnEffect() {
        const std::map<std::string_view, std::string_view> changes{
            {"min_pt", "1"},
            {"field", "4"},
            {"impact_max", "0.1"},
            {"vertex_z_min", "0"},
            {"vertex_z_max", "0"},
            {"cot_theta_max", "2"},
            {"r_max", "150"},
            {"middle_r_min", "60"},
            {"middle_r_max", "100"},
            {"delta_r_min", "30"},
            {"delta_r_max", "50"},
            {"delta_z_max", "50"},
            {"variance_r", "1"},
            {"variance_z", "1"},
            {"bottom_delta_r_min", "30"},
            {"bottom_delta_r_max", "50"},
            {"top_delta_r_min", "30"},
            {"top_delta_r_max", "50"},
            {"sigma_scattering", "1"},
            {"radiation_length", "0.001"},
            {"seeds_per_middle", "1"},
            {"kink_weight", "50"},
            {"support_weight", "10"},
            {"support_curvature", "0"},
            {"support_delta_r", "40"},
            {"support_limit", "1"},
            {"r_min", "40"},
            {"z_min", "0"},
            {"z_max", "0"},
            {"middle_inner_margin", "30"},
            {"middle_outer_margin", "70"},
            {"middle_ranges", "{z_min = 0}"},
            {"delta_phi_max", "0.01"},
            {"max_pt_scattering", "0.5"},
            {"helix_tolerance", "4"},
            {"impact_weight", "3"},
            {"support_in_rz", "true"},
            {"support_bonus", "5"},
            {"support_bonus_above", "0"},
            {"confirm", "true"},
            {"confirmed_per_middle", "1"},
            {"confirm_z0_weight", "0"},
            {"confirm_central_z_min", "0"},
            {"confirm_central_z_max", "0"},
            {"confirm_split_r", "0"},
            {"confirm_inner_tops", "0"},
            {"confirm_outer_tops", "3"},
            {"confirm_impact_max", "0"},
            {"confirm_bottom_r_min", "0"},
            {"confirm_z0_max", "0"},
            {"confirm_forward_split_r", "0"},
            {"confirm_forward_inner_tops", "0"},
            {"confirm_forward_outer_tops", "3"},
            {"confirm_forward_impact_max", "0"},
            {"confirm_forward_bottom_r_min", "0"},
            {"confirm_forward_z0_max", "0"},
        };
        const Dataset data = eventsOf({trackHits(60, 0.1)});
        const Study supporting = studyWith({"booklet.support_bonus=1", "booklet.support_delta_r=26"});
        // Under this, each of confirmation's limits decides some triplets, central and forward.
        const Study confirming = studyWith({"booklet.confirm=true", "booklet.confirm_split_r=60",
                                            "booklet.confirm_bottom_r_min=40", "booklet.confirm_impact_max=0.1",
                                            "booklet.confirm_central_z_min=-60", "booklet.confirm_central_z_max=60",
                                            "booklet.confirm_forward_inner_tops=3", "booklet.seeds_per_middle=5"});
        for (const SettingInfo* info : allSettings()) {
            if (info->stage != stages::seeding || info->group == "Links" || info->group == "Method")
                continue;
            const std::string_view name = info->key.substr(info->key.find('.') + 1);
            const bool needsSupport = name == "support_in_rz" || name == "support_bonus_above";
            const bool needsConfirm = name.starts_with("confirm") && name != "confirm";
            const Study usual = needsConfirm ? confirming : (needsSupport ? supporting : Study());
            SEARCH_EVERYWHERE(after, data, Study(usual).setText(info->key, changes.at(name)));
            QVERIFY2(firstDifference(after.seeds, reference(data, usual).seeds), info->key.data());
        }
    }

    /// The figures are those of the same rules in double precision.
    void findsTheSeedsOfARealEvent() {
        SKIP_WITHOUT_DATA("trackml-truth");
        const auto data = loadDataset(Study().set(settings::inputPaths, {publicData("trackml-truth").string()}));
        const Outcome found = reference(*data, withExactHits());
        qInfo("%lu pairs, %lu triplets, %zu seeds", found.pairs(), found.triplets(), found.seeds.rowCount());
        QVERIFY(std::abs(found.pairs() / 8715446.0 - 1) < 1e-4);
        QVERIFY(std::abs(found.triplets() / 578643.0 - 1) < 1e-3);
        QVERIFY(std::abs(found.seeds.rowCount() / 44742.0 - 1) < 1e-3);
        SKIP_WITHOUT_DEVICE();
        const Device fresh(device()->info());
        Stream stream(fresh);
        for (const Study& study : {Study(), studyWith({"grid.bins=4", "grid.phi_bins=512"})})
            QCOMPARE(searchOn(stream, *data, withExactHits(study)).differenceFrom(found), "");
        QVERIFY(fresh.peakBytes() < 1U << 30);
    }
};

} // namespace seedbed::test::triplets

using seedbed::test::triplets::TripletSearchTest;
SEEDBED_TEST(TripletSearchTest)
#include "triplet_search_test.moc"
