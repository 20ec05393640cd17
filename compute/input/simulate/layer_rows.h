// Reads, checks and writes the rows of `example.layers`.
#pragma once

#include "compute/input/simulate/description.h"

namespace seedbed {

struct CheckedLayers {
    std::vector<ExampleLayer> layers;
    std::vector<DescriptionFault> faults;
};

/// A cell that cannot be read is a fault, and leaves a 0. There are no layers if there are too many rows.
CheckedLayers readLayerRows(const SettingRows& rows);
/// Those of `example.layers.*`. Where two name one cell, that of fewer rows wins.
void applyLayerValues(const Study& study, CheckedLayers& read);
/// Adds the faults of the values, in rows that have none so far.
void checkLayers(CheckedLayers& read);

SettingRow rowOfLayer(const ExampleLayer& layer);

} // namespace seedbed
