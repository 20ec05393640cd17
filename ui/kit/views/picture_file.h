#pragma once

#include "compute/engine/results/destination.h"
#include "ui/kit/views/plot_content.h"

namespace seedbed::ui {

constexpr int pictureDpi = 96;

/// A plot on a ground of its own.
struct PlotPicture {
    TitledPlot plot;
    QSize size; ///< in a screen's pixels, at 96 an inch
    Inks inks;
    double magnification = 1; ///< of the type, the lines and the markers
    double density = 2;       ///< of an image: its pixels for each of `size`
};

QImage renderPicture(const PlotPicture& picture);

/// As PNG, SVG or PDF, by the suffix. The file appears whole or not at all. Throws Error.
void savePicture(const PlotPicture& picture, const Destination& destination);

} // namespace seedbed::ui
