#include "compute/stages/seeding/links.h"
#include "tests/compute/stages/seeding/booklet_fixtures.h"

using namespace seedbed;

class LinksKernelsTest : public QObject {
    Q_OBJECT

    static constexpr std::uint32_t oneRound = 1 << 30;

    static std::string differenceWith(const LinkTuning& tuning, const Dataset& data, const Study& study) {
        const test::BookletOutcome expected = test::referenceBooklet(data, study);
        if (expected.metrics["seeds"].count() == 0)
            return "the reference finds no seeds";
        LinkPlan plan = planLinks(study, data.layout);
        plan.tuning = tuning;
        Stream stream(*test::device());
        const Grid<Stream> grid = test::gridOn(stream, data, study);
        return test::differenceOf(test::outcomeOf(stream, grid, findLinks(stream, grid, plan), data, study), expected);
    }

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
            QVERIFY(expected.metrics["seeds"].count() >= 3);
            QCOMPARE(test::deviceDifference(data, study, expected), "");
        }
    }

    void givesTheSameAloneAndInGroups_data() {
        QTest::addColumn<LinkTuning>("tuning");
        const auto addRow = [](const char* name, std::uint32_t mostStepsAlone, std::uint32_t groupSize,
                               std::uint32_t tileSide, std::uint64_t stepsPerLaunch) {
            QTest::newRow(name) << LinkTuning{mostStepsAlone, groupSize, tileSide, 1, stepsPerLaunch};
        };
        addRow("alone", 1 << 20, 1, 4, oneRound);
        addRow("one tile", 0, 8, 32, oneRound);
        addRow("ragged tiles", 40, 4, 7, oneRound);
        addRow("a round for each tile", 0, 1, 9, 1);
        addRow("a round for each of a work-group's tiles", 0, 4, 7, 1);
    }

    void givesTheSameAloneAndInGroups() {
        const Dataset data = test::withShuffledIds(test::randomEvents({{9, 20, 20, 20, 20, 20, 9}}), 8);
        const Study study =
            test::wideLinks(2, 3).set(settings::gridStrategy, Strategy::Mixed).set(settings::linkPhi, 2);
        QFETCH(const LinkTuning, tuning);
        QCOMPARE(differenceWith(tuning, data, study), "");
    }

    void aWorkGroupGivesTiesToTheLowerIds() {
        // Each row has six hits in one place, so all pairs tie, within tiles and between them.
        std::vector<test::PlacedHit> hits(30);
        for (std::uint32_t i = 0; i < hits.size(); ++i) {
            const std::uint32_t row = i % 5;
            hits[i] = {row, (7 * i + 3) % 31, 100.0F + 10 * row, 0, 0};
        }
        const Study study = test::wideLinks(1, 1).set(settings::gridStrategy, Strategy::Mixed);
        for (const std::uint64_t stepsPerLaunch : {oneRound, 1U})
            QCOMPARE(differenceWith({0, 2, 4, 1, stepsPerLaunch}, test::barrelEvent(5, hits), study), "");
    }
};

SEEDBED_TEST(LinksKernelsTest)
#include "links_kernels_test.moc"
