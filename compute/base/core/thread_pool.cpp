#include "compute/base/core/thread_pool.h"

#include <pthread.h>

#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace seedbed {
namespace {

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

void runWithHelpers(std::size_t helperCount, const std::function<void()>& work) {
    if (helperCount == 0)
        work();
    else
        thePool().run(helperCount, work);
}

} // namespace seedbed
