#include "compute/stages/misalign/rigid_move.h"

#include "compute/base/core/repeatable.h"

#include <tuple>

namespace seedbed {

RigidMove RigidMove::turnAndShift(const Triple& angles, const Triple& shift, const Triple& pivot) {
    RigidMove move;
    for (int axis = 0; axis < 3; ++axis) {
        if (angles[axis] == 0)
            continue;
        const auto [sin, cos] = repeatable::sinCos(angles[axis]);
        Triple &first = move.matrix[(axis + 1) % 3], &second = move.matrix[(axis + 2) % 3];
        for (int i = 0; i < 3; ++i)
            std::tie(first[i], second[i]) =
                std::pair(cos * first[i] - sin * second[i], sin * first[i] + cos * second[i]);
    }
    const Triple turnedPivot = move.turned(pivot);
    for (int i = 0; i < 3; ++i)
        move.offset[i] = (pivot[i] - turnedPivot[i]) + shift[i];
    return move;
}

RigidMove RigidMove::inFrameOf(const RigidMove& placement, const Triple& angles, const Triple& shift) {
    if (angles == Triple{})
        return {.offset = placement.turned(shift)};
    return placement.inverse().then(turnAndShift(angles, shift)).then(placement);
}

RigidMove RigidMove::of(const Transform& transform) {
    RigidMove move{.offset = {transform.centre.x, transform.centre.y, transform.centre.z}};
    for (int i = 0; i < 9; ++i)
        move.matrix[i / 3][i % 3] = transform.rotation[i];
    return move;
}

RigidMove RigidMove::between(const Transform& from, const Transform& to) {
    const RigidMove start = of(from), end = of(to);
    if (start.matrix != end.matrix)
        return start.inverse().then(end);
    return {
        .offset = {end.offset[0] - start.offset[0], end.offset[1] - start.offset[1], end.offset[2] - start.offset[2]}};
}

RigidMove RigidMove::then(const RigidMove& next) const {
    RigidMove both{.offset = next.turned(offset)};
    for (int i = 0; i < 3; ++i) {
        both.offset[i] += next.offset[i];
        for (int j = 0; j < 3; ++j)
            both.matrix[i][j] =
                next.matrix[i][0] * matrix[0][j] + next.matrix[i][1] * matrix[1][j] + next.matrix[i][2] * matrix[2][j];
    }
    return both;
}

// A file's matrix is orthonormal to a few digits only, so its transpose would move far hits by micrometres.
RigidMove RigidMove::inverse() const {
    const auto cofactor = [&](int i, int j) {
        return matrix[(i + 1) % 3][(j + 1) % 3] * matrix[(i + 2) % 3][(j + 2) % 3] -
               matrix[(i + 1) % 3][(j + 2) % 3] * matrix[(i + 2) % 3][(j + 1) % 3];
    };
    const double scale =
        1 / (matrix[0][0] * cofactor(0, 0) + matrix[0][1] * cofactor(0, 1) + matrix[0][2] * cofactor(0, 2));
    RigidMove back;
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j)
            back.matrix[i][j] = cofactor(j, i) * scale;
    back.offset = back.turned({-offset[0], -offset[1], -offset[2]});
    return back;
}

Triple RigidMove::turned(const Triple& direction) const {
    Triple result{};
    for (int i = 0; i < 3; ++i)
        result[i] = matrix[i][0] * direction[0] + matrix[i][1] * direction[1] + matrix[i][2] * direction[2];
    return result;
}

Transform RigidMove::rounded() const {
    Transform transform{
        .centre = {static_cast<float>(offset[0]), static_cast<float>(offset[1]), static_cast<float>(offset[2])}};
    for (int i = 0; i < 9; ++i)
        transform.rotation[i] = matrix[i / 3][i % 3];
    return transform;
}

Transform RigidMove::motion() const {
    RigidMove change = *this;
    for (int i = 0; i < 3; ++i)
        change.matrix[i][i] -= 1;
    return change.rounded();
}

} // namespace seedbed
