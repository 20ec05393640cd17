#include "compute/stages/track_truth/resolutions_stage.h"

#include "compute/base/core/number_text.h"
#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/track_truth/track_curves.h"
#include "compute/stages/track_truth/track_truth_stage.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

bool isSummarised(const ComparedParameter& parameter) {
    return parameter.column == "pt" || parameter.column == "d0" || parameter.column == "z0";
}

/// Each bin of the residuals is a count, whose name is this and its number. So they add up over batches as all do.
std::string binPrefixOf(const ComparedParameter& parameter) {
    return fmt::format("{}_residuals_", parameter.column);
}

Counts countResiduals(Pipeline& batch) {
    if (!hasTruth(batch.data()))
        return {};
    const TrackBin all = overallTrackBin(batch.table(tables::tracks), batch.table(tables::trackParticles));
    Counts counts;
    for (std::size_t i = 0; i < comparedParameters.size(); ++i) {
        const std::span<const std::uint64_t> bins = all.residuals.at(i).bins();
        for (std::size_t bin = 0; isSummarised(comparedParameters.at(i)) && bin < bins.size(); ++bin)
            if (bins[bin] > 0)
                counts[binPrefixOf(comparedParameters.at(i)) + std::to_string(bin)] = bins[bin];
    }
    return counts;
}

Rate widthIn(const Counts& counts, const std::string& prefix) {
    constexpr std::uint64_t perUnit = 10'000'000;
    Distribution residuals;
    for (auto entry = counts.lower_bound(prefix); entry != counts.end() && entry->first.starts_with(prefix); ++entry)
        residuals.addToBin(parseCount(std::string_view(entry->first).substr(prefix.size())).value_or(0), entry->second);
    return residuals.count() == 0
               ? Rate()
               : Rate{static_cast<std::uint64_t>(std::llround(residuals.width() * perUnit)), perUnit};
}

std::string resolutionLine(const Metrics& metrics) {
    std::vector<std::string> widths;
    for (const ComparedParameter& parameter : comparedParameters)
        if (const Measurement* width = metrics.find(parameter.resolutionKey()))
            widths.push_back(parameter.isRelative
                                 ? fmt::format("{} {:.3g}%", parameter.label, 100 * width->value())
                                 : fmt::format("{} {:.3g} {}", parameter.label, width->value(), parameter.unit));
    return labelled("resolution", joined(widths));
}

std::vector<Metric> resolutionMetrics() {
    std::vector<Metric> metrics;
    for (const ComparedParameter& parameter : comparedParameters)
        if (isSummarised(parameter))
            metrics.push_back(
                {.key = parameter.resolutionKey(),
                 .label = parameter.isRelative ? fmt::format("σ({0}) / {0}", parameter.label)
                                               : fmt::format("σ({}), {}", parameter.label, parameter.unit),
                 .help = "Half the range of the central 68.3% of the residuals, over the targets that are found.",
                 .kind = MetricKind::Ratio,
                 .quotient = [prefix =
                                  binPrefixOf(parameter)](const Counts& counts) { return widthIn(counts, prefix); },
                 .better = Better::Lower,
                 .shown = Shown::InComparisons,
                 .needsTruth = true});
    return metrics;
}

const DeclaredStage resolutionsStage{{.id = stages::resolutions,
                                      .reads = {stages::trackTruth},
                                      .job = &jobs::tracks,
                                      .timedAs = "tracks",
                                      .metrics = resolutionMetrics(),
                                      .counts = countResiduals,
                                      .lines = resolutionLine}};

} // namespace
} // namespace seedbed
