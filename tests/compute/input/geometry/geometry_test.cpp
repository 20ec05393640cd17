#include "compute/base/core/text.h"
#include "tests/compute/stages/misalign/fixtures.h"

#include <fmt/core.h>

#include <numeric>
#include <random>

using namespace seedbed;
using namespace seedbed::test;

namespace {

std::string detrayFile(std::string_view surfaces) {
    return R"({"header": {}, "data": {"volumes": [{"index": 1, "surfaces": [)" + std::string(surfaces) + "]}]}}";
}

constexpr std::string_view facingX =
    R"({"type": 1, "source": 18446744073709551615, "mask": {"shape": 5, "boundaries": [10, 300]},
    "transform": {"translation": [100, 0, 0], "rotation": [0, 1, 0, 0, 0, 1, 1, 0, 0]}})";

Geometry geometryFrom(std::string_view name, std::string_view text) {
    return *loadFiles({{name, text}}).geometry;
}

std::string cornersOf(const Geometry& geometry, std::uint32_t module) {
    std::vector<float> numbers;
    for (const Vector3& corner : outlineOf(geometry.masks[module], geometry.transforms[module]))
        numbers.insert(numbers.end(), {corner.x, corner.y, corner.z});
    return spelled(numbers);
}

} // namespace

class GeometryTest : public QObject {
    Q_OBJECT
private slots:
    void everyFormatGivesTheSameSurface() {
        const std::string acts =
            "geometry_id,volume_id,layer_id,module_id,cx,cy,cz,rot_xu,rot_xv,rot_xw,rot_yu,rot_yv,rot_yw,rot_zu,rot_zv,"
            "rot_zw,"
            "bounds_type,bound_param0,bound_param1,bound_param2,bound_param3\n"
            "0,1,1,0,0,0,0,1,0,0,0,1,0,0,0,1,1,100,300,3.1415927,0\n1,1,1,1,100,0,0,0,0,1,1,0,0,0,1,0,6,-10,-300,10,"
            "300\n"
            "2,1,2,1,0,0,9,1,0,0,0,1,0,0,0,1,3,20,40,3.1415927,0\n3,1,3,1,0,0,9,1,0,0,0,1,0,0,0,1,11,1,2,3,4\n";
        const std::string newSpelling =
            R"({"type": 1, "identifier": 7, "masks": [{"shape": 5, "boundaries": [10, 300]}],
            "transform": {"translation": [100, 0, 0], "rotation": [0, 1, 0, 0, 0, 1, 1, 0, 0]}}, {"type": 0})";
        for (const Geometry& geometry :
             {geometryFrom("detectors.csv", threeModules), geometryFrom("detectors.csv", acts),
              geometryFrom("geometry.json", detrayFile(facingX)),
              geometryFrom("geometry.json", "// edited\n" + detrayFile(std::string(facingX).insert(10, ".0"))),
              geometryFrom("geometry.json", detrayFile(newSpelling))})
            QCOMPARE(cornersOf(geometry, 0), "100 -10 -300 100 10 -300 100 10 300 100 -10 300");
        const Dataset data = loadFiles({{"detectors.csv", acts}});
        QVERIFY(data.events.empty());
        QCOMPARE(data.geometry->passiveSurfaces, 1U);
        QCOMPARE(spelled(modulesTable(data, planMisalignment({}, data), data.moduleHits)["shape"]),
                 "rectangle ring other");
        VERIFY_CONTAINS(warningsOf(data), "The shape of 1 module");
    }

    void namesThePlaceOfAFault() {
        const auto errorIn = [](std::string_view name, const std::string& text) {
            return errorLoadingFiles({{name, text}});
        };
        VERIFY_CONTAINS(errorIn("detectors.csv", threeModules + "1,1,5,0,0,0,1,0,0,0,1,0,0,0,1,1,1,1\n"),
                        "detectors.csv:5: volume 1, layer 1, module 5 is also at");
        for (const char* matrix : {"1.001,0,0,0,1,0,0,0,1", "1,0,0,0,1,0,0,0,-1", "1,0,0,0,1,0,0,0,"})
            VERIFY_CONTAINS(errorIn("detectors.csv", geometryHeader + "1,1,1,0,0,0," + matrix + ",1,1,1\n"),
                            "detectors.csv:2: the module's matrix is no rotation");
        VERIFY_CONTAINS(errorIn("detectors.csv", geometryHeader + "1,1,1,0,0,0,1,0,0,0,1,0,0,0,1,1,1,-1\n"),
                        "detectors.csv:2: the module's outline");
        VERIFY_CONTAINS(errorIn("detectors.csv", geometryHeader), "no sensitive modules");
        VERIFY_CONTAINS(errorIn("geometry.json", detrayFile(facingX).substr(0, 200)),
                        "geometry.json:2: the JSON is cut short");
        VERIFY_CONTAINS(errorIn("geometry.json", detrayFile(R"({"type": 1})")), "data.volumes[0].surfaces[0] has no");
        VERIFY_CONTAINS(errorIn("detectors.csv", replaced(threeModules, "1,1,5,0,", "1,1,5,,")),
                        "detectors.csv:3: the module's centre is missing");
        VERIFY_CONTAINS(errorIn("detectors.csv", replaced(threeModules, "1,1,5,", "1,1,4294967296,")),
                        "detectors.csv:3: module_id is past the limit of 2^32");
        VERIFY_CONTAINS(errorIn("geometry.json", "{}"), "geometry.json: the JSON is no detray geometry");
        VERIFY_CONTAINS(errorIn("geometry.json", replaced(detrayFile(facingX), "[100, 0, 0]", "[100, 0, 0, 1]")),
                        "geometry.json: data.volumes[0].surfaces[0].transform needs a translation of 3 numbers");
        VERIFY_CONTAINS(errorIn("geometry.json", detrayFile(R"(]}, {"index": 1, "surfaces": [)")),
                        "geometry.json: data.volumes[1].index is repeated");
    }

    void takesDetraysSurfaceGrids() {
        const auto grids = [](const std::string& content) {
            return R"({"data": {"grids": [{"grid_data": [{"owner_link": 1, "grid_link": {"type": 4}, "axes": [
                {"binning": 0, "bins": 3, "edges": [-3.1415927, 3.1415927]}, {"binning": 0, "bins": 2, "edges": [-500, 500]}],
                "bins": [{"loc_index": [0, 1], "content": [)" +
                   content + "]}]}]}]}}";
        };
        const Dataset data =
            loadFiles({{"toy_geometry.json", detrayFile(facingX)}, {"toy_surface_grids.json", grids("0")}});
        QCOMPARE(data.geometry->edges, (std::vector{-500.0F, 0.0F, 500.0F}));
        QCOMPARE(data.geometry->binStarts, (std::vector{0U, 0U, 1U, 1U, 2U, 3U, 3U}));
        VERIFY_CONTAINS(
            errorLoadingFiles({{"toy_geometry.json", detrayFile(facingX)}, {"toy_surface_grids.json", grids("4")}}),
            "names surface 4");

        const auto errorWith = [&](std::string_view from, std::string_view to) {
            return errorLoadingFiles({{"toy_geometry.json", detrayFile(facingX)},
                                      {"toy_surface_grids.json", replaced(grids("0"), from, to)}});
        };
        const std::string grid = "toy_surface_grids.json: data.grids[0].grid_data[0]";
        VERIFY_CONTAINS(errorWith("[-500, 500]", "[500, -500]"),
                        grid + ".axes[1] needs from 1 to 1024 bins, with rising");
        VERIFY_CONTAINS(errorWith(R"(link": 1)", R"(link": 2)"), grid + " belongs to a volume that the geometry lacks");
        VERIFY_CONTAINS(errorWith("[0, 1]", "[0, 2]"), grid + ".bins[0] lies outside its grid");
    }

    void refusesModulesThatAllFillAFineGrid() {
        const std::string tube = R"({"type": 1, "mask": {"shape": 4, "boundaries": [100, -500, 500]},
            "transform": {"translation": [0, 0, 0], "rotation": [1, 0, 0, 0, 1, 0, 0, 0, 1]}})";
        const std::string grids = R"({"data": {"grids": [{"grid_data": [{"owner_link": 1, "grid_link": {"type": 4},
            "axes": [{"binning": 0, "bins": 1024, "edges": [-3.1415927, 3.1415927]}, {"bins": 1024, "edges": [-500, 500]}],
            "bins": [{"loc_index": [0, 0], "content": [0]}]}]}]}})";
        VERIFY_CONTAINS(errorLoadingFiles({{"toy_geometry.json", detrayFile(joined(std::vector(33, tube)))},
                                           {"toy_surface_grids.json", grids}}),
                        "toy_geometry.json: its modules overlap too much for a surface grid");
    }

    void measuresTheGapToEachShape() {
        const auto squaredGap = [](const Mask& mask, Vector3 point) {
            const shared::Gap gap = gapToMask(mask, point);
            return gap.normal * gap.normal + gap.lateralSquared;
        };
        const Mask trapezoid = trapezoidMask(2, 8, 4);
        QCOMPARE(squaredGap(trapezoid, {-4, 0, 3}), 9.0F);
        QCOMPARE(squaredGap(trapezoid, {9, -3, 0}), 25.0F);
        QCOMPARE(squaredGap(trapezoid, {-11, 8, 0}), 25.0F);
        QCOMPARE(squaredGap(trapezoid, {1, -6, 0}), 4.0F);
        const Mask offCentre{shared::MaskRectangle, -1, 1, 2, 2, 10};
        QCOMPARE(squaredGap(offCentre, {6, 0, 0}), 4.0F);
        QCOMPARE(squaredGap({.shape = shared::MaskRing, .from = 7, .to = 9}, {3, 4, 1}), 5.0F);
        QCOMPARE(squaredGap({.shape = shared::MaskCylinder, .from = -1, .to = 1, .middle = 2}, {3, 4, 5}), 25.0F);
    }

    void theGridsFindWhatAFullSearchDoes() {
        const Dataset data = loadPath("example:silicon", {{"example.events", "1"}, {"example.particles", "60"}});
        const Table& hits = data.event(0)->hits;
        const shared::GeometryView view = data.geometry->view();
        std::mt19937 random(3);
        for (std::size_t row = 0; row < hits.rowCount(); ++row) {
            const auto near = [&](const char* name) {
                return static_cast<float>(hits[name].number(row) +
                                          std::ldexp(random() % 2001 - 1000.0, static_cast<int>(row % 12) - 12));
            };
            const Vector3 point{near("x"), near("y"), near("z")};
            shared::NearestModule best{0, INFINITY};
            for (std::uint32_t module = 0; module < data.geometry->moduleCount(); ++module)
                best = nearerOf(best, view, module, point);
            QCOMPARE(findNearestModule(view, point), best.index);
        }
    }

    void theNearestModuleMayLieInAnotherBin() {
        // Narrow modules around a barrel, ever further apart.
        std::string text = geometryHeader;
        std::vector<double> angles;
        for (int module = 1; module <= 40; ++module) {
            const double phi = angles.emplace_back(0.0036 * module * module);
            text += fmt::format("1,1,{},{},{},0,{},0,{},{},0,{},0,1,0,0.1,0.1,9\n", module, 100 * std::cos(phi),
                                100 * std::sin(phi), -std::sin(phi), std::cos(phi), std::cos(phi), std::sin(phi));
        }
        const Dataset data = loadFiles({{"detectors.csv", text}, {"hits.csv", "x,y,z\n100,0,0\n"}});
        for (std::uint32_t module = 1; module < angles.size(); ++module) {
            for (const double share : {0.45, 0.55}) {
                const double phi = std::lerp(angles[module - 1], angles[module], share);
                const Vector3 point{static_cast<float>(100 * std::cos(phi)), static_cast<float>(100 * std::sin(phi)),
                                    0};
                QCOMPARE(findNearestModule(data.geometry->view(), point), share < 0.5 ? module - 1 : module);
            }
        }
    }

    void aSearchAmongManyLayersVisitsFew() {
        // Planes 3 mm apart, whose ids say nothing of their order.
        constexpr std::uint32_t count = 4096, stride = 1237;
        std::string text = geometryHeader;
        for (std::uint32_t layer = 0; layer < count; ++layer)
            text += fmt::format("1,{},1,50,0,{},1,0,0,0,1,0,0,0,1,5,5,5\n", layer, 3 * (layer * stride % count));
        const Dataset data = loadFiles({{"detectors.csv", text}});
        const Geometry& geometry = *data.geometry;
        for (std::uint32_t layer = 0; layer < count; layer += 41) {
            const float z = 3.0F * (layer * stride % count);
            for (const Vector3 point : {Vector3{50, 0, z}, Vector3{50, 0, z + 1.4F}, Vector3{70, 0, z - 1}})
                QCOMPARE(findNearestModule(geometry.view(), point), layer);
            const auto isEntered = [&](const shared::LayerNode& node) {
                return squaredGapToEnvelope(node.envelope, 50, z) <= 1;
            };
            QCOMPARE(std::ranges::count_if(geometry.tree, isEntered), 13);
        }
    }

    void findsModulesForTheDisplays() {
        const Dataset data = hitsOnThreeModules();
        const Geometry& geometry = *data.geometry;
        QCOMPARE(toText(geometry.keyOf(findNearestModule(geometry.view(), {1, 101, 9}))),
                 "volume 1, layer 1, module 5");
        QCOMPARE(findNearestModule(geometry.view(), {60, 60, 0}), 0U); // a tie
        const auto onMap = [&](std::size_t layer, float along, float phi) {
            return moduleOnMap(geometry, geometry.transforms, data.layout[layer], {}, along, phi);
        };
        QCOMPARE(onMap(0, 250, 1.6F), 1U);
        QCOMPARE(onMap(1, 60, 1.5F), 2U);
        QVERIFY(!onMap(0, 250, 3.14F) && !onMap(0, 301, 0) && !onMap(1, 80, 1.5F));
    }

    void countsHitsOnAndOffTheirModules() {
        const Dataset data =
            loadFiles({{"detectors.csv", threeModules},
                       {"hits.csv", "x,y,z,volume_id,layer_id,module_id\n"
                                    "100.9,10.9,0,1,1,1\n101.1,0,0,1,1,1\n100,11.1,0,1,1,1\n0,100,0,1,1,4\n"}});
        QCOMPARE(data.moduleHits, (std::vector<std::uint64_t>{3, 1, 0}));
        QCOMPARE(data.hitsOffModule, 3U);
        VERIFY_CONTAINS(warningsOf(data), "does not fit");
        QCOMPARE(hitsOnThreeModules().layout[1].axis, Axis::R); // its one hit alone would say z
        QCOMPARE(warningsOf(hitsOnThreeModules()), "");
    }

    void hitsInMadeUpLayersFindTheirModulesByPosition() {
        const Dataset data = loadFiles(
            {{"detectors.csv", threeModules}, {"hits.csv", "x,y,z,volume_id,layer_id,module_id\n0,100,7,1,1,5\n"}},
            {{"input.columns.layer", "layer_id + 7"}});
        QCOMPARE(data.hitsOffModule, 0U);
        QCOMPARE(data.moduleHits[1], 1U);
    }

    void aBadGeometryCanBeSkipped() {
        const Edits files{{"detectors.csv", "a,b\n1,2\n"}, {"hits.csv", "x,y,z\n1,2,3\n"}};
        VERIFY_CONTAINS(errorLoadingFiles(files), "detectors.csv:1: there is no column volume_id");
        QCOMPARE(loadFiles(files, {{"input.skip_bad", "true"}}).skipped.size(), 1U);
        // Without hits there is nothing to go on with.
        VERIFY_CONTAINS(errorLoadingFiles({*files.begin()}, {{"input.skip_bad", "true"}}),
                        "detectors.csv:1: there is no column volume_id");
    }

    void fitsThePublicGeometries() {
        SKIP_WITHOUT_DATA("trackml");
        SKIP_WITHOUT_DATA("acts-ttbar");
        for (const auto& [own, other] : {std::pair("trackml", "acts-ttbar"), std::pair("acts-ttbar", "trackml")}) {
            const Dataset data = loadPath(publicData(own));
            Host host;
            const std::vector<std::uint32_t> named = modulesOn(host, data),
                                             found = modulesOn(host, withoutModuleIds(data));
            const double agreeing =
                std::inner_product(named.begin(), named.end(), found.begin(), 0.0, std::plus(), std::equal_to());
            QCOMPARE(data.geometry->moduleCount(), 18728U);
            QVERIFY(data.hitsOffModule * 10000 < named.size());
            QVERIFY(agreeing >= 0.995 * named.size());
            VERIFY_CONTAINS(
                warningsOf(
                    loadPath(publicData(own), {{"input.detector", (publicData(other) / "detectors.csv.gz").string()}})),
                "does not fit");
        }
    }

    void readsDetraysTelescope() {
        SKIP_WITHOUT_DATA("detray");
        const Dataset data = loadPath(publicData("detray") / "telescope_detector_geometry.json");
        QCOMPARE(spelled(placementsTable(*data.geometry, data.geometry->transforms)["rot_xw"]), "1 1 1 1 1");
    }
};

SEEDBED_TEST(GeometryTest)
#include "geometry_test.moc"
