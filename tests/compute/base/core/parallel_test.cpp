#include "compute/base/core/parallel.h"
#include "tests/support/test.h"

#include <atomic>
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
        // Each of the four tasks waits for all to have begun.
        std::atomic<int> begun = 0;
        std::atomic<int> sawAll = 0;
        const auto task = [&] {
            const QDeadlineTimer patience(std::chrono::minutes(1));
            for (++begun; begun < 4 && !patience.hasExpired();)
                std::this_thread::yield();
            sawAll += begun == 4 ? 1 : 0;
        };
        {
            const std::jthread other([&] { runWithHelpers(1, task); });
            runWithHelpers(1, task);
        }
        QCOMPARE(sawAll.load(), 4);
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
