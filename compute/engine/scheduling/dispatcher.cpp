#include "compute/engine/scheduling/dispatcher.h"

#include "compute/base/core/text.h"
#include "compute/pipeline/pipeline.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed {
namespace {

using Timing = BurdenScheduler::Timing;

/// For each worker: the one that it is on, and one that waits for its turn to be committed.
constexpr std::uint64_t batchesAhead = 2;
/// A timing probe is this much smaller than a batch.
constexpr std::uint64_t probeDivisor = 4;

std::vector<BurdenScheduler::DeviceTraits> traitsOfDevices(std::span<const Device> devices) {
    std::vector<BurdenScheduler::DeviceTraits> traits;
    for (const std::optional<DeviceInfo>& info : infosOf(devices))
        traits.push_back({info ? info->name : referenceName, !info || info->kind == DeviceKind::Cpu});
    return traits;
}

} // namespace

/// What a worker keeps from one batch to the next.
struct Dispatcher::WorkerState {
    std::unique_ptr<Pipeline> pipeline;
    std::optional<std::uint64_t> deviceBytes;
};

Dispatcher::Dispatcher(const RunRequest& request, std::span<const Device> devices, Work work,
                       const std::stop_token& stop)
    : m_request(request),
      m_stages(request.job.stagesRun(request.study, *request.data)),
      m_work(std::move(work)),
      m_followCaller(stop, [this] { m_stop.request_stop(); }),
      m_scheduler(traitsOfDevices(devices)),
      m_nextEvent(request.events.first),
      m_loadWaiting(loadOf(request.events)) {
    for (const DeviceWorkers& workers : planWorkers(request, devices)) {
        const Device* device = devices.empty() ? nullptr : &devices[m_members.size()];
        m_members.push_back({device, workers, workers.count, {.name = device ? device->info().name : referenceName}});
        if (workers.count > 0)
            m_mostLoadAhead +=
                batchesAhead * workers.count *
                loadOf(batchWithin(workers.batch, m_stages, request.study, *request.data, request.events));
    }
    if (request.events.size() > 0)
        m_waiting[request.events.first] = request.events;
    const std::scoped_lock lock(m_mutex);
    try {
        for (std::size_t member = 0; member < m_members.size(); ++member)
            for (std::size_t worker = 0; worker < m_members[member].workers.count; ++worker)
                m_threads.emplace_back(&Dispatcher::serve, this, member, worker);
    } catch (const std::system_error& error) {
        m_failure = std::make_exception_ptr(
            Error(Failure::Run, fmt::format("A worker could not be started ({}). Lower run.streams.", error.what())));
    }
}

Dispatcher::~Dispatcher() {
    m_stop.request_stop();
}

std::optional<Dispatcher::Finished> Dispatcher::next(std::chrono::milliseconds patience) {
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, m_stop.get_token(), patience,
                       [this] { return m_failure || m_finished.contains(m_nextEvent); });
    throwIfStopped(m_stop.get_token());
    if (m_failure)
        std::rethrow_exception(m_failure);
    auto found = m_finished.extract(m_nextEvent);
    if (!found)
        return std::nullopt;
    m_nextEvent = found.mapped().events.end;
    m_loadAhead -= loadOf(found.mapped().events);
    m_changed.notify_all();
    return std::move(found.mapped());
}

std::vector<DeviceWork> Dispatcher::devices() const {
    const std::scoped_lock lock(m_mutex);
    std::vector<DeviceWork> works;
    for (std::size_t i = 0; i < m_members.size(); ++i)
        works.emplace_back(m_members[i].work).busyMs = m_scheduler.busyMs(i);
    return works;
}

std::vector<std::string> Dispatcher::warnings() const {
    const std::scoped_lock lock(m_mutex);
    return m_warnings;
}

void Dispatcher::serve(std::size_t member, std::size_t worker) {
    for (WorkerState state; const std::optional<Task> task = awaitTask(member, worker);)
        perform(*task, state);
    const std::scoped_lock lock(m_mutex);
    --m_members[member].alive;
    m_changed.notify_all();
}

std::optional<Dispatcher::Task> Dispatcher::awaitTask(std::size_t member, std::size_t worker) {
    std::optional<Task> task;
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, m_stop.get_token(), [&] {
        const bool dismissed = m_stop.stop_requested() || worker >= m_members[member].workers.count;
        return dismissed || (task = findTask(member));
    });
    // A batch that one device takes can leave the next to another, which had declined.
    m_changed.notify_all();
    return task;
}

std::optional<Dispatcher::Task> Dispatcher::findTask(std::size_t member) {
    Member& own = m_members[member];
    if (m_waiting.empty() || own.alive > own.workers.count)
        return std::nullopt;
    const EventRange waiting = m_waiting.begin()->second;
    if (m_loadAhead >= m_mostLoadAhead && waiting.first != m_nextEvent)
        return std::nullopt;
    Task task{member, batchWithin(own.workers.batch, m_stages, m_request.study, *m_request.data, waiting),
              own.workers.deviceBytes};
    m_scheduler.advanceTo(task.startMs = m_clock.elapsedMs());
    if (const std::uint64_t load = loadOf(task.events);
        m_scheduler.shouldTake(member, load, std::min(m_loadWaiting, m_mostLoadAhead))) {
        m_waiting.erase(m_waiting.begin());
        if (task.events.end < waiting.end)
            m_waiting[task.events.end] = {task.events.end, waiting.end};
        m_loadWaiting -= load;
        m_loadAhead += load;
    } else if (m_scheduler.shouldProbe(member, m_loadWaiting)) {
        task.isProbe = true;
        task.events.end = task.events.first + std::max<std::size_t>(task.events.size() / probeDivisor, 1);
    } else {
        return std::nullopt;
    }
    task.ticket = m_scheduler.start(member, loadOf(task.events));
    ++own.work.heldBatches;
    return task;
}

void Dispatcher::perform(const Task& task, WorkerState& state) try {
    const Member& own = m_members[task.member];
    const bool cold = !state.pipeline || state.deviceBytes != task.deviceBytes;
    if (cold) {
        state = {};
        state = {Pipeline::create(own.device, task.deviceBytes), task.deviceBytes};
    }
    const TraceScope scope(own.device ? own.device->options().trace.get() : nullptr, "batch",
                           fmt::format("events {}:{}", task.events.first, task.events.end));
    state.pipeline->select(m_request.data, task.events, m_request.study, m_stop.get_token());
    BatchCommit commit = m_work(*state.pipeline, own.work.name);
    state.pipeline->select(m_request.data, {}, m_request.study); // lets go of the events and tables
    succeed(task, std::move(commit), cold ? Timing::Ignore : Timing::Use);
} catch (const DeviceError& error) {
    state = {};
    fail(task, error.what(), error.fault() == DeviceFault::OutOfMemory);
} catch (const std::bad_alloc&) {
    state = {};
    fail(task, "The host ran out of memory.", true);
} catch (...) {
    // It is thrown in its turn, so that the error a user sees does not depend on timing.
    succeed(task, [thrown = std::current_exception()] { std::rethrow_exception(thrown); }, Timing::Ignore);
}

void Dispatcher::end(const Task& task, Timing timing) {
    m_scheduler.advanceTo(m_clock.elapsedMs());
    m_scheduler.finish(task.ticket, timing);
    --m_members[task.member].work.heldBatches;
    m_changed.notify_all();
}

void Dispatcher::succeed(const Task& task, BatchCommit commit, Timing timing) {
    const std::scoped_lock lock(m_mutex);
    end(task, timing);
    DeviceWork& work = m_members[task.member].work;
    work.timeline.push_back(
        {task.startMs, m_clock.elapsedMs(), task.isProbe ? BatchStatus::TimingProbe : BatchStatus::Counted});
    if (task.isProbe)
        return;
    work.events += task.events.size();
    ++work.batches;
    m_finished[task.events.first] = {task.events, std::move(commit)};
}

void Dispatcher::fail(const Task& task, std::string_view why, bool outOfMemory) {
    const std::scoped_lock lock(m_mutex);
    end(task, Timing::Ignore);
    DeviceWork& work = m_members[task.member].work;
    work.timeline.push_back({task.startMs, m_clock.elapsedMs(), BatchStatus::Failed});
    if (!task.isProbe) {
        m_waiting[task.events.first] = task.events;
        m_loadWaiting += loadOf(task.events);
        m_loadAhead -= loadOf(task.events);
    }
    if (!work.retired && !(outOfMemory && lighten(task)))
        retire(task.member, why);
}

bool Dispatcher::lighten(const Task& task) {
    Member& own = m_members[task.member];
    DeviceWorkers& workers = own.workers;
    if (task.events.size() > 1) {
        workers.batch.hits = std::min(workers.batch.hits, countHits(*m_request.data, task.events) / 2);
        addIfNew(m_warnings,
                 fmt::format("A batch did not fit in memory on {}, so it went on with smaller ones.", own.work.name));
    } else if (task.deviceBytes) {
        workers = {.count = 1};
        addIfNew(m_warnings,
                 fmt::format("An event did not fit in its share of memory on {}, so it went on with one at a time, "
                             "and all of run.memory for that one. Raise run.memory to go faster.",
                             own.work.name));
    }
    return task.events.size() > 1 || task.deviceBytes;
}

void Dispatcher::retire(std::size_t member, std::string_view why) {
    Member& own = m_members[member];
    own.work.retired = true;
    own.workers.count = 0;
    m_scheduler.retire(member);
    if (std::ranges::all_of(m_members, [](const Member& each) { return each.work.retired; }))
        m_failure = std::current_exception();
    else
        addIfNew(m_warnings, fmt::format("Device {} failed and was retired, and the others did its work. {}",
                                         own.device->info().number, why));
}

} // namespace seedbed
