// What the import dialog shows, worked out without a window.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/layers/layer_shapes.h"
#include "compute/input/tables/table_file.h"

namespace seedbed {

/// A file's first rows as hits. Those whose position is not finite are left out.
struct ImportPreview {
    std::vector<ZrPoint> points;
    std::vector<std::uint32_t> layers; ///< each point's, counted from 0
    LayerShape extent;
    std::size_t layerCount = 0;
    std::size_t eventCount = 1;
    std::vector<std::string> warnings;
};

/// Throws Error where loading the rows with these settings would.
ImportPreview previewImport(const TableFile& file, const Study& study);

/// The study with guesses added. Choices that do not fit this file were made for another, and go first.
Study firstImportChoices(const Study& study, const TableFile& file, const Table& sample);

} // namespace seedbed
