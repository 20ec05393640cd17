#pragma once

#include "ui/pages/fold/fold_scene.h"

namespace seedbed::ui {

/// How the user wants a fold drawn.
struct FoldStyle {
    std::string value; ///< the column to draw; if there is none such, the first
    bool logX = false;
    bool logY = false;
    bool logColour = false;
    Viewport viewport;
    bool isZoomed = false;
    bool asMap = false;      ///< even if a key could split it into curves
    bool normalised = false; ///< each histogram adds up to 1
};

/// Where a group is drawn on one of several curves.
struct CurveMark {
    std::size_t group = 0;
    Interval x;
    double y = 0;
};

struct FoldDrawing {
    PlotContent content;
    std::size_t value = 0; ///< among FoldScene::plottables()
    QString title;
    QString note;
    bool followsViewport = false; ///< a zoom would show more of it
    bool isMap = false;
    bool canNormalise = false;
    std::vector<CurveMark> marks;
};

/// A histogram or a profile for one key, curves or a map for two, and otherwise nothing.
FoldDrawing drawFold(const FoldScene& scene, FoldStyle style, std::optional<std::size_t> pickedGroup);

} // namespace seedbed::ui
