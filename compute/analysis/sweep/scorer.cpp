#include "compute/analysis/sweep/scorer.h"

#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/run_settings.h"
#include "compute/engine/run/run.h"
#include "compute/engine/run/validate.h"
#include "compute/input/loading/load.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// Events that need several batches are uploaded once for so many studies. More would hold back the first results.
constexpr std::size_t studiesPerUpload = 16;
/// On an H200, an event of 45,000 seeds takes about 1 ms on the device, and 4.5 ms to match on the host.
constexpr std::size_t mostLanes = 4;
/// Lanes are added only while the device could hold this many times what the first one needed.
constexpr std::uint64_t roomForLanes = 4 * mostLanes;

std::string wordProblems(std::span<const Problem> problems, Severity severity) {
    std::vector<std::string> texts;
    for (const Problem& problem : problems)
        if (problem.severity == severity)
            texts.push_back(toText(problem));
    return joined(texts, " ");
}

} // namespace

std::size_t countEvents(std::span<const EventRange> runs) {
    std::size_t count = 0;
    for (const EventRange run : runs)
        count += run.size();
    return count;
}

Scorer::Scorer(const SweepRequest& request, const Device* device, Progress progress)
    : m_request(request),
      m_progress(std::move(progress)),
      m_info(device ? std::optional(device->info()) : std::nullopt),
      m_device(device ? std::optional(*device) : std::nullopt),
      m_openedFor(request.study),
      m_data(request.data),
      m_loadedFor(request.study) {}

void Scorer::score(std::span<const Study> studies, std::span<const EventRange> events, const Receiver& receive) {
    m_countWork = [this, total = studies.size() - 1, each = countEvents(events),
                   work = std::size_t{0}](std::size_t more) mutable {
        work += more;
        m_progress.report(std::max<std::size_t>(work / each, 1) - 1, total);
    };
    m_countWork(0);
    for (std::size_t first = 0, end = 0; first < studies.size(); first = end) {
        while (end < std::min(studies.size(), first + studiesPerUpload) &&
               firstChangedStage(studies[first], studies[end]).value_or(Stage::Fold) > Stage::Input)
            ++end;
        scoreGroup(studies.subspan(first, end - first), events,
                   [&](std::size_t i, Trial trial) { receive(first + i, std::move(trial)); });
    }
}

void Scorer::scoreGroup(std::span<const Study> studies, std::span<const EventRange> events, const Receiver& receive) {
    std::vector<Trial> trials = validateGroup(studies, events.back().end);
    for (EventRange left : events) {
        while (left.size() > 0) {
            EventRange batch = left;
            for (std::size_t i = 0; i < studies.size(); ++i)
                if (trials[i].problem.empty())
                    batch = firstBatch(studies[i], *m_data, batch, m_info);
            shareOut(studies.size(), batch, [&](Lane& lane, std::size_t i) {
                if (trials[i].problem.empty())
                    addBatch(lane, trials[i], studies[i], batch);
                const std::scoped_lock turn(m_reportTurn);
                if (batch.end == events.back().end)
                    receive(i, trials[i]);
                m_countWork(batch.size());
            });
            left.first = batch.end;
        }
    }
}

std::vector<Trial> Scorer::validateGroup(std::span<const Study> studies, std::size_t eventsNeeded) {
    try {
        prepareFor(studies.front());
        if (m_data->events.size() < eventsNeeded)
            throw InputError(fmt::format("This input has {}, and the sweep uses {}",
                                         counted(m_data->events.size(), "event"), withCommas(eventsNeeded)),
                             "Sweep fewer events");
    } catch (const Error& error) {
        return std::vector(studies.size(), Trial{.problem = error.what()});
    }
    std::vector<Trial> trials(studies.size());
    parallelFor(studies.size(), [&](std::size_t i) {
        const std::vector<Problem> problems = validate(studies[i], Job::Booklet, m_data.get(), m_info);
        trials[i] = {.problem = wordProblems(problems, Severity::Blocking),
                     .caution = wordProblems(problems, Severity::Caution)};
    });
    return trials;
}

void Scorer::prepareFor(const Study& study) {
    requireValid(findRangeProblems(study, Stage::Input));
    if (m_device && differIn(Stage::Run, m_openedFor, study)) {
        DeviceOptions options = deviceOptions(study);
        options.cache = m_device->options().cache;
        options.trace = m_device->options().trace;
        m_device = Device(m_device->info(), options);
        m_lanes.clear();
        m_openedFor = study;
    }
    if (differIn(Stage::Input, m_loadedFor, study)) {
        requireValid(findInputProblems(study));
        m_data =
            differIn(Stage::Input, m_request.study, study) ? loadDataset(study, {m_progress.stop}) : m_request.data;
        m_loadedFor = study;
    }
}

void Scorer::shareOut(std::size_t count, EventRange batch, const std::function<void(Lane&, std::size_t)>& work) {
    // A larger batch keeps the cores busy by itself, since its events are matched side by side.
    const bool widen = m_device && m_device->info().kind != DeviceKind::Cpu && batch.size() < mostLanes &&
                       !m_lanes.empty() && m_lanes.front().warm &&
                       (m_lanes.size() > 1 || m_device->peakBytes() <= m_device->memoryBudget() / roomForLanes);
    const std::size_t lanes = widen ? std::min(mostLanes, coreCount()) : 1;
    m_lanes.resize(std::min(lanes, m_lanes.size()));
    while (m_lanes.size() < lanes)
        m_lanes.push_back({Pipeline::create(device())});
    parallelFor(lanes, [&](std::size_t lane) {
        for (std::size_t i = lane * count / lanes; i < (lane + 1) * count / lanes; ++i)
            work(m_lanes[lane], i);
    });
}

void Scorer::addBatch(Lane& lane, Trial& trial, const Study& study, EventRange batch) try {
    std::unique_lock turn(m_deviceTurn);
    if (!lane.warm) { // a first run also pays for buffers and for the driver's own preparations
        lane.pipeline->select(m_data, {batch.first, batch.first + 1}, study, m_progress.stop);
        lane.pipeline->table(TableId::Rows);
        lane.pipeline->select(m_data, {}, study);
        lane.warm = true;
    }
    lane.pipeline->select(m_data, batch, study, m_progress.stop);
    lane.pipeline->table(TableId::Rows);
    turn.unlock();
    trial.score = trial.score.value_or(Score()) += scoreOf(*lane.pipeline, study);
    if (m_request.verify && trial.difference.empty()) {
        lane.reference->select(m_data, batch, study, m_progress.stop);
        trial.difference = findDifference(*lane.pipeline, *lane.reference, Job::Booklet).value_or("");
    }
} catch (const Error& error) {
    trial = {.problem = error.what()};
}

} // namespace seedbed
