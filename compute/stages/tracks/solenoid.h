#pragma once

namespace seedbed {

struct CylindricalField {
    double radial = 0;
    double axial = 0;
};

/// The field of one thin coil around the z axis, centred on the origin, in units of that of an endless one.
/// It gives the same bits on every machine.
CylindricalField solenoidField(double coilRadius, double halfLength, double r, double z);

} // namespace seedbed
