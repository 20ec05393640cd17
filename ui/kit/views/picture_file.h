#pragma once

#include "compute/engine/results/destination.h"
#include "ui/kit/views/plot_content.h"

namespace seedbed::ui {

/// A plot on a ground of its own.
struct PlotPicture {
    TitledPlot plot;
    QSize size; ///< in a screen's pixels, at 96 an inch
    Inks inks;
};

/// At twice the size, so that it stays sharp in a talk.
QImage renderPicture(const PlotPicture& picture);

/// As PNG, SVG or PDF, by the suffix. The file appears whole or not at all. Throws Error.
void savePicture(const PlotPicture& picture, const Destination& destination);

} // namespace seedbed::ui
