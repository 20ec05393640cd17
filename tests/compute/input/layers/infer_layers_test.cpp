#include "compute/input/geometry/geometry.h"
#include "compute/input/geometry/geometry_file.h"
#include "compute/input/layers/infer_layers.h"
#include "tests/compute/input/loading/loading.h"

#include <numeric>
#include <random>

using namespace seedbed;
using namespace seedbed::test;

namespace {

/// Hits at these z and r, with the number of the layer that each was made on.
struct StrewnHits {
    std::vector<float> x, y, z;
    std::vector<std::uint32_t> layers;
    std::mt19937 random{3};

    void add(int count, ZrPoint from, ZrPoint to) {
        const auto between = [&](float low, float high) { return std::lerp(low, high, random() / 0x1p32F); };
        layers.resize(layers.size() + count, layers.empty() ? 0 : layers.back() + 1);
        for (int i = 0; i < count; ++i) {
            const float r = between(from[1], to[1]), phi = between(-3, 3);
            x.push_back(r * std::cos(phi));
            y.push_back(r * std::sin(phi));
            z.push_back(between(from[0], to[0]));
        }
    }
    /// Straight tracks from near the origin, each of which crosses all of these barrels or planes.
    void addTracks(int count, Axis axis, int layerCount, float first, float step, float scatter = 0.005F) {
        const auto within = [&](float most) { return most * (random() / 0x1p31F - 1); };
        const std::uint32_t firstLayer = layers.empty() ? 0 : std::ranges::max(layers) + 1;
        for (int track = 0; track < count; ++track) {
            const float vertex = within(50), slope = axis == Axis::Z ? within(1.3F) : 0.3F + within(0.25F);
            for (int layer = 0; layer < layerCount; ++layer) {
                const float place = first + step * layer + within(scatter);
                x.push_back(axis == Axis::Z ? place : slope * place);
                y.push_back(0);
                z.push_back(axis == Axis::Z ? vertex + slope * place : place);
                layers.push_back(firstLayer + layer);
            }
        }
    }
    Table table() const { return {{"x", x}, {"y", y}, {"z", z}, {"layer_id", layers}}; }
};

LayerKey layerKeyAt(const Table& hits, std::size_t row) {
    return {hits.find("volume_id") ? hits["volume_id"].integer(row) : 0, hits["layer_id"].integer(row)};
}

/// The hits that are not in the inferred layer where most of their true layer's are.
std::size_t misplacedHits(const Table& hits, const InferredLayers& layers) {
    const Table inferred = withInferredLayers(hits, layers);
    std::map<LayerKey, std::map<LayerKey, std::size_t>> counts;
    for (std::size_t row = 0; row < hits.rowCount(); ++row)
        ++counts[layerKeyAt(hits, row)][layerKeyAt(inferred, row)];
    std::map<LayerKey, std::size_t> placed;
    for (const auto& [truth, shares] : counts) {
        const auto& [key, count] =
            *std::ranges::max_element(shares, {}, [](const auto& share) { return share.second; });
        placed[key] = std::max(placed[key], count);
    }
    return std::accumulate(placed.begin(), placed.end(), hits.rowCount(),
                           [](std::size_t rest, const auto& entry) { return rest - entry.second; });
}

} // namespace

class InferLayersTest : public QObject {
    Q_OBJECT
private slots:
    void findsBarrelsAndDiscs() {
        StrewnHits hits;
        hits.add(300, {-703, 30}, {-697, 170});
        for (const float r : {32.0F, 72.0F, 116.0F})
            hits.add(900, {-450, r - 2}, {450, r + 2});
        hits.add(300, {597, 30}, {603, 170});
        hits.add(300, {597, 240}, {603, 500});
        const InferredLayers layers = inferLayers(hits.table(), {});
        QVERIFY(layers.warnings.empty());
        const Table found = withInferredLayers(hits.table(), layers).gather({{0, 300, 1200, 2100, 3000, 3300}});
        QCOMPARE(spelled(found["volume_id"]), "0 1 1 1 2 2");
        QCOMPARE(spelled(found["layer_id"]), "0 0 1 2 0 1");
        QCOMPARE(misplacedHits(hits.table(), layers), 0U);
        QVERIFY(layers.axes().at({1, 2}) == Axis::Z && layers.axes().at({2, 0}) == Axis::R);

        // A hit that the sample did not reach stays on its barrel, though a disc is nearer.
        const Table later{{"x", std::vector{72.0F}}, {"y", std::vector{0.0F}}, {"z", std::vector{560.0F}}};
        QCOMPARE(spelled(withInferredLayers(later, layers)["volume_id"]), "1");
    }

    void keepsCloseLayersApartAtAnyRadius() {
        StrewnHits hits;
        for (int row = 0; row < 30; ++row)
            hits.add(100, {-900, 850.0F + 10 * row}, {900, 850.0F + 10 * row});
        QCOMPARE(misplacedHits(hits.table(), inferLayers(hits.table(), {})), 0U);
    }

    void findsLayersThatLieCloserThanTracks() {
        for (const Axis axis : {Axis::Z, Axis::R}) {
            for (const int tracks : {5, 30, 150}) {
                for (const auto& [count, step, scatter] :
                     {std::tuple(48, 5.7F, 0.005F), std::tuple(48, 5.7F, 0.5F), std::tuple(100, 1.0F, 0.005F),
                      std::tuple(5, 5.0F, 0.005F)}) {
                    StrewnHits hits;
                    hits.addTracks(tracks, axis, count, axis == Axis::Z ? 314 : 1000, step, scatter);
                    const InferredLayers layers = inferLayers(hits.table(), {});
                    QCOMPARE(std::ssize(layers.shapes), count);
                    QCOMPARE(std::ranges::count(layers.shapes, axis, &LayerShape::axis), count);
                    QCOMPARE(misplacedHits(hits.table(), layers), 0U);
                }
            }
        }
    }

    void findsCloseCylindersAmongOtherLayers() {
        for (const int tracks : {150, 1000}) {
            StrewnHits hits;
            for (const float plane : {-1200.0F, 1200.0F, 1300.0F})
                hits.add(tracks, {plane, 100}, {plane, 600});
            hits.addTracks(tracks, Axis::Z, 3, 32, 40, 2);
            hits.addTracks(tracks, Axis::Z, 48, 314, 5.7F);
            const InferredLayers layers = inferLayers(hits.table(), {});
            QCOMPARE(layers.shapes.size(), 54U);
            QCOMPARE(misplacedHits(hits.table(), layers), 0U);
        }
    }

    void findsThePlanesOfANarrowTelescope() {
        StrewnHits hits;
        for (int plane = 0; plane < 6; ++plane)
            hits.add(50, {20.0F * plane, 0}, {20.0F * plane, 1});
        const InferredLayers layers = inferLayers(hits.table(), {});
        COMPARE_TABLES((Table{{"layer", withInferredLayers(hits.table(), layers)["layer_id"]}}),
                       (Table{{"layer", hits.layers}}));
    }

    void measuresRadiiFromTheBeam() {
        StrewnHits hits;
        hits.add(500, {-200, 30}, {200, 30});
        hits.add(500, {-200, 50}, {200, 50});
        std::ranges::for_each(hits.x, [](float& x) { x += 15; });
        QCOMPARE(misplacedHits(hits.table(), inferLayers(hits.table(), {15, 0})), 0U);
        QVERIFY(toText(inferLayers(hits.table(), {15, 0})) != toText(inferLayers(hits.table(), {})));
    }

    void makesUpNoLayersForACloud() {
        for (const int count : {0, 1, 6, 20, 150, 5000}) {
            StrewnHits cloud;
            cloud.add(count, {-500, 50}, {500, 600});
            const InferredLayers layers = inferLayers(cloud.table(), {});
            QVERIFY(layers.shapes.empty());
            COMPARE_TABLES(withInferredLayers(cloud.table(), layers), cloud.table());
        }
    }

    void warnsOfACloudBesideTheLayers() {
        StrewnHits hits;
        hits.addTracks(500, Axis::Z, 3, 32, 40);
        hits.add(400, {-100, 400}, {100, 600});
        VERIFY_CONTAINS(inferLayers(hits.table(), {}).warnings.at(0), "no clear layers");
    }

    void joinsDiscsInOnePlaneThatTooFewHitsDivide() {
        for (const int count : {12, 300}) {
            StrewnHits hits;
            hits.add(900, {-450, 30}, {450, 34});
            hits.add(count, {597, 100}, {603, 170});
            hits.add(count, {597, 240}, {603, 310});
            const InferredLayers layers = inferLayers(hits.table(), {});
            QCOMPARE(layers.shapes.size(), count == 12 ? 2U : 3U);
            QVERIFY(layers.warnings.empty());
        }
    }

    void takesAGeometrysOwnIds() {
        // So fine that no hit is measured across its module's edge.
        const Dataset data = loadPath(
            "example:silicon",
            {{"example.events", "1"}, {"example.particles", "100"}, {"example.layers.1-48.resolution_around", "1e-4"}});
        const Table hits = data.event(0)->hits;
        const Table bare{{"x", hits["x"]}, {"y", hits["y"]}, {"z", hits["z"]}};
        const Table found = withInferredLayers(bare, inferLayers({}, {}, data.geometry));
        for (const char* name : {"volume_id", "layer_id", "module_id"})
            QCOMPARE(spelled(found[name]), spelled(hits[name]));
    }

    void appliesWhenLoading() {
        const Dataset data = loadText("x,y,z\n30,0,-90\n0,30,0\n-30,0,90\n300,0,-90\n0,300,0\n0,-300,90\n",
                                      {{"input.infer_layers", "true"}});
        QCOMPARE(spelled(data.event(0)->hits["layer_id"]), "0 0 0 1 1 1");
        VERIFY_CONTAINS(warningsOf(data), "a guess from only 6 hits");
    }

    void findsTheLayersOfPublicData() {
        SKIP_WITHOUT_DATA("velo");
        for (const char* path : {"trackml/event000001001-hits.csv.gz", "velo/velo_event_0.json"}) {
            const Table hits = loadPath(publicData(path)).event(0)->hits;
            const InferredLayers layers = inferLayers(hits, {});
            QCOMPARE(misplacedHits(hits, layers), 0U);
            QVERIFY(layers.warnings.empty());
        }
        // 1,151 points of TrackML's detector show its 10 barrels, and the 24 planes that its discs lie in.
        const Table few = loadPath(publicData("acts-spacepoints/event000000100-spacepoint.csv")).event(0)->hits;
        const std::vector<LayerShape> shapes = inferLayers(few, {}).shapes;
        QCOMPARE(std::ranges::count(shapes, Axis::Z, &LayerShape::axis), 10);
        QCOMPARE(std::ranges::count(shapes, Axis::R, &LayerShape::axis), 24);
        QVERIFY(inferLayers(few, {}).warnings.empty());
    }

    void makesEachPlaneOfDetraysTelescopeALayer() {
        SKIP_WITHOUT_DATA("detray");
        const auto geometry = std::make_shared<const Geometry>(
            readGeometryFile(publicData("detray") / "telescope_detector_geometry.json").geometry);
        std::vector<float> x, y, z;
        for (const Transform& plane : geometry->transforms) {
            x.push_back(plane.centre.x);
            y.push_back(plane.centre.y + 5);
            z.push_back(plane.centre.z);
        }
        const Table found = withInferredLayers({{"x", x}, {"y", y}, {"z", z}}, inferLayers({}, {}, geometry));
        QCOMPARE(spelled(found["layer_id"].slice(0, 4)), "0 1 2 3");
    }
};

SEEDBED_TEST(InferLayersTest)
#include "infer_layers_test.moc"
