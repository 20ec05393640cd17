#include "compute/core/crew.h"
#include "compute/core/parallel.h"
#include "tests/support/test.h"

#include <latch>
#include <thread>

using namespace seedbed;

class ParallelTest : public QObject {
    Q_OBJECT
private slots:
    void runsCoverEveryIndexOnce() {
        std::vector<std::size_t> ends(3);
        parallelForRuns(10, 4, [&](std::size_t first, std::size_t end) { ends.at(first / 4) += end; });
        QCOMPARE(ends, (std::vector<std::size_t>{4, 8, 10}));
    }

    void runsEachIndexOnceEvenWhenNested() {
        std::vector<int> calls(900);
        parallelFor(
            30, [&](std::size_t outer) { parallelFor(30, [&](std::size_t inner) { ++calls[30 * outer + inner]; }); });
        QCOMPARE(calls, std::vector<int>(900, 1));
    }

    void aLongLoopHoldsUpNoHelperOfAnother() {
        // Each of the four tasks ends only once all have begun.
        std::latch begun(4);
        const auto runTwo = [&] { runWithCrew(1, [&] { begun.arrive_and_wait(); }); };
        {
            const std::jthread other(runTwo);
            runTwo();
        }
        QVERIFY(begun.try_wait());
    }

    void reportsTheLowestFailure() {
        const auto failFromSeven = [](std::size_t index) {
            if (index >= 7)
                throw Error(Failure::Run, std::to_string(index));
        };
        for (int trial = 0; trial < 100; ++trial)
            QCOMPARE(test::errorOf([&] { parallelFor(50, failFromSeven); }), "7");
    }
};

SEEDBED_TEST(ParallelTest)
#include "parallel_test.moc"
