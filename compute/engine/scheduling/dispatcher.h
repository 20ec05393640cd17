#pragma once

#include "compute/base/core/stopwatch.h"
#include "compute/engine/scheduling/batching.h"
#include "compute/engine/scheduling/burden_scheduler.h"

#include <condition_variable>
#include <thread>

namespace seedbed {

/// Runs a request's batches on the devices' workers, and hands them back in the order of events.
///
/// Workers run only a few batches ahead of the caller. After a failed allocation a device gets smaller batches, and at
/// last one event at a time. If that fails too, or it fails in any other way, it is retired and the others take over.
class Dispatcher {
public:
    /// Called on a worker, whose pipeline has the events selected.
    using Work = std::function<BatchCommit(Pipeline&, const std::string& deviceName)>;

    struct Finished {
        EventRange events;
        BatchCommit commit; ///< throws what the work threw, unless the device was to blame
    };

    /// Starts the workers. Destruction stops them, and waits.
    Dispatcher(const RunRequest& request, std::span<const Device> devices, Work work, const std::stop_token& stop);
    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;
    ~Dispatcher();

    /// Nothing if the next batch takes longer. Throws Cancelled, or the failure of the last device.
    std::optional<Finished> next(std::chrono::milliseconds patience);

    std::vector<DeviceWork> devices() const;
    std::vector<std::string> warnings() const;

private:
    struct Member {
        const Device* device = nullptr;
        DeviceWorkers workers;
        std::size_t alive = 0; ///< workers that may still hold memory
        DeviceWork work;
    };
    struct Task {
        std::size_t member = 0;
        EventRange events;
        std::optional<std::uint64_t> deviceBytes;
        bool isProbe = false;
        BurdenScheduler::Ticket ticket = 0;
        double startMs = 0;
    };
    struct WorkerState;

    void serve(std::size_t member, std::size_t worker);
    std::optional<Task> awaitTask(std::size_t member, std::size_t worker);
    void perform(const Task& task, WorkerState& state);
    void succeed(const Task& task, BatchCommit commit, BurdenScheduler::Timing timing);
    /// Call while handling the exception.
    void fail(const Task& task, std::string_view why, bool outOfMemory);

    // These need the mutex to be held.
    std::optional<Task> findTask(std::size_t member);
    void end(const Task& task, BurdenScheduler::Timing timing);
    bool lighten(const Task& task);
    void retire(std::size_t member, std::string_view why);

    /// Events without hits are work too.
    std::uint64_t loadOf(EventRange events) const { return countHits(*m_request.data, events) + events.size(); }

    const RunRequest& m_request;
    Stages m_stages;
    Work m_work;
    Stopwatch m_clock;
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_followCaller;

    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::vector<Member> m_members;
    BurdenScheduler m_scheduler;
    std::map<std::size_t, EventRange> m_waiting; ///< by first event, as is the next
    std::map<std::size_t, Finished> m_finished;
    std::size_t m_nextEvent = 0;
    std::uint64_t m_loadWaiting = 0;
    std::uint64_t m_loadAhead = 0; ///< taken by workers, and not yet by the caller
    std::uint64_t m_mostLoadAhead = 0;
    std::vector<std::string> m_warnings;
    std::exception_ptr m_failure;
    std::vector<std::jthread> m_threads;
};

} // namespace seedbed
