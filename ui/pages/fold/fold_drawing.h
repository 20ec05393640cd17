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
};

struct FoldDrawing {
    PlotContent content;
    std::size_t value = 0; ///< among FoldScene::plottables()
    QString title;
    QString note;
    bool followsViewport = false; ///< a zoom would show more of it
};

/// A histogram or a profile for one key, a map for two, and otherwise nothing.
FoldDrawing drawFold(const FoldScene& scene, const FoldStyle& style, std::optional<std::size_t> pickedGroup);

} // namespace seedbed::ui
