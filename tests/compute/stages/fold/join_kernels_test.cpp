#include "compute/input/loading/load.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/fold/join.h"
#include "compute/stages/truth/hit_particles.h"
#include "tests/compute/stages/fold/folding.h"

#include <cmath>

using namespace seedbed;

class JoinKernelsTest : public QObject {
    Q_OBJECT

private slots:
    void findsPartnersWithinTheirEvent() {
        constexpr std::uint64_t large = (1ULL << 60) + 1;
        const Table partners{{"event", std::vector<std::uint64_t>{1, 1, 1, large, large}},
                             {"id", std::vector<std::uint64_t>{0, 5, large, 5, 6}}};
        const Table rows{{"event", std::vector<std::uint64_t>{large, 1, 1, 1, 1, 1, large, 0}},
                         {"id", Column(std::vector<std::uint64_t>{5, 5, large, large - 1, 0, 0, 7, 0})
                                    .withMissing({0, 0, 0, 0, 1, 0, 0, 0})}};
        const std::vector<std::uint32_t> expected{3, 1, 2, 5, 5, 0, 5, 5};
        Host host;
        QCOMPARE(findPartners(host, rows, partners, "id"), expected);
        SKIP_WITHOUT_DEVICE();
        Stream stream(*test::device());
        const DeviceTable resident = upload(stream, rows);
        QCOMPARE(stream.download(findPartners(stream, resident, partners, "id")), expected);
        QCOMPARE(stream.download(findPartners(stream, resident, partners.slice(0, 0), "id")),
                 std::vector<std::uint32_t>(8, 0));
    }

    /// The same id is another particle in each event. Hit 3 is noise and hit 4 unlabelled.
    void hitsReachTheirParticles() {
        const test::Folder folder;
        for (const std::string event : {"1", "2"}) {
            const std::string stem = "event00000000" + event;
            folder.write(stem + "-hits.csv", "hit_id,x,y,z,layer_id\n1,30,0,0,1\n2,60,0,0,2\n3,90,0,0,3\n4,99,0,0,4\n");
            folder.write(stem + "-truth.csv", "hit_id,particle_id\n1,9\n2,7\n3,0\n");
            folder.write(stem + "-particles.csv",
                         "particle_id,vx,vy,vz,px,py,pz,q\n7,0,0,0," + event + ",0,0,1\n9,0,0,0,0,8,0,-1\n");
        }
        const Study study = test::foldStudy({"event", "hit_id", "particle_id"}, {"max(true_pt)", "max(true_layers)"})
                                .setText("input.paths", folder.path().string());
        for (const Device* device : {static_cast<const Device*>(nullptr), test::device()}) {
            const auto pipeline = Pipeline::create(device);
            pipeline->select(loadDataset(study), {0, 2}, study);
            const FoldResult fold = foldOf(*pipeline);
            QCOMPARE(test::cellsOf(fold, "particle_id"), "9|7|0||9|7|0|");
            QCOMPARE(test::cellsOf(fold, "max(true_pt)"), "8|1|||8|2||");
            QCOMPARE(test::cellsOf(fold, "max(true_layers)"), "1|1|||1|1||");
        }
    }

    void takesQuantilesOfReals() {
        const Table table{{"v", std::vector<float>{2.5, -1, NAN, -INFINITY, 0.25}},
                          {"t", std::vector<double>{1e9 + 0.5, 1e9, -1e300, 1e9 + 0.25, NAN}}};
        const test::Texts values{"quantile(v, 0.5)", "median(v)", "quantile(v, 0)", "quantile(t, 0.75)"};
        const FoldResult fold = test::foldEverywhere(test::foldStudy({}, values), table);
        std::string cells;
        for (const std::string& value : values)
            cells += test::cellsOf(fold, value) + " ";
        QCOMPARE(cells, "-1 -0.375 -inf 1000000000.25 ");
    }
};

SEEDBED_TEST(JoinKernelsTest)
#include "join_kernels_test.moc"
