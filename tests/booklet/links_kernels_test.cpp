#include "compute/booklet/links.h"
#include "tests/booklet/booklet_fixtures.h"

using namespace seedbed;

class LinksKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE(); }

    void agreesWithTheReference() {
        const Dataset events =
            test::randomEvents({{9, 20, 20, 20, 20, 20, 9}, {0, 0, 0, 0, 0, 0, 0}, {9, 9, 9, 9, 9, 0, 9}});
        for (const unsigned bits : {8, 64}) {
            const Dataset data = test::withShuffledIds(events, bits);
            const Study study = test::wideLinks(2, 3)
                                    .set(settings::gridStrategy, Strategy::Mixed)
                                    .set(settings::linkPhi, 2)
                                    .set(settings::bookletThreads, 2);
            const test::BookletOutcome expected = test::referenceBooklet(data, study);
            QVERIFY(expected.figures.seeds >= 3);
            QCOMPARE(test::deviceDifference(data, study, expected), "");
        }
    }

    void resumesASearchThatIsCutShort() {
        const Dataset data = test::randomEvents({{9, 20, 20, 20, 20, 20, 9}});
        const Study study =
            test::wideLinks(2, 3).set(settings::gridStrategy, Strategy::Mixed).set(settings::linkPhi, 2);
        LinkPlan plan = planLinks(study, data.layout);
        plan.stepsPerLaunch = 1;
        Stream stream(*test::device());
        const Grid<Stream> grid = test::gridOn(stream, data, study);
        QCOMPARE(test::differenceOf(test::outcomeOf(stream, grid, findLinks(stream, grid, plan), data, study),
                                    test::referenceBooklet(data, study)),
                 "");
    }
};

SEEDBED_TEST(LinksKernelsTest)
#include "links_kernels_test.moc"
