#include "compute/stages/track_picture/camera.h"

#include <cmath>

namespace seedbed {
namespace {

Point3 asPoint3(const std::array<float, 3>& direction) {
    return {direction[0], direction[1], direction[2]};
}

} // namespace

Camera Camera::turned(float yaw, float pitch, const Viewport& port) {
    return {.viewport = port,
            .across = {std::cos(yaw), 0, -std::sin(yaw)},
            .up = {-std::sin(pitch) * std::sin(yaw), std::cos(pitch), -std::sin(pitch) * std::cos(yaw)}};
}

Camera Camera::of(Projection projection, const Viewport& port) {
    return {.viewport = port, .isRZ = projection == Projection::RZ};
}

std::array<float, 2> Camera::seen(Point3 place) const {
    return {shared::reachAlong(asPoint3(across), place), shared::reachAlong(asPoint3(up), place)};
}

shared::TrackRaster Camera::raster(shared::Beam beam) const {
    return {.across = asPoint3(across),
            .up = asPoint3(up),
            .beam = beam,
            .left = viewport.left,
            .top = viewport.top,
            .pixelsAcross = viewport.width / (viewport.right - viewport.left),
            .pixelsDown = viewport.height / (viewport.top - viewport.bottom),
            .width = static_cast<int>(viewport.width),
            .height = static_cast<int>(viewport.height),
            .isRZ = isRZ};
}

} // namespace seedbed
