#pragma once

#include "compute/input/dataset/dataset.h"
#include "compute/input/geometry/geometry.h"

#include <array>
#include <filesystem>

namespace seedbed {

using Triple = std::array<double, 3>;

/// A move in the global frame, in double precision: a point p goes to matrix · p + offset. The default moves nothing,
/// and stays exact when it is combined.
struct RigidMove {
    std::array<Triple, 3> matrix{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Triple offset{};

    /// About the x, then y, then z axis through `pivot`, and then along `shift`.
    static RigidMove turnAndShift(const Triple& angles, const Triple& shift, const Triple& pivot = {});
    /// The same along a module's own axes, about its centre.
    static RigidMove inFrameOf(const RigidMove& placement, const Triple& angles, const Triple& shift);
    /// From a module's frame to the global one.
    static RigidMove of(const Transform& transform);
    /// What takes a module from one place to another.
    static RigidMove between(const Transform& from, const Transform& to);

    RigidMove then(const RigidMove& next) const;
    RigidMove inverse() const;
    Triple turned(const Triple& direction) const;
    Transform rounded() const;
    /// The map from a point to its displacement.
    Transform motion() const;

    bool operator==(const RigidMove&) const = default;
};

struct MovesFile {
    InputFile source;
    std::vector<RigidMove> moves; ///< for each of the geometry's modules; those that the file omits stay
};

/// Reads moves for single modules, or a second geometry. Throws InputError.
MovesFile readMovesFile(const std::filesystem::path& path, const Geometry& geometry);

} // namespace seedbed
