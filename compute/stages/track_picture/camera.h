#pragma once

#include "compute/stages/grid/picture.h"
#include "kernels/stages/track_picture/track_curve.h"

namespace seedbed {

using shared::Point3;

/// How places in space come onto a picture: as z and r, or as seen from far away.
struct Camera {
    /// From +z, with y upward, the view is first turned about y by `yaw`, and then raised by `pitch`.
    static Camera turned(float yaw, float pitch, const Viewport& port);
    static Camera of(Projection projection, const Viewport& port);

    /// Where a place comes to, in the viewport's mm. Not for r–z.
    std::array<float, 2> seen(Point3 place) const;
    shared::TrackRaster raster(shared::Beam beam) const;

    bool operator==(const Camera&) const = default;

    Viewport viewport;
    bool isRZ = false;
    std::array<float, 3> across{1, 0, 0};
    std::array<float, 3> up{0, 1, 0};
};

} // namespace seedbed
