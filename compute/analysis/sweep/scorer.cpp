#include "compute/analysis/sweep/scorer.h"

#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/run_settings.h"
#include "compute/engine/scheduling/batching.h"
#include "compute/pipeline/validate.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// Events that need several batches are uploaded once for so many studies. More would hold back the first results.
constexpr std::size_t studiesPerUpload = 16;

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
      m_openedFor(request.study) {
    if (device)
        m_session.useDevices({*device});
}

void Scorer::score(std::span<const Study> studies, std::span<const EventRange> events, const Receiver& receive) {
    m_countWork = [this, total = studies.size() - 1, each = countEvents(events),
                   work = std::size_t{0}](std::size_t more) mutable {
        work += more;
        m_progress.report(std::max<std::size_t>(work / each, 1) - 1, total);
    };
    m_countWork(0);
    for (std::size_t first = 0, end = 0; first < studies.size(); first = end) {
        while (end < std::min(studies.size(), first + studiesPerUpload) &&
               !differIn({stages::run, stages::input}, studies[first], studies[end]))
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
                    batch = firstBatch(m_request.of->job, studies[i], *m_data, batch, m_info);
            for (std::size_t i = 0; i < studies.size(); ++i) {
                if (trials[i].problem.empty())
                    addBatch(trials[i], studies[i], batch);
                if (batch.end == events.back().end)
                    receive(i, trials[i]);
                m_countWork(batch.size());
            }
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
    parallelFor(studies.size(), [&](std::size_t i) { trials[i] = validated(studies[i], m_data.get()); });
    return trials;
}

Trial Scorer::validated(const Study& study, const Dataset* data) const {
    const std::vector<Problem> problems = validate(study, m_request.of->job, data, m_info);
    return {.problem = wordProblems(problems, Severity::Blocking),
            .caution = wordProblems(problems, Severity::Caution)};
}

Trial Scorer::scoreOne(const Study& study, std::span<const EventRange> events, Checks checks,
                       const Inspector& inspect) {
    try {
        prepareFor(study);
    } catch (const Error& error) {
        return {.problem = error.what()};
    }
    Trial trial = validated(study, checks == Checks::WithData ? m_data.get() : nullptr);
    for (EventRange left : events) {
        while (left.size() > 0 && trial.problem.empty()) {
            const EventRange batch = firstBatch(m_request.of->job, study, *m_data, left, m_info);
            addBatch(trial, study, batch, inspect);
            left.first = batch.end;
        }
    }
    return trial;
}

void Scorer::prepareFor(const Study& study) {
    requireValid(findRangeProblems(study, {stages::run, stages::input}));
    if (const Device* device = m_session.device(); device && differIn({stages::run}, m_openedFor, study)) {
        DeviceOptions options = deviceOptions(study);
        options.cache = device->options().cache;
        options.trace = device->options().trace;
        m_session.useDevices({Device(device->info(), options)});
        m_openedFor = study;
        m_isWarm = false;
    }
    if (!differIn({stages::input}, m_request.study, study))
        m_session.useData(m_request.data, study);
    m_data = m_session.dataFor(study, m_progress.stop);
}

void Scorer::addBatch(Trial& trial, const Study& study, EventRange batch, const Inspector& inspect) try {
    if (!m_isWarm) { // a first run also pays for buffers and for the driver's own preparations
        m_session.select({batch.first, batch.first + 1}, study, m_progress.stop).metrics(m_request.of->job);
        m_session.select({}, study);
        m_isWarm = true;
    }
    Pipeline& pipeline = m_session.select(batch, study, m_progress.stop);
    (trial.score ? *trial.score : trial.score.emplace(Score{m_request.of})).addBatch(pipeline);
    if (inspect)
        inspect(pipeline);
    if (m_request.verify && trial.difference.empty())
        trial.difference = m_session.verify(m_request.of->job).value_or("");
} catch (const Error& error) {
    trial = {.problem = error.what()};
}

} // namespace seedbed
