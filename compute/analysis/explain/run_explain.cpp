#include "compute/analysis/explain/run_explain.h"

#include "compute/analysis/explain/explain_stage.h"
#include "compute/analysis/explain/explain_tracks.h"
#include "compute/analysis/explain/own_search.h"
#include "compute/analysis/explain/searched_event.h"
#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/base/device/device.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/track_truth/track_truth_stage.h"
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

Explanation explainSeeds(Pipeline& pipeline, std::optional<ParticleKey> particle) {
    Explanation explanation;
    explanation.reasons = countReasons(lossesOf(pipeline));
    if (particle)
        explanation.story = explainParticle(SearchedBatch(pipeline), *particle);
    return explanation;
}

Explanation explainTracks(Pipeline& pipeline, std::optional<ParticleKey> particle) {
    Explanation explanation;
    explanation.reasons = countReasons(trackLossesOf(pipeline));
    if (!particle)
        return explanation;
    TrackStory& story = explanation.trackStory.emplace(explainTrackOf(TrackedBatch(pipeline), *particle));
    if (!story.loss || story.loss->remedy.empty())
        return explanation;
    const Study remedied = withRemedy(pipeline.study(), story.loss->remedy);
    const Table particles = pipeline.branch("remedy", remedied).table(tables::trackParticles);
    story.isRecovered = particles["found"].integer(rowInItsEvent(particles, *particle)) != 0; // there is one event
    for (const std::string& key : differingKeys(pipeline.study(), remedied))
        explanation.remedy[key] = remedied.value(key);
    return explanation;
}

} // namespace

Result runExplain(RunRequest request, const ExplainFocus& focus, std::span<const Device> devices,
                  const Progress& progress) {
    const Dataset& data = *request.data;
    if (!hasTruth(data))
        throw InputError("The input does not say which particles made its hits, so no loss can be explained",
                         "Put its truth files beside it, or set input.columns.particle");
    requireOwnSearch(request.study, request.job.name == jobs::tracks.name);
    std::ranges::replace(request.tables, tables::particles, tables::explainedParticles);
    std::ranges::replace(request.tables, tables::trackParticles, tables::explainedTrackParticles);
    std::ranges::replace(request.tables, tables::tracks, tables::explainedTracks);
    const auto explainBatch = request.job.name == jobs::tracks.name ? explainTracks : explainSeeds;
    request.events = eventsInFocus(data, request.events, focus);
    Explanation explanation;
    std::map<std::string_view, std::uint64_t> counts;
    request.afterBatch = [&, callers = request.afterBatch](Pipeline& pipeline) -> BatchCommit {
        std::optional<ParticleKey> particle;
        if (focus.particle)
            particle = {data.events[request.events.first].number, *focus.particle};
        return [&, ofBatch = explainBatch(pipeline, particle), callersCommit = callers ? callers(pipeline) : nullptr] {
            for (const auto& [reason, count] : ofBatch.reasons)
                counts[reason] += count;
            explanation = ofBatch;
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
