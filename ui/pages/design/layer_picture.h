// What the r–z drawing of the layers shows. Its points are (z, r).
#pragma once

#include "ui/kit/views/plot_content.h"
#include "ui/pages/design/layer_list.h"

namespace seedbed::ui {

/// One of the designs that are on show together.
struct NamedDesign {
    QString name;
    Ink ink = Ink::Primary;
    Description description;

    bool operator==(const NamedDesign&) const = default;
};

/// From its `from` to its `to`.
QLineF segmentOf(const ExampleLayer& layer);

/// The ranges of z and r that hold the layers, with room to drag them outwards.
std::pair<Interval, Interval> frameAround(std::span<const ExampleLayer> layers);

/// Those of the scenarios' layers that the list lacks show where things were.
PlotContent layerPicture(const LayerList& list, std::span<const NamedDesign> scenarios);

} // namespace seedbed::ui
