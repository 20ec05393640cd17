// Two stages, which read another program's seeds and its tracks. Seeding and following take those for their own.
#include "compute/stages/outside/outside_stage.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/grid/grid_stage.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// A count of OutsideFlaws. In its texts {0} is "seeds" or "tracks", and {1} the count with its noun.
struct FlawMetric {
    std::uint64_t OutsideFlaws::* count;
    std::string_view key;
    std::string_view label;
    std::string_view ofSeeds; ///< with the next, the warning
    std::string_view ofTracks = ofSeeds;
};

static_assert(mostHitsOnOutsideTrack == 2000, "a warning names it");

constexpr std::array flawMetrics{
    FlawMetric{&OutsideFlaws::listed, "listed_{0}", "Listed {0}", ""},
    FlawMetric{&OutsideFlaws::eventsLacking, "events_without_{0}", "Events without {0}",
               "input.{0} has nothing for {1}, whose particles all count as lost. If the program was not run on "
               "those, leave them out with --events or input.where."},
    FlawMetric{&OutsideFlaws::withRepeats, "{0}_with_repeats", "Listed {0} with a repeated hit",
               "input.{0} has {1} with the same hit twice. It counts once."},
    FlawMetric{
        &OutsideFlaws::deselected, "deselected_{0}", "Listed {0} with a deselected hit",
        "A sensor or input.where removes hits from {1} of input.seeds. A seed that keeps under three is left out.",
        "A sensor or input.where removes hits from {1} of input.tracks. A track that keeps none is left out."},
    FlawMetric{&OutsideFlaws::tooShort, "short_{0}", "Listed {0} under three hits",
               "input.seeds has {1} of under three hits. Such a seed is left out.",
               "input.tracks has {1} of under three hits. Such a track counts in the TrackML score, but has no fit "
               "and is in no rate."},
    FlawMetric{&OutsideFlaws::tooLong, "long_{0}", "Listed {0} with too many hits",
               "input.seeds has {1} of more than three hits. Such a seed keeps the first three of its flight.",
               "input.tracks has {1} of more than 2,000 hits, which no particle leaves. Those hits count as on no "
               "track."}};

std::string aboutKind(std::string_view text, ResultKind kind, std::string_view count = {}) {
    return fmt::format(fmt::runtime(text), kind == ResultKind::Seeds ? "seeds" : "tracks", count);
}

const Setting<std::vector<std::string>>& settingOfKind(ResultKind kind) {
    return kind == ResultKind::Seeds ? settings::inputSeeds : settings::inputTracks;
}

template <ResultKind Kind>
const OutsideResults& resultsOfKind(auto& batch) {
    const auto open = [&] {
        return OutsideResults(outsidePaths(batch.study(), settingOfKind(Kind)), Kind, batch.data());
    };
    return batch.keep(settingOfKind(Kind).stage, open, Lifetime::Dataset);
}

template <ResultKind Kind>
const OutsideLists& listsOfKind(auto& batch) {
    return batch.keep(settingOfKind(Kind).stage, [&] {
        const ResultChecks checks = resultChecksOf(batch.study());
        const auto& hits = gridOf(batch).hits;
        return listOutsideResults(
            {resultsOfKind<Kind>(batch), Kind, checks, batch.data(), batch.events(), batch.stopToken()},
            download(batch.backend(), hits.table), hits.segments);
    });
}

Counts flawCounts(const OutsideFlaws& flaws, ResultKind kind) {
    Counts counts;
    for (const FlawMetric& metric : flawMetrics)
        counts[aboutKind(metric.key, kind)] = flaws.*metric.count;
    return counts;
}

std::vector<std::string> flawWarnings(const Metrics& metrics, ResultKind kind) {
    std::vector<std::string> warnings;
    for (const FlawMetric& metric : flawMetrics) {
        const bool isSeeds = kind == ResultKind::Seeds;
        const std::string_view noun = metric.count == &OutsideFlaws::eventsLacking ? "event"
                                      : isSeeds                                    ? "seed"
                                                                                   : "track";
        if (const std::uint64_t count = metrics[aboutKind(metric.key, kind)].count();
            count > 0 && !metric.ofSeeds.empty())
            warnings.push_back(aboutKind(isSeeds ? metric.ofSeeds : metric.ofTracks, kind, counted(count, noun)));
    }
    if (warnings.empty() && metrics.has("listed_tracks") && kind == ResultKind::Tracks &&
        metrics["listed_tracks"].count() == 0)
        warnings.emplace_back("input.tracks puts no hit of these events on a track.");
    return warnings;
}

RunFacts factsOfResults(const OutsideResults& results, ResultKind kind) {
    const std::vector<InputFile> files = results.files();
    const std::string others = files.size() > 1 ? " and " + counted(files.size() - 1, "more file") : "";
    return {.counts = flawCounts({}, kind),
            .lines = labelled(aboutKind("{0} from", kind), files.front().path + others),
            .warnings = results.warnings(),
            .inputs = files};
}

template <ResultKind Kind>
Stage outsideStage(StageId id, StageId reads) {
    const auto isNamed = [](const Study& study) { return !outsidePaths(study, settingOfKind(Kind)).empty(); };
    Stage stage{.id = id, .reads = {reads}, .timedAs = "read"};
    for (const FlawMetric& metric : flawMetrics)
        stage.metrics.push_back(
            {.key = aboutKind(metric.key, Kind), .label = aboutKind(metric.label, Kind), .shown = Shown::InSummary});
    stage.counts = [=](auto& batch) {
        return isNamed(batch.study()) ? flawCounts(listsOfKind<Kind>(batch).flaws, Kind) : Counts();
    };
    stage.facts = [=](Pipeline& run) {
        const auto describe = [](auto& batch) { return factsOfResults(resultsOfKind<Kind>(batch), Kind); };
        return isNamed(run.study()) ? onBatch(run, describe) : RunFacts();
    };
    stage.lines = [](const Metrics& metrics) { // seeding has no pairs to tell of, and so has no line
        return Kind == ResultKind::Seeds && metrics.has("seeds") ? labelled("seeds", toText(metrics["seeds"])) : "";
    };
    stage.warnings = [](const Metrics& metrics, const Study&) { return flawWarnings(metrics, Kind); };
    return stage;
}

const DeclaredStage outsideSeedsStage{outsideStage<ResultKind::Seeds>(stages::outsideSeeds, stages::grid)};
const DeclaredStage outsideTracksStage{outsideStage<ResultKind::Tracks>(stages::outsideTracks, stages::outsideSeeds)};

} // namespace

ResultChecks resultChecksOf(const Study& study) {
    return {millimetresIn(study[settings::inputUnit]), study[settings::inputCheckResults]};
}

const OutsideLists& outsideListsOf(Pipeline& pipeline, ResultKind kind) {
    return *onBatch(pipeline, [&](auto& batch) {
        return kind == ResultKind::Seeds ? &listsOfKind<ResultKind::Seeds>(batch)
                                         : &listsOfKind<ResultKind::Tracks>(batch);
    });
}

std::vector<std::string> outsideWarnings(Pipeline& pipeline, const Stages& among) {
    std::vector<std::string> warnings;
    for (const Stage* stage : inOrder({stages::outsideSeeds, stages::outsideTracks})) {
        if (!among.contains(stage->id))
            continue;
        std::ranges::move(stage->facts(pipeline).warnings, std::back_inserter(warnings));
        std::ranges::move(stage->warnings({{stage->id}, stage->counts(pipeline)}, pipeline.study()),
                          std::back_inserter(warnings));
    }
    return warnings;
}

} // namespace seedbed
