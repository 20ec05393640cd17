#include "ui/pages/tracks/track_results.h"

#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/compare/comparer.h"
#include "ui/state/run_so_far.h"
#include "ui/state/runner.h"

namespace seedbed::ui {

EventPerformance::EventPerformance(Pipeline& pipeline, PreviewInput of) : input(std::move(of)), performance(pipeline) {
    if (Pipeline* unmoved = nominalOf(pipeline))
        nominal.emplace(*unmoved);
}

std::optional<GoPerformance> GoPerformance::of(const Runner& runner) {
    const std::shared_ptr<const RunSoFar>& soFar = runner.soFar();
    if (!soFar || soFar->job != jobs::tracks || soFar->allEvents < 2)
        return std::nullopt;
    const QString events = (soFar->events == soFar->allEvents ? "all " : "") + toQt(soFar->eventsText());
    return GoPerformance{soFar->origin, events, {soFar->metrics, soFar->trackCurves}};
}

ComparedTracks compareTracks(const EventPerformance& event, const std::optional<GoPerformance>& go,
                             const Comparer& comparer) {
    if (const Lineup* lineup = comparer.fullest(); lineup && lineup->results.size() > 1)
        return ComparedTracks::of(*lineup);
    const auto& [input, performance, nominal] = event;
    ComparedTracks compared{.cuts = truthCuts(input.study, *input.data), .sample = sampleWithTargets(input, {}, true)};
    if (hasOutsideTracks(input.study))
        compared.whoseFit = "by Seedbed's fit";
    if (nominal)
        compared.lines.push_back({"nominal", Ink::Muted, &*nominal});
    compared.lines.push_back({nominal ? toQt(nameOfFlaws(input.study)) : "this event", Ink::Primary, &performance});
    if (go && go->origin.suits(input, jobs::tracks.stages())) {
        compared.lines.push_back({go->events, Ink::Tertiary, &go->performance});
        compared.sample = sampleWithTargets(input, go->events, true);
    }
    compared.current = compared.lines.size() - 1; // pulls need many tracks
    return compared;
}

} // namespace seedbed::ui
