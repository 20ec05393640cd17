#include "kernels/stages/seeding/triplet_cuts.h"
#include "tests/compute/stages/seeding/triplet_fixtures.h"

#include <thread>

namespace seedbed::test::triplets {
namespace {

const HitList straightLine{{0, 32, 0, 0, 1}, {2, 72, 0, 0, 2}, {3, 116, 0, 0, 3}};

/// A track of 1.199 GeV in 2 T: a circle of radius 2000 about (0, 2001), which passes 1 mm from the beam.
Hit onHelix(std::uint32_t layer, double path, std::uint64_t id) {
    return {layer, static_cast<float>(2000 * std::sin(path / 2000)),
            static_cast<float>(2001 - 2000 * std::cos(path / 2000)), static_cast<float>(10 + path / 2), id};
}

Dataset crowdedCell(std::uint32_t tops) {
    HitList hits{straightLine[0], straightLine[1]};
    for (std::uint32_t i = 0; i < tops; ++i)
        hits.push_back({3, 116, 1e-6f * i, 0, 3 + i});
    return eventsOf({hits});
}

} // namespace

class TripletCasesTest : public QObject {
    Q_OBJECT
private slots:
    void arcSineIsWithinThreeUlp() {
        for (std::uint32_t bits = 0x30000000; bits <= 0x3f800000; bits += 1024) {
            const float x = shared::as_float(bits);
            const double exact = std::asin(double{x});
            QVERIFY2(std::abs(shared::arcSine(x) - exact) <= std::ldexp(3, std::ilogb(exact) - 23),
                     QByteArray::number(x));
        }
        QCOMPARE(shared::arcSine(0), 0.0f);
        QCOMPARE(shared::arcSine(7), PI_FLOAT / 2);
    }

    void measuresAHelix() {
        const Dataset data = eventsOf({{onHelix(0, 32, 1), onHelix(2, 72, 2), onHelix(3, 116, 3)}});
        for (const char* field : {"booklet.field=2", "booklet.field=-2"}) {
            SEARCH_EVERYWHERE(found, data, studyWith({field}));
            QVERIFY((found.seedIds() == std::vector<Ids>{{1, 2, 3}}));
            QCOMPARE(found.pairs(), 6U); // each of the three, from both ends
            QVERIFY(std::abs(found.seeds["pt"].number(0) - 1.19917) < 1e-3);
            QVERIFY(std::abs(found.seeds["d0"].number(0) - 1) < 0.01);
            QCOMPARE(found.seeds["weight"].number(0), -found.seeds["d0"].number(0));
        }
        QCOMPARE(reference(data, studyWith({"booklet.min_pt=1.19"})).triplets(), 1U);
        QCOMPARE(reference(data, studyWith({"booklet.min_pt=1.21"})).triplets(), 0U);
        QCOMPARE(reference(data, studyWith({"booklet.impact_max=0.98"})).triplets(), 0U);
    }

    void givesTheOtherChargeTheSamePt() {
        HitList hits{onHelix(0, 32, 1), onHelix(2, 72, 2), onHelix(3, 116, 3)};
        for (Hit& hit : hits)
            hit.y = -hit.y;
        SEARCH_EVERYWHERE(found, eventsOf({hits}), Study());
        QVERIFY(std::abs(found.seeds["pt"].number(0) - 1.19917) < 1e-3);
    }

    void allowsFiveWidthsOfScattering() {
        // 5 × 0.0136 × √0.05 × (1 + 0.038 ln 0.05) × √1.25 / 1.199 = 0.01256, which over 44 mm is 0.553 mm.
        for (const auto& [shift, triplets] : {std::pair(0.54f, 1U), {-0.54f, 1U}, {0.57f, 0U}, {-0.57f, 0U}}) {
            HitList hits{onHelix(0, 32, 1), onHelix(2, 72, 2), onHelix(3, 116, 3)};
            hits.back().z += shift;
            QCOMPARE(reference(eventsOf({hits}), withExactHits()).triplets(), triplets);
        }
    }

    /// At 100 GeV, scattering allows a kink of 6 µm, which is less than a pixel resolves.
    void findsStiffTracksInMeasuredHits() {
        std::mt19937 random(1);
        const auto inPixel = [&](double exact) { return static_cast<float>(exact + 0.05 * (random() / 0x1p32 - 0.5)); };
        std::vector<HitList> events(40);
        for (double phi = 0; HitList & hits : events) {
            phi += 0.15;
            for (const std::uint32_t layer : {0, 2, 3}) {
                const double r = barrelRadii[layer];
                const double turned = phi + r / 333564;
                hits.push_back({layer, inPixel(r * std::cos(turned)), inPixel(r * std::sin(turned)),
                                inPixel(r * (phi - 3)), layer});
            }
        }
        SEARCH_EVERYWHERE(found, eventsOf(events), Study());
        QCOMPARE(found.seeds.rowCount(), 40U);
        QVERIFY(reference(eventsOf(events), withExactHits()).seeds.rowCount() < 30);
    }

    void allowsEachHitItsOwnVariance() {
        // A straight track does not scatter. Moving its bottom, middle or top hit by 1 mm in z makes the same kink as
        // moving the top one by 44/40, 44/40 + 1 or 1 mm.
        const std::array<float, 3> allowed{1.1f, 2.1f, 1.0f};
        const Study overruled = studyWith({"booklet.variance_r=1000", "booklet.variance_z=1000"});
        for (std::size_t vague = 0; vague < allowed.size(); ++vague) {
            for (const auto& [share, triplets] : {std::pair(0.99f, 1U), {1.01f, 0U}}) {
                HitList hits = straightLine;
                hits.back().z = share * allowed[vague];
                Dataset data = withColumn(eventsOf({hits}), "var_r", [](std::size_t) { return 0.0f; });
                data = withColumn(data, "var_z", [&](std::size_t row) { return row == vague ? 1.0f : 0.0f; });
                SEARCH_EVERYWHERE(found, data, overruled);
                QCOMPARE(found.triplets(), triplets);
            }
        }
    }

    void countsASupporterRightAtItsLimits() {
        HitList hits = straightLine;
        hits.push_back({3, 121, 0, 0, 4});
        SEARCH_EVERYWHERE(found, eventsOf({hits}),
                          studyWith({"booklet.support_delta_r=5", "booklet.support_curvature=0"}));
        QCOMPARE(found.seeds["weight"].number(0), 200);
    }

    void countsSupportersThatLieApart() {
        const Dataset data = eventsOf({{onHelix(0, 32, 1), onHelix(2, 72, 2), onHelix(3, 116, 3), onHelix(4, 140, 4),
                                        onHelix(4, 143, 5), onHelix(5, 165, 6)}});
        const Study study = studyWith({"booklet.middle_r_max=80", "booklet.seeds_per_middle=9"});
        for (const auto& [limit, weight] : {std::pair(0, -1), {1, 199}, {2, 399}, {8, 399}}) {
            SEARCH_EVERYWHERE(found, data, Study(study).set(settings::supportLimit, limit));
            QCOMPARE(found.seeds.rowCount(), 4U);
            for (std::size_t seed = 0; seed < 4; ++seed)
                QCOMPARE(std::lround(found.seeds["weight"].number(seed)), weight);
        }
    }

    void crossesTheSeam() {
        const Dataset data = eventsOf({{{0, -32, 0.2f, 0, 1}, {2, -72, -0.1f, 0, 2}, {3, -116, -0.43f, 0, 3}},
                                       {{0, -32, 0.0f, 0, 4}, {2, -72, -0.0f, 0, 5}, {3, -116, 0.0f, 0, 6}}});
        for (const std::int64_t phiBins : {1, 2, 3, 128, 5000}) {
            SEARCH_EVERYWHERE(found, data, studyWith({"grid.bins=3"}).set(settings::gridPhiBins, phiBins));
            QVERIFY((found.seedIds() == std::vector<Ids>{{1, 2, 3}, {4, 5, 6}}));
        }
    }

    void staysSoundWhereTheWindowSaturates() {
        HitList hits = straightLine;
        hits.insert(hits.end(), {{0, 0, 0, 0, 4}, {1, 1e30f, 1e30f, 0, 5}, {2, 72, 0, 1e30f, 6}});
        for (const char* setting : {"booklet.min_pt=0.01", "booklet.impact_max=50", "booklet.r_max=inf"}) {
            SEARCH_EVERYWHERE(found, eventsOf({hits}), studyWith({setting, "booklet.seeds_per_middle=9"}));
            QVERIFY2(std::ranges::count(found.seedIds(), Ids{1, 2, 3}) == 1, setting);
            for (const char* name : {"weight", "pt", "d0"})
                QVERIFY(std::ranges::none_of(found.seeds[name].values<float>(), [](float v) { return std::isnan(v); }));
        }
    }

    void leavesEmptyEventsEmpty() {
        SEARCH_EVERYWHERE(found, eventsOf({straightLine, {}, straightLine}), Study());
        QVERIFY((found.triplets(0) == 1 && found.pairs(1) == 0 && found.triplets(2) == 1));
        SEARCH_EVERYWHERE(none, eventsOf({{}}), Study());
        QVERIFY((none.seeds.rowCount() == 0 && none.pairs() == 0));
    }

    void givesTiesToTheLowerIds() {
        for (const std::uint64_t unit : {1ULL, 1ULL << 32}) {
            const auto id = [&](std::uint64_t rank) { return rank * unit + (unit == 1 ? 0 : 9 - rank); };
            const Dataset data = eventsOf({{{0, 32, 0, 0, id(5)},
                                            {0, 32, 0, 0, id(4)},
                                            {2, 72, 0, 0, id(9)},
                                            {3, 116, 0, 0, id(3)},
                                            {3, 116, 0, 0, id(1)},
                                            {3, 116, 0, 0, id(2)}}});
            SEARCH_EVERYWHERE(found, data, Study());
            QVERIFY((found.seedIds() == std::vector<Ids>{{id(4), id(9), id(1)}, {id(4), id(9), id(2)}}));
        }
    }

    void includesItsLimits() {
        const Study study = studyWith({"booklet.delta_r_min=40", "booklet.delta_r_max=44", "booklet.middle_r_min=72",
                                       "booklet.middle_r_max=72", "booklet.vertex_z_min=0", "booklet.vertex_z_max=0",
                                       "booklet.cot_theta_max=0", "booklet.delta_z_max=0", "booklet.impact_max=0"});
        SEARCH_EVERYWHERE(found, eventsOf({straightLine}), study);
        QCOMPARE(found.triplets(), 1U);
        QCOMPARE(reference(eventsOf({straightLine}), studyWith({"booklet.r_max=116"})).triplets(), 0U);
    }

    void agreesOneUlpEitherSideOfEachCut() {
        using namespace settings;
        const Dataset data = eventsOf({trackHits(8, 0.05)});
        const std::initializer_list<std::tuple<const Setting<double>*, float, float>> ranges{
            {&minPt, 0.5, 3},     {&impactMax, 0.01, 3}, {&sigmaScattering, 0.1, 5}, {&vertexZMax, -20, 250},
            {&cotThetaMax, 1, 9}, {&deltaRMin, 20, 50},  {&deltaZMax, 20, 900}};
        for (auto [setting, low, high] : ranges) {
            const auto studyAt = [&, cut = setting](float value) {
                return withExactHits(studyWith({"grid.bins=7"})).set(*cut, value);
            };
            const std::uint64_t atHigh = reference(data, studyAt(high)).triplets();
            while (std::nextafter(low, high) < high) {
                const float between = std::midpoint(low, high);
                (reference(data, studyAt(between)).triplets() == atHigh ? high : low) = between;
            }
            SEARCH_EVERYWHERE(below, data, studyAt(low));
            SEARCH_EVERYWHERE(above, data, studyAt(high));
            QVERIFY2(below.triplets() != above.triplets(), setting->key.data());
        }
    }

    void keepsAllOfACrowdedCell() {
        const Study study = studyWith({"booklet.middle_r_max=80", "booklet.seeds_per_middle=1000000000"});
        SEARCH_EVERYWHERE(all, crowdedCell(1025), study);
        QCOMPARE(all.seeds.rowCount(), 1025U);
        SEARCH_EVERYWHERE(some, crowdedCell(1025), Study(study).set(settings::seedsPerMiddle, 300));
        QCOMPARE(some.seeds.rowCount(), 300U);
        SEARCH_EVERYWHERE(many, crowdedCell(70000), study);
        QCOMPARE(many.seeds.rowCount(), 70000U);
    }

    void worksWithinItsMemoryOrSaysWhyNot() {
        SKIP_WITHOUT_DEVICE();
        const Device small(device()->info(), {.maxGroups = 3, .memoryBytes = 2 << 20});
        Stream stream(small);
        const Dataset data = eventsOf({trackHits(600, 0.02)});
        const Study study = studyWith({"booklet.variance_z=1"});
        QCOMPARE(searchOn(stream, data, study).differenceFrom(reference(data, study)), "");
        VERIFY_CONTAINS(errorOf([&] { searchOn(stream, data, studyWith({"booklet.seeds_per_middle=1000"}, study)); }),
                        "booklet.seeds_per_middle");
        VERIFY_CONTAINS(errorOf([&] { searchOn(stream, crowdedCell(16000), studyWith({"grid.bins=1"})); }),
                        "one middle hit");
    }

    /// Each of these searches would outlast the test's time limit.
    void canBeCancelled() {
        const Dataset data = eventsOf({trackHits(30000, 0.3)});
        const Study study = studyWith({"booklet.variance_z=100"});
        const auto cancel = [&](auto& backend) {
            const auto grid = gridFor(backend, data, study);
            std::stop_source source;
            const std::jthread canceller([&] {
                std::this_thread::sleep_for(std::chrono::milliseconds(200));
                source.request_stop();
            });
            QVERIFY_THROWS_EXCEPTION(Cancelled,
                                     findTriplets(backend, grid, deriveTripletCuts(study), source.get_token()));
        };
        Host host;
        cancel(host);
        SKIP_WITHOUT_DEVICE();
        Stream stream(*device());
        cancel(stream);
    }
};

} // namespace seedbed::test::triplets

using seedbed::test::triplets::TripletCasesTest;
SEEDBED_TEST(TripletCasesTest)
#include "triplet_cases_test.moc"
