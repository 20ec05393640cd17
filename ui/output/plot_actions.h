#pragma once

class QMenu;

namespace seedbed::ui {

class Plot;

/// Gives the plot its context menu, and Ctrl+C.
void addPlotActions(Plot& plot);
/// Adds what that menu holds to another.
void fillPlotMenu(QMenu& menu, Plot& plot);

/// Asks for a file, and saves the plot in it as a picture.
void exportPicture(Plot& plot);

} // namespace seedbed::ui
