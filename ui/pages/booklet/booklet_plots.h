// What the Booklet page's figures, plots, table and notes say, worked out from its scene.
#pragma once

#include "compute/input/tables/uhi.h"
#include "ui/pages/booklet/booklet_scene.h"
#include "ui/pages/common/metric_headlines.h"

namespace seedbed::ui {

/// The four rates, if there is truth, then the funnel.
std::vector<Headline> bookletHeadlines(const BookletScene& scene, const Study& study);

/// Each row's seeds, stacked by kind.
PlotContent rowsPlot(const BookletScene& scene);
/// The same counts, with the kind as a second axis.
Histogram seedsByRow(const BookletScene& scene);

/// A bar for each of the scene's pages. What is left for dynamic scheduling is as wide as the blocks it would fill.
PlotContent blocksPlot(const BookletScene& scene, std::size_t openPage);

/// A page's rows of the `seeds` table, with the columns that apply, the most telling first.
Table listing(const BookletScene& scene, const SeedPage& page);

QString describeTargets(const BookletScene& scene);
/// A sentence, after a space, on how the rates treat the unknown seeds; empty if there are none.
QString describeUnknown(const Metrics& metrics);
QStringList cautionsAbout(const BookletScene& scene);
/// "412 of 45,123 seeds, at random".
QString describeDrawn(const BookletScene& scene, Projection projection);
/// "Seed 12, true: particle 34 · pT 1.97 GeV · η −0.52 …".
QString describeSeed(const BookletScene& scene, std::uint32_t seed);
/// "Block 3: seeds 768 to 1,023".
QString describePage(const SeedPage& page);
/// "100.0% full; 37,062 scheduled dynamically".
QString describeSchedule(const BookletScene& scene);

} // namespace seedbed::ui
