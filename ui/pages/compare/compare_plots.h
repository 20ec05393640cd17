// What the plots and figures say of a comparison.
#pragma once

#include "compute/analysis/compare/compare.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot_content.h"

namespace seedbed::ui {

class RatioPlot;

constexpr Ink referenceInk = Ink::Secondary;

enum class ProfileKind { Share, Mean };

/// One side of a profile, as points. Shares are in per cent.
Series referenceSeries(const Profile& profile, ProfileKind kind);
Series currentSeries(const Profile& profile, ProfileKind kind);

/// Current over reference. The bars are the current result's intervals and the bands about 1 are the reference's, which
/// assumes nothing about how far the two are correlated. Nothing if no bin has a ratio.
std::optional<PlotContent> ratioPanel(const Profile& profile);

/// Shows one of a page's efficiency plots, with the reference and the ratio if there is a comparison.
void presentAgainst(const Comparison* comparison, CurveAxis axis, PlotContent efficiency, RatioPlot& plot);

/// Gives each of a page's figures its change, if there is a comparison.
std::vector<Headline> withChanges(std::vector<Headline> headlines, const Comparison* comparison);

/// Outlines the reference's seeds in each row, if there are rows.
void addReferenceRows(PlotContent& content, const Table& rows);

} // namespace seedbed::ui
