// A plot as a user has styled it for a slide or a paper.
#pragma once

#include "ui/kit/views/picture_file.h"

#include <map>

namespace seedbed::ui {

struct FigureSize {
    double widthMm = 0;
    double heightMm = 0;
    double typePoints = 0; ///< on the axes

    bool operator==(const FigureSize&) const = default;
};

struct NamedFigureSize {
    const char* name;
    FigureSize size;
};

inline constexpr std::array figureSizes{
    NamedFigureSize{"Slide, 16:9", {338, 190, 16}}, NamedFigureSize{"Half a slide", {165, 150, 14}},
    NamedFigureSize{"Paper, one column", {86, 80, 8}}, NamedFigureSize{"Paper, full width", {178, 110, 9}}};

/// As typed. An empty end stays as the plot has it.
struct TypedRange {
    QString low;
    QString high;
};

struct AxisStyle {
    std::optional<QString> title;
    TypedRange range;
    std::optional<bool> logarithmic;
};

struct SeriesLook {
    QString name;
    bool isShown = true;
};

/// What a user has changed. All else follows the plot, so a style still serves after the plot's data has changed.
struct FigureStyle {
    FigureSize size = figureSizes.front().size;
    std::optional<QString> title;
    std::optional<QString> note;
    std::optional<QString> footer;
    AxisStyle x;
    AxisStyle y;
    std::optional<bool> withRatios;
    TypedRange ratioRange;
    QString bins;                        ///< how many to merge, or a list of edges
    std::map<QString, SeriesLook> looks; ///< by the series' own names
};

/// In the light palette. Throws InputError for a range or for bins that make no sense.
PlotPicture figureOf(TitledPlot plot, const FigureStyle& style);

} // namespace seedbed::ui
