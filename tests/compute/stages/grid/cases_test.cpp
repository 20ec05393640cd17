#include "compute/base/settings/input_settings.h"
#include "compute/input/loading/load.h"
#include "compute/stages/grid/picture.h"
#include "compute/stages/grid/tables.h"
#include "tests/compute/stages/grid/fixtures.h"
#include "tests/support/csv_text.h"

using namespace seedbed;

/// Small inputs whose answers were worked out on paper. Each runs on the reference and every way on the device.
class GridCasesTest : public QObject {
    Q_OBJECT

    using Counts = std::vector<std::uint32_t>;

    static Dataset load(const std::vector<std::string>& events) {
        const test::Folder folder;
        for (std::size_t i = 0; i < events.size(); ++i)
            folder.write("event00000000" + std::to_string(i) + "-hits.csv", events[i]);
        return *loadDataset(Study().set(settings::inputPaths, {folder.path()}));
    }

    static test::GridOutcome build(const Dataset& data, const Study& study) {
        if (test::device())
            QTest::qCompare(test::disagreement(data, study), std::string(), "device", "reference", __FILE__, __LINE__);
        Host host;
        return test::buildOn(host, data, study);
    }

    static Counts countsOf(const test::GridOutcome& grid) {
        const auto starts = grid.starts["start"].values<std::uint32_t>();
        Counts counts(starts.size());
        std::adjacent_difference(starts.begin(), starts.end(), counts.begin());
        return {counts.begin() + 1, counts.end()};
    }

    static Study alongZ(std::int64_t bins, double from, double to) {
        return test::gridOf(bins, 1).set(settings::gridZMin, from).set(settings::gridZMax, to);
    }

private slots:
    void bothZerosOfYAreInPhiBinZero() {
        QCOMPARE(countsOf(build(load({"x,y,z\n-50,0.0,0\n-50,-0.0,0\n"}), test::gridOf(1, 4))), (Counts{2, 0, 0, 0}));
    }

    void theAxesBeginTheirPhiBins() {
        const Dataset data = load({"x,y,z\n0,-5,0\n5,0,0\n5,0,0\n0,5,0\n0,5,0\n0,5,0\n"});
        QCOMPARE(countsOf(build(data, test::gridOf(1, 4))), (Counts{0, 1, 2, 3}));
    }

    void aHitOnAnEdgeIsInTheBinAbove() {
        std::string csv = "x,y,z\n";
        for (int z = 0; z < 200; z += 2)
            csv += "30,0," + std::to_string(z) + "\n";
        QCOMPARE(countsOf(build(load({csv}), alongZ(100, 0, 200))), Counts(100, 1));
    }

    void hitsOutsideAreCountedThenDroppedOrClamped() {
        const Dataset data = load({"x,y,z\n30,0,-100.5\n30,0,-100\n30,0,99.9\n30,0,100\n30,0,1e30\n"});
        const auto clamped = build(data, alongZ(4, -100, 100));
        const auto dropped = build(data, alongZ(4, -100, 100).set(settings::gridOutside, Outside::Drop));
        QCOMPARE(countsOf(clamped), (Counts{2, 0, 0, 3}));
        QCOMPARE(countsOf(dropped), (Counts{1, 0, 0, 1}));
        QCOMPARE(clamped.outside, (OutsideCounts{1, 2}));
        QCOMPARE(dropped.outside, (OutsideCounts{1, 2}));
    }

    void aLayersOwnExtentHoldsItsOutermostHits() {
        const Dataset data = load({"x,y,z\n30,0,-7\n30,0,9\n"});
        const auto grid = build(data, test::gridOf(2, 1).set(settings::gridOutside, Outside::Drop));
        QCOMPARE(countsOf(grid), (Counts{1, 1}));
        QCOMPARE(grid.outside, OutsideCounts());
    }

    void aRangeBeyondALayerLeavesAllItsHitsOutside() {
        const Study study = test::gridOf(2, 1).set(settings::gridZMin, 50).set(settings::gridOutside, Outside::Drop);
        const auto grid = build(load({"x,y,z\n30,0,-7\n30,0,9\n"}), study);
        QCOMPARE(countsOf(grid), (Counts{0, 0}));
        QCOMPARE(grid.outside, (OutsideCounts{2, 0}));
    }

    void aForcedAxisUsesTheLayersExtentAlongIt() {
        const Dataset data = load({"x,y,z\n30,0,-70\n31,0,0\n34,0,90\n"});
        QCOMPARE(countsOf(build(data, test::gridOf(4, 1).set(settings::gridAxis, AxisChoice::R))),
                 (Counts{1, 1, 0, 1}));
    }

    void emptyEventsAndLayersLeaveTheOthersAlone() {
        const std::string header = "hit_id,x,y,z,volume_id,layer_id\n";
        const Dataset data = load(
            {header + "1,30,0,8,1,1\n2,60,0,0,1,2\n3,30,0,0,1,1\n4,30,0,7,1,1\n", header, header + "9,60,0,4,1,2\n"});
        const auto grid = build(data, test::gridOf(2, 1));
        QCOMPARE(toCsv(grid.cells), "event,layer,cell,bin,phi_bin,start,count\n"
                                    "0,0,0,0,0,0,1\n0,0,1,1,0,1,2\n0,1,0,0,0,3,1\n2,1,1,1,0,0,1\n");
        QCOMPARE(toCsv({{"id", grid.hits["hit_id"]}}), "id\n3\n1\n4\n2\n9\n");

        Host host;
        QCOMPARE(toCsv(eventsTable(uploadHits(host, data, {0, 3}).segments, grid.cells)),
                 "event,hits,fullest_cell,pairs,triplets,seeds\n0,4,2,,,\n1,0,0,,,\n2,1,1,,,\n");
        const Occupancy all = measureOccupancy(grid.cells, 3, 2, 2).back();
        QCOMPARE((std::vector<std::uint64_t>{all.hits, all.cells, all.occupiedCells, all.fullestCell}),
                 (std::vector<std::uint64_t>{5, 12, 4, 2}));
    }

    void wideIdsAndTextTravelWithTheirHits() {
        const Dataset data =
            load({"z,note,particle_id,y,x\n5,b,900719925490876416,0,30\n-5,a,900719925490876417,0,30\n"});
        const Table hits = build(data, test::gridOf(2, 1)).hits;
        QCOMPARE(toCsv({{"id", hits["particle_id"]}, {"note", hits["note"]}}),
                 "id,note\n900719925490876417,a\n900719925490876416,b\n");
    }

    void picturesPutThingsWhereTheyAre() {
        const Dataset data = load({"x,y,z\n0,30,-10\n0,30,-10\n0,-30,10\n"});
        Host host;
        const auto grid =
            buildGrid(host, uploadHits(host, data, {0, 1}), uploadPlan(host, planGrid(test::gridOf(2, 2), data)));
        QCOMPARE(draw(host, grid, MapView{0, {-10, 10, -PI_FLOAT, PI_FLOAT, 2, 2}, {2, false}}).pixels,
                 (std::vector<Colour>{colourRamp().back(), 0, 0, colourRamp().front()}));
        const HitView view{.viewport = {-20, 20, 0, 40, 2, 2}, .layer = 0};
        QCOMPARE(draw(host, grid, view).pixels, (std::vector<Colour>{view.layerColour, view.layerColour, 0, 0}));
        QCOMPARE(draw(host, grid, MapView{0, {-10, 10, -PI_FLOAT, PI_FLOAT, 1, 1}, {2, false}}).pixels,
                 std::vector<Colour>{colourRamp().back()});
    }

    void onlyTheChosenLayerTakesItsColour() {
        const Dataset data = load({"x,y,z,layer_id\n0,10,0,1\n0,30,0,2\n0,50,0,3\n"});
        Host host;
        const auto grid =
            buildGrid(host, uploadHits(host, data, {0, 1}), uploadPlan(host, planGrid(test::gridOf(1, 1), data)));
        const HitView view{.viewport = {-1, 1, 0, 60, 1, 3}, .layer = 1};
        constexpr Colour oneHit = 0x732b2b2b; // 116/256 of hitColour
        QCOMPARE(draw(host, grid, view).pixels, (std::vector<Colour>{oneHit, view.layerColour, oneHit}));
    }
};

SEEDBED_TEST(GridCasesTest)
#include "cases_test.moc"
