#include "compute/base/core/parallel.h"

#include "compute/base/core/control_group.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/thread_pool.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

namespace seedbed {
namespace {

std::size_t allowedCores() {
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

/// Many clusters and containers grant a job some cores without confining it to them.
std::size_t grantedCores() {
    std::size_t least = controlGroupCoreLimit().value_or(SIZE_MAX);
    // Slurm's two, then those of Grid Engine, PBS and LSF.
    for (const char* name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "NSLOTS", "NCPUS", "LSB_DJOB_NUMPROC"})
        if (const char* text = std::getenv(name))
            if (const std::size_t cores = std::strtoull(text, nullptr, 10); cores > 0)
                least = std::min(least, cores);
    return least;
}

} // namespace

std::size_t coreCount() {
    static const std::size_t granted = grantedCores();
    return std::min(allowedCores(), granted);
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) {
    thread_local bool nested = false;
    const std::size_t threadCount = nested || count < 2 ? 1 : std::min(count, coreCount());
    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::size_t failedIndex = count;
    std::exception_ptr failure;
    const auto work = [&] {
        clearVectorState();
        const bool wasNested = std::exchange(nested, nested || threadCount > 1);
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                task(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failureMutex);
                if (index < failedIndex) {
                    failedIndex = index;
                    failure = std::current_exception();
                }
            }
        }
        nested = wasNested;
    };
    runWithHelpers(threadCount - 1, work);
    if (failure)
        std::rethrow_exception(failure);
}

void parallelForRuns(std::size_t count, std::size_t runLength,
                     const std::function<void(std::size_t first, std::size_t end)>& task) {
    parallelFor((count + runLength - 1) / runLength,
                [&](std::size_t run) { task(run * runLength, std::min((run + 1) * runLength, count)); });
}

} // namespace seedbed
