#include "compute/engine/scheduling/burden_scheduler.h"
#include "tests/support/test.h"

#include <numeric>

using namespace seedbed;

namespace {

using Timing = BurdenScheduler::Timing;

struct MadeUpDevice {
    BurdenScheduler::DeviceTraits traits;
    double batchMs = 0;
    double lostAtMs = INFINITY;
};

struct MadeUpRun {
    double ms = 0;
    std::vector<int> batches;
    std::vector<int> probes;
};

/// Plays out a run of equal batches, with one at a time on each device.
MadeUpRun playOut(const std::vector<MadeUpDevice>& devices, int batches) {
    struct Running {
        BurdenScheduler::Ticket ticket = 0;
        double endMs = INFINITY;
        bool isProbe = false;
    };
    std::vector<BurdenScheduler::DeviceTraits> traits(devices.size());
    std::ranges::transform(devices, traits.begin(), &MadeUpDevice::traits);
    BurdenScheduler scheduler(traits);
    std::vector<Running> running(devices.size());
    MadeUpRun run{0, std::vector<int>(devices.size()), std::vector<int>(devices.size())};
    for (int waiting = batches; std::reduce(run.batches.begin(), run.batches.end()) < batches;) {
        for (std::size_t i = 0; i < devices.size(); ++i) {
            const bool idle = waiting > 0 && std::isinf(running[i].endMs);
            const bool takes = idle && scheduler.shouldTake(i, 1, waiting);
            if (takes || (idle && scheduler.shouldProbe(i, waiting)))
                running[i] = {scheduler.start(i, 1), run.ms + devices[i].batchMs, !takes};
            waiting -= takes ? 1 : 0;
        }
        const std::size_t next = std::ranges::min_element(running, {}, &Running::endMs) - running.begin();
        const Running ended = std::exchange(running[next], {});
        run.ms = ended.endMs;
        if (std::isinf(run.ms))
            break;
        scheduler.advanceTo(run.ms);
        const bool lost = run.ms > devices[next].lostAtMs;
        scheduler.finish(ended.ticket, lost ? Timing::Ignore : Timing::Use);
        if (lost)
            scheduler.retire(next);
        waiting += lost && !ended.isProbe ? 1 : 0;
        (ended.isProbe ? run.probes : run.batches)[next] += lost ? 0 : 1;
    }
    return run;
}

} // namespace

class SchedulerTest : public QObject {
    Q_OBJECT

private slots:
    void aBurdenIsThePredictedTimeOfWhatIsHeld() {
        BurdenScheduler scheduler({{"A"}, {"B"}});
        const auto first = scheduler.start(0, 100);
        scheduler.advanceTo(50);
        scheduler.finish(first, Timing::Use);
        QCOMPARE(scheduler.predictMs(0, 300), 150.0);
        QCOMPARE(scheduler.burdenMs(0), 0.0);

        const auto second = scheduler.start(0, 100);
        const auto third = scheduler.start(0, 300);
        QCOMPARE(scheduler.burdenMs(0), 200.0);
        scheduler.advanceTo(90);
        QCOMPARE(scheduler.burdenMs(0), 160.0);
        scheduler.finish(second, Timing::Ignore);
        scheduler.finish(third, Timing::Ignore);
        QCOMPARE(scheduler.burdenMs(0), 0.0);
        QCOMPARE(scheduler.predictMs(0, 300), 150.0);
        QCOMPARE(scheduler.busyMs(0), 90.0);
        QCOMPARE(scheduler.busyMs(1), 0.0);
    }

    void theLastBatchGoesToTheLeastBurdenPlusCost() {
        BurdenScheduler scheduler({{"fast"}, {"slow"}});
        const auto fast = scheduler.start(0, 1);
        const auto slow = scheduler.start(1, 1);
        scheduler.advanceTo(10);
        scheduler.finish(fast, Timing::Use);
        scheduler.advanceTo(25);
        scheduler.finish(slow, Timing::Use);
        scheduler.start(0, 1); // 10 + 10 against 25
        QVERIFY(scheduler.shouldTake(0, 1, 1) && !scheduler.shouldTake(1, 1, 1));
        scheduler.start(0, 1); // 20 + 10 against 25
        QVERIFY(!scheduler.shouldTake(0, 1, 1) && scheduler.shouldTake(1, 1, 1));
    }

    void predictionsFollowAChangeOfSpeed() {
        BurdenScheduler scheduler({{"A"}});
        double nowMs = 0;
        for (int batch = 0; batch < 40; ++batch) {
            const auto ticket = scheduler.start(0, 1);
            scheduler.advanceTo(nowMs += batch < 20 ? 100 : 10);
            scheduler.finish(ticket, Timing::Use);
        }
        QVERIFY(scheduler.predictMs(0, 1) > 10 && scheduler.predictMs(0, 1) < 11);
    }

    void equalDevicesShareEvenly() {
        const MadeUpRun run = playOut({{{"A"}, 10}, {{"A"}, 10}}, 100);
        QCOMPARE(run.batches, (std::vector{50, 50}));
        QCOMPARE(run.ms, 500.0);
    }

    void unequalDevicesShareBySpeed() {
        const MadeUpRun run = playOut({{{"A"}, 10}, {{"B"}, 30}}, 400);
        QVERIFY(std::abs(run.batches[1] - 100) <= 2);
        QVERIFY(run.ms <= 3030);
    }

    void aSlowDeviceNeverLengthensTheRun() {
        for (const int batches : {1, 2, 3, 10, 101, 150, 1000})
            for (const double slowMs : {11.0, 25.0, 99.0, 700.0, 1400.0, 1e5})
                QVERIFY(playOut({{{"A"}, 10}, {{"B"}, slowMs}}, batches).ms <= 10 * batches);
    }

    void aCpuKeepsOffTheCoresThatFeedAGpu() {
        const MadeUpDevice gpu{{"GPU"}, 10};
        QCOMPARE(playOut({gpu, {{"CPU", true}, 200}}, 1000).probes[1], 0);
        const MadeUpRun slow = playOut({gpu, {{"CPU", true}, 200}}, 10'000);
        QCOMPARE(slow.batches[1], 0);
        QVERIFY(slow.probes[1] > 0 && slow.probes[1] * 200 <= slow.ms / 100);
        QVERIFY(playOut({gpu, {{"CPU", true}, 20}}, 10'000).batches[1] > 3000);
    }

    void theOthersTakeOverFromALostDevice() {
        const MadeUpRun run = playOut({{{"GPU"}, 10, 55}, {{"CPU", true}, 200}}, 20);
        QCOMPARE(run.batches, (std::vector{5, 15}));
    }
};

SEEDBED_TEST(SchedulerTest)
#include "scheduler_test.moc"
