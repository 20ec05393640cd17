#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/archives/input_file.h"
#include "kernels/stages/tracks/magnetic_field.h"

namespace seedbed {

/// The cylinder around the beam that holds every hit.
struct DetectorExtent {
    double r = 0;
    double zFrom = 0;
    double zTo = 0;
};

struct FieldMap {
    shared::FieldGrid grid{};
    std::vector<shared::FieldValue> nodes; ///< none for a uniform field
    std::vector<InputFile> files;          ///< that were read for it

    shared::FieldView view() const { return {grid, nodes.data()}; }
};

/// The field that `booklet.field` and `field.*` describe. Throws InputError for a map that cannot be read, and
/// SettingError for one that is not given or does not cover the detector.
FieldMap planField(const Study& study, DetectorExtent extent);

/// Bz at the origin, in the file's own unit. Nothing unless the study uses a map, or leaves its shape open, and that
/// map can be read. It reads the file again only when that has changed.
std::optional<double> centralValueOfMap(const Study& study);
/// The same, if it can be in tesla.
std::optional<double> teslaOfMap(const Study& study);

} // namespace seedbed
