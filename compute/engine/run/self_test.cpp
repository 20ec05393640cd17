#include "compute/engine/run/self_test.h"

#include "compute/base/device/lock_file.h"
#include "compute/base/device/verdicts.h"
#include "compute/base/device/watchdog.h"
#include "compute/engine/run/self_test_cases.h"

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

std::optional<SelfTestFailure> attemptSelfTest(const DeviceInfo& info, SelfTest test, const SelfTestOptions& options,
                                               const SelfTestAttempt& attempt) {
    const auto compare = [test, stop = options.stop](const Device& device) {
        if (const std::optional<std::string> difference = findDifference(test, device, stop))
            throw Error(Failure::Verification, *difference);
    };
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

std::optional<std::string> runSelfTest(const DeviceInfo& info, SelfTest test, const Verdicts& verdicts,
                                       const SelfTestOptions& options) {
    if (options.announce)
        options.announce(info, test);
    const LockFile attempts(verdicts.attemptsFile());
    // Another process may have run it while this one waited.
    if (auto failure = verdicts.failure(); failure || verdicts.hasPassed(nameOf(test)))
        return failure;
    throwIfStopped(options.stop);
    const std::optional<SelfTestFailure> failure =
        attempts.count() >= mostLostAttempts ? SelfTestFailure{"its driver crashed or hung, twice.", true}
                                             : attemptSelfTest(info, test, options, SelfTestAttempt(attempts));
    if (!failure) {
        verdicts.storePass(nameOf(test));
        return std::nullopt;
    }
    std::string why = fmt::format("In the {} test, {}", nameOf(test), failure->why);
    if (failure->lasting)
        verdicts.storeFailure(why);
    return why;
}

} // namespace

std::optional<std::string> findSelfTestFailure(const DeviceInfo& info, const SelfTests& tests,
                                               const SelfTestOptions& options) {
    const Verdicts verdicts(info, options.cache);
    std::optional<std::string> failure = verdicts.failure();
    for (const SelfTest test : tests)
        if (!failure && !verdicts.hasPassed(nameOf(test)))
            failure = runSelfTest(info, test, verdicts, options);
    return failure;
}

} // namespace seedbed
