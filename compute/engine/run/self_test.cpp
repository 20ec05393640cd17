#include "compute/engine/run/self_test.h"

#include "compute/base/core/files.h"
#include "compute/base/core/open_file.h"
#include "compute/base/device/self_test_results.h"
#include "compute/base/device/watchdog.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/stage.h"
#include "compute/pipeline/verify.h"

#include <fmt/core.h>

#include <utility>

namespace seedbed {
namespace {

/// Attempts that never ended, before the driver gets the blame. One may have been killed from outside.
constexpr std::size_t mostLostAttempts = 2;
/// Whoever stops a test after this share of the patience has passed in silence has probably met a hang.
constexpr int suspiciousShare = 6;

/// Counts as lost until it is seen to end, since a crash leaves no chance to say so.
class SelfTestAttempt {
public:
    explicit SelfTestAttempt(const LockFile& attempts) : m_attempts(attempts), m_lostBefore(attempts.count()) {
        attempts.setCount(m_lostBefore + 1);
    }
    void end() const { m_attempts.setCount(0); }
    void withdraw() const { m_attempts.setCount(m_lostBefore); }

private:
    const LockFile& m_attempts;
    std::size_t m_lostBefore;
};

struct SelfTestFailure {
    std::string why;
    bool lasting = false; ///< unlike a device that is busy or full
};

/// Call while handling what a test threw.
SelfTestFailure explainSelfTestException() try { throw; } catch (const DeviceError& error) {
    return {fmt::format("it could not run: {}", error.what()), error.fault() == DeviceFault::BadLaunch};
} catch (const Error& error) {
    if (error.failure() == Failure::Verification)
        return {fmt::format("it differs from the reference: {}.", error.what()), true};
    return {fmt::format("the job stopped: {}", error.what())};
} catch (const std::exception& error) {
    // Either the host is short of something, or wrong counts tripped its own checks.
    return {fmt::format("the job stopped: {}.", error.what())};
}

void runCases(const SelfTest& test, const Device& device, const std::stop_token& stop) {
    const std::unique_ptr<Pipeline> tested = Pipeline::create(&device), reference = Pipeline::create(nullptr);
    std::shared_ptr<const Dataset> data;
    for (const auto& [job, assignments] : test.cases(device.info())) {
        Study study;
        for (const auto& [key, text] : assignments)
            study.setText(key, text);
        if (!data || differIn({stages::input}, tested->study(), study))
            data = loadDataset(study, {stop});
        for (Pipeline* pipeline : {tested.get(), reference.get()})
            pipeline->select(data, {0, data->events.size()}, study, stop);
        if (const std::optional<std::string> difference = findDifference(*tested, *reference, job))
            throw Error(Failure::Verification, *difference);
    }
}

template <class Wanted>
SelfTests selfTestsAmong(const Stages& stages, const Wanted& isWanted) {
    SelfTests names;
    for (const Stage* stage : inOrder(stages))
        for (const SelfTest& test : stage->selfTests)
            if (isWanted(test))
                names.insert(test.name);
    return names;
}

std::optional<SelfTestFailure> attemptSelfTest(const DeviceInfo& info, const SelfTest& test,
                                               const SelfTestOptions& options, const SelfTestAttempt& attempt) {
    const auto compare = [&test, stop = options.stop](const Device& device) { runCases(test, device, stop); };
    bool stopSeen = false;
    // A process that is asked to stop may end long before the compiler does.
    const auto followStop = [&](std::chrono::milliseconds silence) {
        if (options.stop.stop_requested() && !std::exchange(stopSeen, true) &&
            silence < options.patience / suspiciousShare)
            attempt.withdraw();
    };
    try {
        const DeviceOptions opening{.streams = 1, .cache = options.cache, .monitor = options.monitor};
        if (runWithWatchdog(info, opening, compare, options.patience, followStop) == Watched::Hung)
            return SelfTestFailure{"it stopped answering."};
        attempt.end();
        return std::nullopt;
    } catch (const Cancelled&) {
        attempt.withdraw();
        throw;
    } catch (const std::exception&) {
        attempt.end();
        return explainSelfTestException();
    }
}

std::optional<std::string> runSelfTest(const DeviceInfo& info, const SelfTest& test, const SelfTestResults& stored,
                                       const SelfTestOptions& options) {
    if (options.announce)
        options.announce(info, test.name);
    const LockFile attempts(stored.attemptsFile());
    // Another process may have run it while this one waited.
    if (auto failure = stored.failure(); failure || stored.hasPassed(test.name))
        return failure;
    throwIfStopped(options.stop);
    const std::optional<SelfTestFailure> failure =
        attempts.count() >= mostLostAttempts ? SelfTestFailure{"its driver crashed or hung, twice.", true}
                                             : attemptSelfTest(info, test, options, SelfTestAttempt(attempts));
    if (!failure) {
        stored.storePass(test.name);
        return std::nullopt;
    }
    std::string why = fmt::format("In the {} test, {}", test.name, failure->why);
    if (failure->lasting)
        stored.storeFailure(why);
    return why;
}

std::string leftOutWarning(const DeviceInfo& info, std::string_view why, std::span<const Device> others) {
    return fmt::format(
        "Device {}, {}, did not pass its self-test, so {} runs instead. {} Check or update its driver; `seedbed "
        "devices --test` tests it again.",
        info.number, info.name, others.empty() ? "the plain C++ reference" : others.front().info().name, why);
}

std::string inexactWarning(const DeviceInfo& info) {
    return fmt::format("{} passed its self-test, but does not promise to round division, square roots and tiny numbers "
                       "exactly. --verify shows whether a last digit differs from other devices'.",
                       info.name);
}

} // namespace

SelfTests selfTestsFor(const Job& job, const Study& study, const Dataset& data) {
    return selfTestsAmong(job.stagesRun(study, data), [&](const SelfTest& test) { return test.isNeeded(study); });
}

SelfTests usualSelfTests(const Study& study) {
    return selfTestsAmong(allStages(), [&](const SelfTest& test) { return !test.rare || test.isNeeded(study); });
}

std::vector<std::string_view> selfTestsInOrder() {
    std::vector<std::string_view> names;
    for (const Stage* stage : declaredStages())
        std::ranges::transform(stage->selfTests, std::back_inserter(names), &SelfTest::name);
    return names;
}

std::optional<std::string> findSelfTestFailure(const DeviceInfo& info, const SelfTests& tests,
                                               const SelfTestOptions& options) {
    const SelfTestResults stored(info, options.cache);
    std::optional<std::string> failure = stored.failure();
    for (const Stage* stage : declaredStages())
        for (const SelfTest& test : stage->selfTests)
            if (!failure && tests.contains(test.name) && !stored.hasPassed(test.name))
                failure = runSelfTest(info, test, stored, options);
    return failure;
}

std::filesystem::path deviceCacheFolder() {
    return usableCacheFolder(cacheFolder(), "cache");
}

TestedDevices openTestedDevices(std::string_view choice, const SelfTests& tests, DeviceOptions options,
                                SelfTestOptions testing) {
    TestedDevices tested;
    if (choice == "auto" || choice == "all")
        tested.warnings = discoverDevices().advice;
    const std::vector<DeviceInfo> candidates = candidateDevices(choice);
    if (candidates.empty())
        return tested;
    options.cache = testing.cache = deviceCacheFolder();
    std::vector<DeviceInfo> passed;
    std::vector<std::pair<DeviceInfo, std::string>> failed;
    for (const DeviceInfo& info : candidates) {
        if (choice == "auto" && !passed.empty())
            break;
        // A device that was named though it is unusable is refused when it is opened.
        if (auto failure = info.usable() ? findSelfTestFailure(info, tests, testing) : std::nullopt)
            failed.emplace_back(info, std::move(*failure));
        else
            passed.push_back(info);
    }
    tested.devices = openDevices(passed, options, tested.warnings);
    for (const auto& [info, why] : failed)
        tested.warnings.push_back(leftOutWarning(info, why, tested.devices));
    for (const Device& device : tested.devices)
        if (!device.info().roundsExactly)
            tested.warnings.push_back(inexactWarning(device.info()));
    return tested;
}

} // namespace seedbed
