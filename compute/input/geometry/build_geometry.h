#pragma once

#include "compute/input/geometry/geometry.h"

#include <functional>

namespace seedbed {

struct ModuleRecord {
    ModuleKey key;
    Transform transform{};
    Mask mask{};
};

/// A surface grid that a file gives for the layer of the modules in it.
struct GridRecord {
    struct Entry {
        std::uint32_t bin;
        std::uint32_t phiBin;
        ModuleKey module;
    };

    Axis axis = Axis::Z;
    std::vector<float> edges; ///< rising; at least two
    std::uint32_t phiBins = 1;
    std::vector<Entry> entries;
};

/// Where a record came from, by its position, such as "detectors.csv:17".
using RecordPlace = std::function<std::string(std::size_t)>;

/// Throws InputError if a transform is no rigid move.
void requireRigid(const Transform& transform, std::size_t record, const RecordPlace& placeOf);

/// Sorts the modules into layers, and gives each layer a surface grid. A given grid gains the modules
/// that reach into its bins from beside. Throws InputError for a repeated key, a bad matrix or an empty outline.
Geometry buildGeometry(std::string source, std::span<const ModuleRecord> modules, const RecordPlace& placeOf,
                       std::span<const GridRecord> grids = {});

} // namespace seedbed
