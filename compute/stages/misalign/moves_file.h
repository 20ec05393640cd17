#pragma once

#include "compute/input/dataset/dataset.h"
#include "compute/stages/misalign/rigid_move.h"

#include <filesystem>

namespace seedbed {

struct MovesFile {
    InputFile source;
    std::vector<RigidMove> moves; ///< for each of the geometry's modules; those that the file omits stay
};

/// Reads moves for single modules, or a second geometry. Throws InputError.
MovesFile readMovesFile(const std::filesystem::path& path, const Geometry& geometry);

} // namespace seedbed
