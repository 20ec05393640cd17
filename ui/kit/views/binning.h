// Points from the counts behind them, and wider bins from narrow ones.
#pragma once

#include "ui/kit/views/plot_content.h"

#include <span>

namespace seedbed::ui {

/// Fewer give no width worth showing, and leave a gap.
constexpr std::uint64_t leastValuesInSpread = 5;

/// In per cent, with its Clopper–Pearson interval. Its whole must not be 0.
Datum datumOf(Interval bin, Rate rate);
/// The errors of a median and of a width are both about the width over the root of the count.
Datum datumOf(Interval bin, BinSpread spread);

/// The points that should set an axis, since one sparse bin would flatten all the others: those with 20 entries or
/// more, or all if there are none such. Those beyond `within` are out of sight, and do not count.
std::vector<const Datum*> telling(std::span<const Series> series, std::optional<Interval> within = {});

/// Whether every datum has its source.
bool canRebin(const PlotContent& content);
/// Those of all the series, rising.
std::vector<double> binEdges(const PlotContent& content);
/// Every `count`th edge and the two ends. The edges of shaded bands stay, so that no bin lies across a cut.
std::vector<double> mergedEdges(const PlotContent& content, std::size_t count);
/// For each wanted edge, the nearest that the plot has; rising, and each once.
std::vector<double> nearestEdges(const PlotContent& content, std::span<const double> wanted);

/// The edges are some of binEdges(). What lies beyond the first and the last is left out.
PlotContent rebinned(PlotContent content, std::span<const double> edges);

} // namespace seedbed::ui
