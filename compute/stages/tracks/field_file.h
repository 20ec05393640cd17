#pragma once

#include "compute/input/archives/input_file.h"
#include "compute/stages/tracks/solenoid.h"

#include <cstdint>
#include <filesystem>
#include <vector>

namespace seedbed {

/// Evenly spaced places, of which there are at least two.
struct FieldAxis {
    double first = 0;
    double last = 0;
    std::uint32_t count = 0;

    double spacing() const { return (last - first) / (count - 1); }
    double at(std::size_t node) const { return first + spacing() * static_cast<double>(node); }
};

/// A field on an r–z grid that starts at r = 0.
struct FieldSamples {
    FieldAxis r;
    FieldAxis z;
    std::vector<CylindricalField> values; ///< r changes fastest
};

struct FieldFile {
    FieldSamples samples;
    InputFile source;
};

/// Reads a CSV file with the columns r, z, br and bz, whose rows may come in any order. Throws InputError.
FieldFile readFieldFile(const std::filesystem::path& path);

} // namespace seedbed
