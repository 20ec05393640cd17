#include "tests/compute/input/experiments/owners.h"
#include "tests/support/csv_text.h"

using namespace seedbed;
using namespace seedbed::test;

class TruthFilesTest : public QObject {
    Q_OBJECT
private slots:
    void joinsTrackmlFilesByTheirIds() {
        const Dataset data = loadFiles(
            {{"event1-hits.csv", "hit_id,x,y,z,layer_id\n10,1,0,0,2\n20,2,0,0,1\n30,3,0,0,1\n40,4,0,0,2\n"},
             {"event1-truth.csv",
              "hit_id,particle_id\n40,900719925490876417\n20,0\n40,900719925490876416\n10,900719925490876417\n99,5\n"},
             {"event1-particles.csv",
              "particle_id,vx,vy,vz,px,py,pz,q\n900719925490876417,3,4,-2,0,2,0,-1\n7,0,0,0,1,0,0,1\n"}});
        QCOMPARE(ownersOf(data.event(0)), "noise;?;900719925490876417;900719925490876416 900719925490876417;");
        QCOMPARE(toCsv(data.event(0)->truth->particles),
                 "particle_id,pt,eta,phi,charge,vz,vr,vx,vy\n7,1,0,0,1,0,0,0,0\n900719925490876416,,,,,,,,\n"
                 "900719925490876417,2,0,1.5707964,-1,-2,5,3,4\n");
        VERIFY_CONTAINS(warningsOf(data), "truth.csv:6: the truth names 1 hit that the event lacks");
    }

    void theFormatDecidesWhetherZeroIsNoise() {
        QCOMPARE(ownersOf(loadText("x,y,z,particle_id\n1,2,3,0\n1,2,3,-1\n1,2,3,\n").event(0)), "noise;noise;?;");
        const Dataset acts = loadText("particle_id,geometry_id,tx,ty,tz\n0,255,1,2,3\n");
        QCOMPARE(ownersOf(acts.event(0)), "0;");
        QVERIFY(acts.exactPositions);
        QCOMPARE(ownersOf(loadFiles(
                              {{"hits.csv", "x,y,z,particle_id\n1,2,3,0\n"}, {"particles.csv", "particle_id,q\n0,1\n"}})
                              .event(0)),
                 "0;");
        QVERIFY(
            !loadFiles({{"hits.csv", "x,y,z\n1,2,3\n"}, {"particles.csv", "particle_id,q\n0,1\n"}}).event(0)->truth);
    }

    void packsSplitParticleIds() {
        const std::string parts = "particle_id_pv,particle_id_sv,particle_id_part,particle_id_gen,particle_id_subpart,";
        const Dataset data = loadFiles({{"event0-hits.csv", parts + "geometry_id,tx,ty,tz\n1,0,1,0,0,255,1,2,3\n"},
                                        {"event0-particles_simulated.csv", parts + "px,py,pz,q\n1,0,1,0,0,3,4,0,1\n"}});
        QCOMPARE(ownersOf(data.event(0)), "4503599644147712;");
        QCOMPARE(spelled(data.event(0)->truth->particles["pt"]), "5");
        VERIFY_CONTAINS(errorLoading(parts + "x,y,z\n1,,1,0,0,1,2,3\n"), "hits.csv:2: particle_id_sv is missing");
        VERIFY_CONTAINS(errorLoading("particle_id_pv,x,y,z\n1,1,2,3\n"), "hits.csv: there is no column particle_id_sv");
    }

    void splitsSideFilesByEvent() {
        const Dataset data = loadFiles({{"hits.csv", "event,hit_id,x,y,z\n1,1,0,0,0\n2,1,0,0,0\n"},
                                        {"truth.csv", "event,hit_id,particle_id\n2,1,8\n1,1,9\n"}});
        QCOMPARE(ownersOf(data.event(0)) + ownersOf(data.event(1)), "9;8;");
        const auto errorWith = [](std::string_view truth) {
            return errorLoadingFiles(
                {{"hits.csv", "event,hit_id,x,y,z\n1,1,0,0,0\n2,1,0,0,0\n"}, {"truth.csv", truth}});
        };
        VERIFY_CONTAINS(errorWith("hit_id,particle_id\n1,8\n"), "truth.csv:1: there is no column event");
        VERIFY_CONTAINS(errorWith("event,hit_id,particle_id\n1,1,8\n-2,1,9\n"), "truth.csv:3: event is '-2'");
        VERIFY_CONTAINS(errorWith("event,hit_id,particle_id\n1,1,8\n2,,9\n"), "truth.csv:3: hit_id is missing");
    }

    void judgesTheParticlesOfEachEvent() {
        // Three events of 30 particles. `idInFile` gives 0 for one that the particles file omits.
        const auto errorWith = [](const auto& idInFile) {
            std::string hits = "event,x,y,z,particle_id\n", particles = "event,particle_id,pt\n";
            for (int event = 0; event < 3; ++event) {
                for (int id = 1; id <= 30; ++id) {
                    hits += std::to_string(event) + ",1,2,3," + std::to_string(id) + "\n";
                    if (const int listed = idInFile(event, id); listed != 0)
                        particles += std::to_string(event) + "," + std::to_string(listed) + ",1\n";
                }
            }
            return errorLoadingFiles({{"hits.csv", hits}, {"particles.csv", particles}});
        };
        VERIFY_CONTAINS(errorWith([](int event, int id) { return event == 1 ? id + 100 : id; }),
                        "particles.csv: lists none of the particles that made the hits of event 1");
        VERIFY_CONTAINS(errorWith([](int event, int id) { return event < 2 || id <= 10 ? id : 0; }),
                        "up to event 1, and lacks 20 of the 30 after that");
        QCOMPARE(errorWith([](int, int id) { return id <= 10 ? id : 0; }), "");
    }

    void followsSpacePointsToTheirParticles() {
        const Folder folder;
        folder.write("event0-hits.csv", "particle_id,geometry_id,tx,ty,tz\n5,1,0,0,0\n6,1,0,0,0\n5,1,0,0,0\n");
        folder.write("event0-measurement-simhit-map.csv", "measurement_id,hit_id\n0,0\n0,1\n1,2\n2,1\n");
        const auto path = folder.write("event0-spacepoint.csv",
                                       "measurement_id_1,measurement_id_2,x,y,z\n0,18446744073709551615,1,2,3\n"
                                       "0,1,1,2,3\n1,2,1,2,3\n9,1,1,2,3\n");
        QCOMPARE(ownersOf(loadPath(path).event(0)), "5 6;5;noise;?;");

        const auto errorWith = [&](const std::string& links, const std::string& particle = "5") {
            folder.write("event0-hits.csv", "particle_id,geometry_id,tx,ty,tz\n" + particle + ",1,0,0,0\n");
            folder.write("event0-measurement-simhit-map.csv", "measurement_id,hit_id\n" + links);
            return errorOf([&] { loadPath(path); });
        };
        VERIFY_CONTAINS(errorWith("0,0\n-1,0\n"), "map.csv:3: measurement_id is '-1'");
        VERIFY_CONTAINS(errorWith("0,0\n1,\n"), "map.csv:3: hit_id is missing");
        VERIFY_CONTAINS(errorWith("0,0\n1,1\n"), "map.csv:3: there is no hit 1 in");
        VERIFY_CONTAINS(errorWith("0,0\n", "-5"), "event0-hits.csv:2: particle_id is '-5'");
    }

    void readsBothVeloLayouts() {
        const Dataset current = loadFiles(
            {{"velo_3.json", R"({"module_prefix_sum": [0, 1, 1, 3], "x": [1, 2, 3], "y": [0, 0, 0], "z": [5, 9, 9],
            "montecarlo": {"description": ["key", "pt", "charge", "hits"], "particles": [[0, 1500, -0.999, [0, 2]]]}})"}});
        const Dataset old = loadFiles(
            {{"3.json", R"({"event": {"module_hits_starting_index": [0, 1, 1], "module_number_of_hits": [1, 0, 2],
            "hit_id": [70, 50, 60], "hit_x": [1, 2, 3], "hit_y": [0, 0, 0], "hit_z": [5, 9, 9]},
            "montecarlo": {"description": ["mcp_key", "mcp_pt", "mcp_charge", "mcp_hits"], "particles": [[0, 1500, -1, [70, 60]]]}})"}});
        for (const Dataset& data : {current, old}) {
            QCOMPARE(data.layout.size(), 52U);
            QCOMPARE(data.layout[51].axis, Axis::R);
            QCOMPARE(spelled(data.event(0)->hits["layer_id"]), "0 2 2");
            QCOMPARE(ownersOf(data.event(0)), "0;noise;0;");
            QCOMPARE(particlesOf(data, "pt") + " " + particlesOf(data, "charge"), "1.5 -1");
            QCOMPARE(particlesOf(data, "eta").substr(0, 3), "1.4"); // of the line from (1, 0, 5) to (3, 0, 9)
        }
    }

    void namesFaultsInTruthAndJson() {
        VERIFY_CONTAINS(errorLoadingFiles({{"hits.csv", "x,y,z\n1,2,3\n"}, {"truth.csv", "hit_id,track\n0,1\n"}}),
                        "truth.csv:1: there is no column particle_id");
        VERIFY_CONTAINS(errorLoadingFiles({{"hits.csv", "x,y,z,particle_id\n1,2,3,4\n"},
                                           {"particles.csv", "particle_id,q\n4,1\n4,1\n"}}),
                        "particles.csv:3");
        VERIFY_CONTAINS(errorLoadingFiles({{"hits.csv", "x,y,z,particle_id\n1,2,3,4\n"},
                                           {"particles.csv", "particle_id,q\n4,1\n,1\n"}}),
                        "particles.csv:3: particle_id is missing");
        VERIFY_CONTAINS(
            errorLoadingFiles({{"a.json", R"({"module_prefix_sum": [0, 2], "x": [1], "y": [1], "z": [1]})"}}),
            "module_prefix_sum gives module 0");
        VERIFY_CONTAINS(
            errorLoadingFiles({{"a.json", R"({"module_prefix_sum": [0, 1], "x": [1], "y": ["1"], "z": [1]})"}}),
            "a.json: y[0] is not a number");
        VERIFY_CONTAINS(errorLoadingFiles({{"a.json", std::string(100000, '[')}}), "nested deeper");
    }

    void namesFaultsInAVeloEvent() {
        const std::string sound =
            R"({"module_prefix_sum": [0, 2], "x": [1, 2], "y": [3, 4], "z": [5, 6], "hit_id": [7, 8],
            "montecarlo": {"description": ["key", "hits"], "particles": [[1, [7]], [2, [8]]]}})";
        const std::vector<std::array<std::string, 3>> cases{
            {sound, "", "a.json: is empty"},
            {"[2, [8]]", "[2; [8]]", "a.json:2: the JSON has a fault at byte"},
            {"[5, 6]", "[5, 6e999]", "a.json: the JSON has a number that is too large"},
            {"module_prefix_sum", "modules", "a.json: the JSON is no LHCb VELO event"},
            {"[0, 2]", "[0, 1]", "a.json: module_prefix_sum gives hit 1 to no module"},
            {"[1, 2]", "1", "a.json: x is not a list"},
            {"[3, 4]", "[3]", "a.json: y has 1 value for 2 hits"},
            {"[7, 8]", "[7, 7]", "a.json: hit_id[1] repeats an id"},
            {"[7, 8]", "[7, 8.5]", "a.json: hit_id[1] is not an exact whole number from 0"},
            {"[7, 8]", R"([7, "8"])", "a.json: hit_id[1] is text, where a whole number is needed"},
            {R"("key")", "0", "a.json: montecarlo.description[0] is not text"},
            {"key", "id", "a.json: montecarlo.description does not name both key and hits"},
            {"[2, [8]]", "[2]", "a.json: montecarlo.particles[1] has 1 value, and needs at least 2"},
            {"[2, [8]]", "[2, [9]]", "a.json: montecarlo.particles[1] names hit 9, which the event lacks"},
            {"[2, [8]]", "[1, [8]]", "a.json: montecarlo.particles[1] repeats a key"}};
        for (const auto& [from, to, message] : cases)
            VERIFY_CONTAINS(errorLoadingFiles({{"a.json", replaced(sound, from, to)}}), message);
    }
};

SEEDBED_TEST(TruthFilesTest)
#include "truth_files_test.moc"
