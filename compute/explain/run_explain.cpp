#include "compute/explain/run_explain.h"

#include "compute/core/error.h"
#include "compute/core/stopwatch.h"
#include "compute/core/text.h"
#include "compute/truth/match.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

EventRange eventsInFocus(const Dataset& data, EventRange events, const ExplainFocus& focus) {
    if (!focus.event && focus.particle && events.size() != 1)
        throw InputError(fmt::format("Each of the {} has its own particle ids", counted(events.size(), "event")),
                         "Say which one with --event");
    if (!focus.event)
        return events;
    for (std::size_t position = events.first; position < events.end; ++position)
        if (data.events[position].number == focus.event)
            return {position, position + 1};
    throw InputError(fmt::format("There is no event {} among those read", *focus.event),
                     fmt::format("Give an event's number, from {} to {}", data.events[events.first].number,
                                 data.events[events.end - 1].number));
}

} // namespace

Result runExplain(RunRequest request, const ExplainFocus& focus, const Device* device, const Progress& progress) {
    const Dataset& data = *request.data;
    if (!hasTruth(data))
        throw InputError("The input does not say which particles made its hits, so no loss can be explained",
                         "Put its truth files beside it, or set input.columns.particle");
    request.job = Job::Booklet;
    request.events = eventsInFocus(data, request.events, focus);
    Explanation explanation;
    std::vector<Loss> losses;
    double explainMs = 0;
    request.afterBatch = [&](Pipeline& pipeline, EventRange events) {
        const Stopwatch watch;
        const SearchedBatch batch(pipeline, data, events, request.study, progress.stop);
        for (const Loss& loss : explainLosses(batch)) // without their hits, which would add up over a long run
            losses.push_back({loss.particle, loss.reason, loss.setting, loss.limit, loss.value});
        if (focus.particle)
            explanation.story = explainParticle(batch, {data.events[events.first].number, *focus.particle});
        explainMs += watch.elapsedMs();
    };
    Result result = run(request, device, progress);
    if (const auto particles = result.tables.find(TableId::Particles); particles != result.tables.end())
        particles->second = withReasons(std::move(particles->second), losses);
    result.summary.timingsMs.explain = explainMs;
    explanation.reasons = countReasons(losses);
    result.summary.explanation = std::make_shared<const Explanation>(std::move(explanation));
    return result;
}

} // namespace seedbed
