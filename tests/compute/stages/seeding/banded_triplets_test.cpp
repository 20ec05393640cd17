#include "compute/stages/grid/radial_bands.h"
#include "compute/stages/seeding/banded_triplets.h"
#include "tests/compute/stages/seeding/triplet_fixtures.h"

using namespace seedbed;
using namespace seedbed::test::triplets;

class BandedTripletsTest : public QObject {
    Q_OBJECT

    /// Three events, one of them empty, in which every three hits are a layer.
    static Dataset inTinyLayers(std::size_t tracks) {
        Dataset data = eventsOf({trackHits(tracks, 0.3, 1), {}, trackHits(tracks / 2, 0.3, 2)});
        const std::size_t layers = data.event(0)->hits.rowCount() / 3 + 1;
        data.layout.clear();
        for (std::uint64_t layer = 0; layer < layers; ++layer)
            data.layout.push_back({1, layer, Axis::Z, -400, 400});
        data.otherAxis = data.layout;
        test::editEvents(data, [&](Event& event) {
            event.layerStarts.clear();
            for (std::size_t layer = 0; layer <= layers; ++layer)
                event.layerStarts.push_back(std::min(3 * layer, event.hits.rowCount()));
        });
        return data;
    }

    template <class Backend>
    static auto inOrder(Backend& backend, const FoundSeeds<Backend>& found) {
        std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, float, float>> seeds;
        for (const Seed& seed : backend.download(found.seeds))
            seeds.emplace_back(seed.bottom, seed.middle, seed.top, seed.weight, seed.pt);
        std::ranges::sort(seeds);
        return std::tuple(seeds, found.pairs, found.triplets, backend.download(found.middles.isMiddle),
                          backend.download(found.middles.bottomPairs), backend.download(found.middles.topPairs),
                          backend.download(found.middles.triplets));
    }

    Study m_study = studyWith({"grid.bins=4", "grid.phi_bins=16"});

private slots:
    void findsWhatTheSearchByLayerDoes() {
        const Dataset data = inTinyLayers(40);
        const TripletCuts cuts = deriveTripletCuts(m_study);
        Host host;
        const Grid<Host> grid = gridFor(host, data, m_study);
        const auto expected = inOrder(host, findTriplets(host, grid, cuts));
        QVERIFY(std::get<0>(expected).size() > 40);
        QVERIFY(inOrder(host, findTripletsInBands(host, grid, cuts)) == expected);
        SKIP_WITHOUT_DEVICE();
        for (const auto& shaped : {test::deviceAsCpu(), test::deviceAsGpu()}) {
            Stream stream(*shaped);
            QVERIFY(inOrder(stream, findTripletsInBands(stream, gridFor(stream, data, m_study), cuts)) == expected);
        }
    }

    void theBandsDoNotGrowWithTheLayers() {
        Host host;
        for (const std::size_t tracks : {2, 2000})
            QCOMPARE(inRadialBands(host, gridFor(host, inTinyLayers(tracks), m_study)).grid.hits.segments.layerCount,
                     32U);
    }
};

SEEDBED_TEST(BandedTripletsTest)
#include "banded_triplets_test.moc"
