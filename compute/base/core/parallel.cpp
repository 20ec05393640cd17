#include "compute/base/core/parallel.h"

#include "compute/base/core/machine.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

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

class ThreadPool {
public:
    void run(std::size_t helperCount, const std::function<void()>& work) {
        Call call{work};
        std::unique_lock lock(m_mutex);
        while (m_threadCount < m_promised + helperCount && startThread())
            ++m_threadCount;
        m_open.insert(m_open.end(), helperCount, &call);
        m_promised += helperCount;
        lock.unlock();
        for (std::size_t i = 0; i < helperCount; ++i)
            m_opened.notify_one();
        work();
        lock.lock();
        std::erase(m_open, &call);
        m_left.wait(lock, [&] { return call.helpersInside == 0; });
        m_promised -= helperCount;
    }

private:
    struct Call {
        const std::function<void()>& work;
        std::size_t helpersInside = 0;
    };

    /// At the system's limit of threads, the work gets done with fewer.
    bool startThread() {
        try {
            std::thread(&ThreadPool::serve, this).detach();
            return true;
        } catch (const std::system_error&) {
            return false;
        }
    }

    [[noreturn]] void serve() {
        std::unique_lock lock(m_mutex);
        for (;;) {
            m_opened.wait(lock, [&] { return !m_open.empty(); });
            Call& call = *m_open.back();
            m_open.pop_back();
            ++call.helpersInside;
            lock.unlock();
            call.work();
            lock.lock();
            std::erase(m_open, &call);
            if (--call.helpersInside == 0)
                m_left.notify_all();
        }
    }

    std::mutex m_mutex;
    std::condition_variable m_opened;
    std::condition_variable m_left;
    std::vector<Call*> m_open;  ///< an entry for each helper that a call still wants
    std::size_t m_promised = 0; ///< to the calls under way, so that a long one holds up no other
    std::size_t m_threadCount = 0;
};

/// Never destroyed, since its threads sleep until the process ends. A forked child has none of them, and starts anew.
ThreadPool& thePool() {
    static ThreadPool* pool = [] {
        pthread_atfork(nullptr, nullptr, [] { pool = new ThreadPool; });
        return new ThreadPool;
    }();
    return *pool;
}

} // namespace

std::size_t coreCount() {
    static const std::size_t granted = grantedCores();
    return std::min(allowedCores(), granted);
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) {
    thread_local std::size_t ownCores = 0; // 0 outside any task
    const std::size_t cores = count < 2 || ownCores > 0 ? ownCores : coreCount();
    const std::size_t threadCount = count < 2 ? 1 : std::min(count, cores);
    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::size_t failedIndex = count;
    std::exception_ptr failure;
    const auto work = [&] {
        clearVectorState();
        const std::size_t before = std::exchange(ownCores, cores / threadCount);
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
        ownCores = before;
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

void runWithHelpers(std::size_t helperCount, const std::function<void()>& work) {
    if (helperCount == 0)
        work();
    else
        thePool().run(helperCount, work);
}

} // namespace seedbed
