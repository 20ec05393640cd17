#include "compute/analysis/explain/run_explain.h"

#include "compute/analysis/explain/explain_stage.h"
#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/base/device/device.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/truth/truth_index.h"
#include "compute/stages/truth/truth_stage.h"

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

Result runExplain(RunRequest request, const ExplainFocus& focus, std::span<const Device> devices,
                  const Progress& progress) {
    const Dataset& data = *request.data;
    if (!hasTruth(data))
        throw InputError("The input does not say which particles made its hits, so no loss can be explained",
                         "Put its truth files beside it, or set input.columns.particle");
    std::ranges::replace(request.tables, tables::particles, tables::explainedParticles);
    request.events = eventsInFocus(data, request.events, focus);
    Explanation explanation;
    std::map<std::string_view, std::uint64_t> counts;
    request.afterBatch = [&, callers = request.afterBatch](Pipeline& pipeline) -> BatchCommit {
        std::optional<ParticleStory> story;
        if (focus.particle)
            story =
                explainParticle(SearchedBatch(pipeline), {data.events[request.events.first].number, *focus.particle});
        return [&, story, reasons = countReasons(lossesOf(pipeline)),
                callersCommit = callers ? callers(pipeline) : nullptr] {
            for (const auto& [reason, count] : reasons)
                counts[reason] += count;
            explanation.story = story;
            if (callersCommit)
                callersCommit();
        };
    };
    Result result = run(request, devices, progress);
    explanation.reasons = rankReasons(counts);
    result.summary.supplement = std::make_shared<const Explanation>(std::move(explanation));
    return result;
}

Result runExplain(RunRequest request, const ExplainFocus& focus, const Device* device, const Progress& progress) {
    return runExplain(std::move(request), focus, std::span(device, device ? 1 : 0), progress);
}

} // namespace seedbed
