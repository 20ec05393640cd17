#include "tests/compute/input/experiments/owners.h"

using namespace seedbed;
using namespace seedbed::test;

namespace {

constexpr std::string_view hitOfSeven = "x,y,z,particle_id\n1,2,3,7\n";
constexpr std::string_view sevenAtFive = "particle_id,px,py,pz\n7,3,4,0\n";
constexpr std::string_view sevenAtTen = "particle_id,px,py,pz\n7,6,8,0\n";

/// Writes the files, and names only the first `named` of them as the input.
Dataset loadNamed(Edits files, std::size_t named, Edits edits = {}) {
    const Folder folder;
    std::vector<std::string> paths;
    for (const auto& [name, bytes] : files) {
        std::filesystem::create_directories((folder.path() / name).parent_path());
        paths.push_back(folder.write(name, bytes));
    }
    paths.resize(named);
    return *loadDataset(studyWith(edits).set(settings::inputPaths, paths));
}

} // namespace

class PairingTest : public QObject {
    Q_OBJECT
private slots:
    void findsTheParticlesOfTheHits_data() {
        QTest::addColumn<QByteArray>("hits");
        QTest::addColumn<QByteArray>("particles");
        const auto add = [](const char* hits, const char* particles) {
            QTest::newRow(hits) << QByteArray(hits) << QByteArray(particles);
        };
        add("event000000000-hits.csv", "particles.csv");
        add("event000000000-simhits.csv", "event000000000-particles.csv");
        add("event3-rechits.csv", "event0003-mcparticles.csv");
        add("hits_3.csv", "particles_3.csv");
        add("Hits-Event3.csv", "Particles-Event3.csv");
        add("run7.csv", "run7_particles.csv");
        add("hits/3.csv", "particles/3.csv");
        add("simhits/simhits_0-9.csv", "particles/particles_0-9.csv");
        add("a_hits/data/a_hits/3.csv", "a_particles/data/a_particles/3.csv");
    }

    void findsTheParticlesOfTheHits() {
        QFETCH(QByteArray, hits);
        QFETCH(QByteArray, particles);
        const Edits files{{hits.data(), hitOfSeven}, {particles.data(), sevenAtFive}};
        for (const Dataset& data : {loadFiles(files), loadNamed(files, 1), loadNamed(files, 2)}) {
            QCOMPARE(data.events.size(), 1U);
            QCOMPARE(particlesOf(data, "pt"), "5");
            QVERIFY(warningsOf(data).find("Did not read") == std::string::npos);
        }
    }

    void findsThemElsewhereInTheInput() {
        QCOMPARE(particlesOf(loadFiles({{"reco/event3-hits.csv", hitOfSeven},
                                        {"mc/event3-particles.csv", sevenAtFive},
                                        {"mc/event4-particles.csv", sevenAtTen}}),
                             "pt"),
                 "5");
        QCOMPARE(particlesOf(loadFiles({{"hits.csv", hitOfSeven}, {"mc.csv", sevenAtFive}}), "pt"), "5");
        QCOMPARE(particlesOf(loadFiles({{"hits.csv", hitOfSeven}, {"truth.csv", sevenAtFive}}), "pt"), "5");
        QCOMPARE(ownersOf(loadFiles({{"hits.csv", "hit_id,x,y,z\n4,1,2,3\n"},
                                     {"hits_truth.csv", "hit_id,particle_id\n4,9\n"}})
                              .event(0)),
                 "9;");
    }

    void givesNoEventAnothersParticles() {
        const Dataset data = loadFiles({{"event1-hits.csv", hitOfSeven}, {"event2-particles.csv", sevenAtFive}});
        QCOMPARE(particlesOf(data, "pt"), "_");
        VERIFY_CONTAINS(warningsOf(data), "event2-particles.csv. Name a file to read it");
        const Edits two{
            {"event1-hits.csv", hitOfSeven}, {"event2-hits.csv", hitOfSeven}, {"particles.csv", sevenAtFive}};
        VERIFY_CONTAINS(errorLoadingFiles(two), "particles.csv:1: there is no column event");
        VERIFY_CONTAINS(errorOf([&] { loadNamed(two, 1); }), "particles.csv:1: there is no column event");
        VERIFY_CONTAINS(
            errorLoadingFiles(
                {{"hits.csv", hitOfSeven}, {"a-particles.csv", sevenAtFive}, {"b-particles.csv", sevenAtTen}}),
            "b-particles.csv could belong to it");
        VERIFY_CONTAINS(errorLoadingFiles({{"hits.csv", hitOfSeven}, {"particles.csv", "particle_id,pt\n8,1\n"}}),
                        "particles.csv: lists none of the particles");
    }

    void sharesOneFileAmongEvents() {
        const Dataset data = loadFiles({{"event1-hits.csv", hitOfSeven},
                                        {"event2-hits.csv", hitOfSeven},
                                        {"particles.csv", "event,particle_id,pt\n2,7,20\n1,7,10\n"}});
        QCOMPARE(particlesOf(data, "pt", 0) + particlesOf(data, "pt", 1), "1020");
        QCOMPARE(data.files.size(), 3U);
    }

    void usesOrRefusesWhatIsNamed() {
        QCOMPARE(particlesOf(
                     loadNamed(
                         {{"hits.csv", hitOfSeven}, {"else/where.csv", sevenAtTen}, {"particles.csv", sevenAtFive}}, 2),
                     "pt"),
                 "10");
        VERIFY_CONTAINS(errorOf([] {
                            loadNamed({{"event1-hits.csv", hitOfSeven},
                                       {"event1-particles.csv", sevenAtFive},
                                       {"event2-particles.csv", sevenAtTen}},
                                      3);
                        }),
                        "event2-particles.csv: belongs to none of the files of hits");
        const Edits unlinked{{"hits.csv", "x,y,z\n1,2,3\n"}, {"particles.csv", sevenAtFive}};
        VERIFY_CONTAINS(errorOf([&] { loadNamed(unlinked, 2); }),
                        "particles.csv: cannot be used for particles, because nothing says");
        VERIFY_CONTAINS(warningsOf(loadFiles(unlinked)), "particles.csv is not used, because nothing says");
        const Dataset all = loadNamed({{"hits.csv", hitOfSeven},
                                       {"particles.csv", sevenAtFive},
                                       {"particles_simulated.csv", sevenAtTen},
                                       {"cells.csv", "hit_id\n"}},
                                      4);
        QCOMPARE(particlesOf(all, "pt"), "10");
        VERIFY_CONTAINS(warningsOf(all), "Did not read 2 named files");
    }

    void takesTracksForParticlesOnlyIfTheyAreNotFitted() {
        const Edits renamed{{"input.columns.particle", "trkid"}};
        const auto load = [&](std::string_view tracks, std::size_t named) {
            return loadNamed({{"hits.csv", "x,y,z,trkid\n1,2,3,7\n"}, {"tracks.csv", tracks}}, named, renamed);
        };
        QCOMPARE(particlesOf(load("trkid,px,py,pz\n7,3,4,0\n", 2), "pt"), "5");
        QCOMPARE(particlesOf(load("trkid,vx,vy,vz,px,py,pz\n7,0,0,0,3,4,0\n", 1), "pt"), "5");
        VERIFY_CONTAINS(warningsOf(load("trkid,px,py,pz\n7,3,4,0\n", 1)), "it may hold fitted tracks");
        constexpr std::string_view fitted = "trkid,vx,vy,vz,px,py,pz,chi2\n7,0,0,0,3,4,0,1.5\n";
        QCOMPARE(particlesOf(load(fitted, 1), "pt"), "_");
        VERIFY_CONTAINS(errorOf([&] { load(fitted, 2); }), "its column chi2 shows that it holds fitted tracks");
    }

    void appliesTheChosenColumnOfParticlesToEveryFile() {
        const Edits renamed{{"input.columns.particle", "trkid"}};
        const std::pair particles("particles.csv", "trkid,pt\n7,5\n");
        QCOMPARE(particlesOf(loadFiles({{"hits.csv", "x,y,z,trkid\n1,2,3,7\n"}, particles}, renamed), "pt"), "5");
        QCOMPARE(
            particlesOf(loadFiles({{"hits.csv", "x,y,z,trkid\n1,2,3,7\n"}, {"particles.csv", sevenAtFive}}, renamed),
                        "pt"),
            "5");
        QCOMPARE(
            particlesOf(
                loadFiles({{"hits.csv", "x,y,z\n1,2,3\n"}, {"truth.csv", "hit_id,trkid\n0,7\n"}, particles}, renamed),
                "pt"),
            "5");
        QCOMPARE(particlesOf(loadFiles({{"hits.csv", "x,y,z,trkid\n1,2,3,7\n"}, particles},
                                       {{"input.columns.particle", "trkid + 1"}}),
                             "particle_id"),
                 "8");
    }

    void refusesTruthWhoseIdsAreNotTheHits() {
        const auto errorWith = [](std::string_view hits, const std::string& truth) {
            return errorLoadingFiles({{"hits.csv", hits}, {"truth.csv", "hit_id,particle_id\n" + truth}});
        };
        constexpr std::string_view numbered = "hit_id,x,y,z\n0,1,1,1\n1,2,2,2\n2,3,3,3\n";
        VERIFY_CONTAINS(errorWith("x,y,z\n1,1,1\n2,2,2\n3,3,3\n", "1,7\n2,7\n3,7\n"),
                        "they have no hit_id, so they count from 0 to 2");
        VERIFY_CONTAINS(errorWith(numbered, "1,7\n2,7\n3,7\n"), "it counts them from 1, and they count from 0");
        VERIFY_CONTAINS(errorWith(numbered, "2,7\n50,7\n60,7\n"), "2 of its 3 rows name hits that the event lacks");
        // Hits that were cut down to a part of the detector.
        QCOMPARE(errorWith(numbered, "0,7\n1,7\n2,7\n3,8\n4,8\n5,8\n6,8\n"), "");
        VERIFY_CONTAINS(errorWith(hitOfSeven, "0,8\n"), "hits.csv:2: this hit is of particle 7, and");
    }
};

SEEDBED_TEST(PairingTest)
#include "pairing_test.moc"
