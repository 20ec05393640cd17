#include "ui/pages/tracks/wedge_efficiency.h"

#include "compute/input/true_tracks/true_track.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "ui/kit/basics/plain_text.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace seedbed::ui {

namespace {

/// `particles` has the order of the event's truth.
Table particlesWithin(const Wedge& wedge, const Event& event, const Table& particles) {
    std::vector<std::uint32_t> rows(particles.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    const std::vector<std::vector<std::uint32_t>> hits = hitRowsOf(*event.truth, rows);
    const auto x = event.hits["x"].values<float>(), y = event.hits["y"].values<float>();
    std::erase_if(rows, [&](std::uint32_t row) {
        return !std::ranges::all_of(hits[row], [&](std::uint32_t hit) { return wedge.holds(x[hit], y[hit]); }) ||
               hits[row].empty();
    });
    return particles.gather(rows);
}

} // namespace

WedgeEfficiency::WedgeEfficiency(Pipeline& pipeline, const PreviewInput& input, const Wedge& wedge)
    : cuts(truthCuts(input.study, *input.data)) {
    const Table within =
        particlesWithin(wedge, *input.data->event(input.event), pipeline.table(tables::trackParticles));
    const auto isTarget = within["target"].values<std::uint32_t>(), isFound = within["found"].values<std::uint32_t>();
    for (std::size_t row = 0; row < isTarget.size(); ++row)
        if (isTarget[row])
            found = {found.part + isFound[row], found.whole + 1};
    curves = efficiencyCurves(within, truthCuts(input.study));
}

std::vector<Headline> WedgeEfficiency::inPlaceOf(std::vector<Headline> headlines) const {
    for (Headline& headline : headlines) {
        headline = {.label = headline.label, .value = "…", .metric = headline.metric};
        if (headline.metric != "track_efficiency")
            continue;
        headline.detail = countText(found.part) + " of " + countText(found.whole) + " in the wedge";
        // Where the truth labels only the inner hits, some of these tracks are cut too, which costs about a point.
        if (const std::optional<double> share = found.value())
            headline.value = QString("≈ %1%").arg(qRound(100 * *share));
    }
    return headlines;
}

PlotContent WedgeEfficiency::plot(CurveAxis axis) const {
    const Performance performance{.curves = curves};
    PlotContent content = efficiencyPlot(std::array{NamedPerformance{.performance = &performance}}, cuts, axis);
    if (content.series.empty())
        content.message = "No particle stays within the wedge.";
    content.sample = "partial: the particles within a wedge of the event";
    return content;
}

} // namespace seedbed::ui
