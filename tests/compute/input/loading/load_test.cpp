#include "compute/base/core/files.h"
#include "compute/input/loading/common_schema.h"
#include "compute/input/loading/layer_layout.h"
#include "compute/input/simulate/example.h"
#include "tests/compute/input/loading/loading.h"
#include "tests/support/csv_text.h"

using namespace seedbed;
using namespace seedbed::test;

class LoadTest : public QObject {
    Q_OBJECT
private slots:
    void groupsHitsByLayerAndMeasuresThem() {
        const Dataset data =
            loadText("x,y,z,volume_id,layer_id\n30,40,7,2,1\n10,0,-5,1,9\n60,80,7,2,1\n10,0,20,1,9\n0,3,4,2,0\n");
        QCOMPARE(data.layout, (Layout{{1, 9, Axis::Z, -5, 20}, {2, 0, Axis::Z, 3, 5}, {2, 1, Axis::R, 50, 100}}));
        QCOMPARE(data.otherAxis[2], (Layer{2, 1, Axis::Z, 6, 8}));
        QCOMPARE(spelled(data.event(0)->hits["hit_id"]), "1 3 4 0 2");
        QCOMPARE(data.event(0)->layerStarts, (std::vector{0U, 2U, 3U, 5U}));
        VERIFY_CONTAINS(warningsOf(data), "The axis of 1 layer is a guess");
        VERIFY_CONTAINS(warningsOf(loadText("x,y,z\n1,2,3\n")), "input.columns.layer");
        QCOMPARE(loadText("x,y,z\n4,4,0\n7,8,0\n", {{"input.beam", "[1, 0]"}}).layout,
                 (Layout{{0, 0, Axis::R, 5, 10}}));
    }

    void keepsAStoredLayout() {
        const Edits stored{
            {"input.layout",
             "[{volume_id=0, layer_id=1, axis='r', min=0, max=9}, {volume_id=0, layer_id=5, axis='z', min=0, max=1}]"}};
        const Dataset data = loadText("x,y,z,layer\n1,2,3,5\n", stored);
        QCOMPARE(data.event(0)->layerStarts, (std::vector{0U, 0U, 1U}));
        VERIFY_CONTAINS(warningsOf(data), "past the extent");
        VERIFY_CONTAINS(errorLoading("x,y,z,layer\n1,2,3,4\n", stored), "input.layout lacks volume 0, layer 4");
        const Study backwards = Study()
                                    .set(settings::inputPaths, {"a"})
                                    .set(settings::inputLayout, Layout{{0, 2, Axis::Z, 1, 0}, {0, 1, Axis::Z, 0, 1}});
        QCOMPARE(findInputProblems(backwards).size(), 2U);
    }

    void leavesOutHitsWithoutAPosition() {
        const Dataset data = loadText("x,y,z,particle_id\n1,2,3,7\nnan,2,3,8\n1,2,inf,8\n1,,3,8\n4,5,6,9\n");
        QCOMPARE(spelled(data.event(0)->hits["hit_id"]), "0 4");
        QCOMPARE(data.event(0)->truth->owners, (std::vector{0U, 2U}));
        VERIFY_CONTAINS(warningsOf(data), "Left out 3 hits");
        VERIFY_CONTAINS(warningsOf(data), "hits.csv:3.");
    }

    void renamesColumnsWhoseNamesAreTaken() {
        QCOMPARE(toCsv(loadText("x,y,z,layer,r,cell,input_cell\n1,2,3,4,5,6,7\n").event(0)->hits),
                 "hit_id,x,y,z,input_layer,input_r,input_input_cell,input_cell,layer_id\n0,1,2,3,4,5,6,7,4\n");
    }

    void takesRolesFromNamesAndExpressions() {
        const Dataset data = loadText("Pos X,b,z,x,plane,run,var_r,key,mod,part\n1.5,2,3,9,7,12,0.5,40,3,6\n",
                                      {{"input.columns.x", "Pos X"},
                                       {"input.columns.y", "-b"},
                                       {"input.columns.z", "z + 1"},
                                       {"input.columns.layer", "plane % 4"},
                                       {"input.columns.volume", "floor(plane / 4)"},
                                       {"input.columns.event", "run"},
                                       {"input.columns.hit_id", "key"},
                                       {"input.columns.module", "mod"},
                                       {"input.columns.particle", "part"},
                                       {"input.unit", "cm"}});
        QCOMPARE(data.events[0].number, 12U);
        QCOMPARE(toCsv(data.event(0)->hits),
                 "hit_id,x,y,z,b,input_z,input_x,plane,var_r,mod,part,volume_id,layer_id,module_id,particle_id\n"
                 "40,15,-20,40,2,3,9,7,50,3,6,1,3,3,6\n");
        VERIFY_CONTAINS(errorLoading("x,y,z\n1,2,3\n", {{"input.columns.layer", "row"}}), "input.columns.layer");
        VERIFY_CONTAINS(errorLoading("x,y,z\n1,2,3\n", {{"input.columns.layer", "x / 2"}}), "hits.csv:2");
        VERIFY_CONTAINS(errorLoading("x,y,z,event\n1,2,3,-1\n"), "hits.csv:2: event is '-1'");
        VERIFY_CONTAINS(errorLoading("x,y,z,geometry_id\n1,2,3,-1\n"), "hits.csv:2: geometry_id is '-1'");
        VERIFY_CONTAINS(errorLoading("x,y,z\n1,2,3\n", {{"input.columns.x", "('left')"}}),
                        "hits.csv:1: input.columns.x gives text");
    }

    void numbersEvents() {
        const Dataset data = loadFiles({{"run 2/event000000010-hits.csv", "x,y,z\n1,2,3\n"},
                                        {"é/event000000005-hits.csv", "x,y,z\n"},
                                        {"many_hits.csv", "event,x,y,z\n7,1,1,1\n0,2,2,2\n7,3,3,3\n"},
                                        {"hits.csv", "x,y,z\n4,4,4\n"},
                                        {"event000000010-cells.csv", "x,y,z\n9,9,9\n"}});
        std::string events;
        for (const Event& event : allEvents(data))
            events += std::to_string(event.number) + ":" + spelled(event.hits["x"]) + ";";
        QCOMPARE(events, "0:2;1:4;5:;7:1 3;10:1;");
        VERIFY_CONTAINS(errorLoadingFiles({{"a1.csv", "x,y,z\n"}, {"b01.csv", "x,y,z\n"}}), "event 1 is also in");
        VERIFY_CONTAINS(errorLoading("hit_id,x,y,z\n5,1,2,3\n4,1,2,3\n5,1,2,3\n"),
                        "hits.csv:4: hit_id 5 is also on line 2");
        VERIFY_CONTAINS(errorLoadingFiles({{"event1-truth.csv", "hit_id,tx,ty,tz\n"}}), "side file");
        QCOMPARE(loadFiles({{"two_tracks.csv", "x,y,z\n1,2,3\n"}}).events.size(), 1U);
        VERIFY_CONTAINS(errorOf([] { loadPath("/no/such.csv"); }), "/no/such.csv: there is no such file");
    }

    void givesAColumnOneTypeInAllFiles() {
        const Dataset data = loadFiles(
            {{"1.csv", "x,y,z,a,b,c,d\n0,0,0,1,3000000000,007,5\n"}, {"2.csv", "c,b,a,z,y,x\nB,-1,2.5,0,0,0\n"}});
        const Table hits = concatenate(std::vector{data.event(0)->hits, data.event(1)->hits});
        QCOMPARE(toCsv(hits), "hit_id,x,y,z,a,b,c,d\n0,0,0,0,1,3000000000,007,5\n0,0,0,0,2.5,-1,B,\n");
        QCOMPARE(data.event(0)->hits["c"].dictionary(), data.event(1)->hits["c"].dictionary());
        QVERIFY(data.schema.back().mayBeMissing);
        VERIFY_CONTAINS(warningsOf(data), "2.csv has no column d");
        VERIFY_CONTAINS(errorLoadingFiles({{"1.csv", "x,y,z,layer_id\n1,2,3,4\n"}, {"2.csv", "x,y,z\n1,2,3\n"}}),
                        "2.csv: has no column layer_id");
        VERIFY_CONTAINS(
            errorLoadingFiles({{"1.csv", "x,y,z,a\n1,2,3,-1\n"}, {"2.csv", "x,y,z,a\n1,2,3,9223372036854775808\n"}}),
            "2.csv: column a is past 2^63 here, and negative in another file");
        VERIFY_CONTAINS(
            errorLoadingFiles({{"1.csv", "x,y,z,layer_id,t\n1,2,3,0,late\n"},
                               {"2.json", R"({"module_prefix_sum": [0, 1], "x": [1], "y": [1], "z": [1], "t": [1]})"}}),
            "2.json: has numbers in a column that another file has as text");
        // A pipe cannot be read again as text.
        ColumnCensus census({{"a", std::vector{1U}}}, "pipe");
        census.include({{{"a", Column::text(std::vector<std::string>{"one"})}}, "2.csv"});
        std::vector<std::string> warnings;
        VERIFY_CONTAINS(errorOf([&] { census.commonSchema(warnings); }), "pipe: column a holds text in some files");
    }

    void refusesInputPastItsLimits() {
        VERIFY_CONTAINS(errorLoadingFiles({{"a/b/c/d/e/f/g/h/i/j/k/l/m/n/o/p/q/hits.csv", "x,y,z\n"}}),
                        "/q: lies more than 16 folders deep");
        VERIFY_CONTAINS(errorOf([] { loadPath("example:tpc", {{"example.events", "0"}}); }),
                        "example.events: 0 is out of range");

        std::string text = "x,y,z,layer\n";
        std::vector<LayerSpread> layers;
        for (std::uint32_t layer = 0; layer <= 1 << 16; ++layer) {
            text += "1,2,3," + std::to_string(layer) + "\n";
            layers.push_back({{0, layer}});
        }
        // Indexing ends at the file that passes the limit.
        VERIFY_CONTAINS(errorLoadingFiles({{"1.csv", text}, {"2.csv", "x,y,z,layer\n1,2,3,99999\n"}}),
                        "The input has 65,537 layers or more, and the limit is 65,536");
        Dataset data;
        VERIFY_CONTAINS(errorOf([&] { layOut(data, layers, {}); }), "The input has 65,537 layers or more");
    }

    void skipsBadFilesOnlyWhenAsked() {
        const Edits files{{"1.csv", "x,y,z\n1,2,3\n"}, {"2.csv", "x,y,z\n1,2,3\n1,?,3\n"}, {"3.csv", "x,y,z\n1,2,3\n"}};
        VERIFY_CONTAINS(errorLoadingFiles(files), "2.csv:3");
        VERIFY_CONTAINS(errorLoadingFiles(files, {{"input.infer_layers", "true"}}), "2.csv:3");
        const Dataset data = loadFiles(files, {{"input.skip_bad", "true"}});
        QCOMPARE(data.events.size(), 2U);
        QCOMPARE(data.skipped.size(), 1U);
        VERIFY_CONTAINS(data.skipped[0], "2.csv:3");
        VERIFY_CONTAINS(errorLoading("x,y\n", {{"input.skip_bad", "true"}}), "No file could be read");
    }

    void decodesBothGeometryIdLayouts() {
        const auto decoded = [](std::uint64_t id) {
            const Dataset data = loadText("geometry_id,tx,ty,tz\n" + std::to_string(id) + ",1,2,3\n");
            const Table& hits = data.event(0)->hits;
            return spelled(hits["volume_id"]) + " " + spelled(hits["layer_id"]) + " " +
                   (hits.find("module_id") ? spelled(hits["module_id"]) : "none");
        };
        QCOMPARE(decoded(8ULL << 56 | 2ULL << 36 | 141), "8 2 141");
        QCOMPARE(decoded(8ULL << 56 | 2ULL << 36 | 141 << 8), "8 2 141");
        QCOMPARE(decoded(511), "0 511 none");
    }

    void examplesDependOnTheirSettingsAlone() {
        const auto digest = [](const char* name, const char* seed) {
            return checksum(
                toCsv(loadPath(name, {{"example.events", "1"}, {"example.particles", "100"}, {"example.seed", seed}})
                          .event(0)
                          ->hits));
        };
        // Pinned, so that a machine or a compiler that gives other events is noticed.
        QCOMPARE(digest("example:silicon", "1"), "2dd189c8e2b105fe4e734487bf0733b9");
        QCOMPARE(digest("example:tpc", "1"), "e0c017e97ad2aa0a8a6c3647f065a9cc");
        QVERIFY(digest("example:tpc", "2") != digest("example:tpc", "1"));
        QCOMPARE(loadPath("example:tpc", {{"example.particles", "0"}}).layout.size(), 159U);
        VERIFY_CONTAINS(errorOf([] {
                            loadPath("example:tpc", {{"example.events", "1000000"}, {"example.particles", "10000000"}});
                        }),
                        "Lower example.particles");
        VERIFY_CONTAINS(errorOf([] { loadPath("example:gas"); }), "example:silicon or example:tpc");
    }

    void aWrittenExampleLoadsBackTheSame() {
        for (const char* name : {"example:silicon", "example:tpc"}) {
            const Study study =
                studyWith({{"example.events", "2"}, {"example.particles", name[8] == 's' ? "2000" : "100"}})
                    .set(settings::inputPaths, {name});
            const Folder folder;
            writeExample(study, folder.path());
            const Dataset made = *loadDataset(study), read = loadPath(folder.path());
            QCOMPARE(read.layout, made.layout);
            QCOMPARE(read.moduleHits, made.moduleHits);
            QCOMPARE(read.hitsOffModule, 0U);
            QCOMPARE(warningsOf(read), "");
            for (std::size_t i = 0; i < 2; ++i) {
                COMPARE_TABLES(read.event(i)->hits, made.event(i)->hits);
                COMPARE_TABLES(read.event(i)->truth->particles, made.event(i)->truth->particles);
                QCOMPARE(read.event(i)->truth->owners, made.event(i)->truth->owners);
                QCOMPARE(read.event(i)->truth->ownerStarts, made.event(i)->truth->ownerStarts);
            }
        }
    }

    void readsThePublicData() {
        using Sample = std::tuple<const char*, const char*, std::size_t, std::size_t>;
        for (const auto& [name, format, hits, layers] :
             {Sample{"trackml", "TrackML", 93680 + 104451, 48}, Sample{"trackml-truth", "TrackML", 125576, 48},
              Sample{"trackml-small", "TrackML", 5527, 48}, Sample{"acts-ttbar", "ACTS", 5530, 42},
              Sample{"acts-2023", "ACTS", 26, 16}, Sample{"acts-spacepoints", "ACTS", 1157, 35},
              Sample{"traccc-telescope", "ACTS", 18, 9}, Sample{"velo", "VELO", 996 + 2422 + 135 + 3172, 52}}) {
            SKIP_WITHOUT_DATA(name);
            const Dataset data = loadPath(publicData(name));
            std::size_t count = 0;
            for (const Event& event : allEvents(data))
                count += event.hits.rowCount();
            QCOMPARE(data.format, format);
            QCOMPARE(count, hits);
            QCOMPARE(data.layout.size(), layers);
        }
    }
};

SEEDBED_TEST(LoadTest)
#include "load_test.moc"
