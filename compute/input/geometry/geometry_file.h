#pragma once

#include "compute/input/geometry/acts_geometry_id.h"
#include "compute/input/geometry/build_geometry.h"
#include "compute/input/tables/csv_reader.h"

namespace seedbed {

struct GeometryFile {
    Geometry geometry;
    std::vector<InputFile> files;
    std::optional<ActsIdLayout> actsLayout; ///< where the file shows that hits' ids have the extra byte
};

/// Reads a detectors.csv of TrackML or ACTS, or detray's JSON with the surface grids that lie beside it.
GeometryFile readGeometryFile(const std::filesystem::path& path);

bool holdsJson(const TextFile& file);
GeometryFile readDetrayGeometry(const TextFile& file);

/// The rows of a CSV file that has one for each module.
struct ModuleRows {
    FileRows rows;
    std::vector<ModuleKey> keys;

    /// Throws InputError unless the file has the ids and the `required` columns. Its `optional` ones are read too.
    ModuleRows(const CsvFile& file, const std::vector<std::string>& required, const std::vector<std::string>& optional);

    /// Of `cx` … `rot_zw`, which must have been read.
    std::vector<Transform> transforms() const;
    RecordPlace places() const;
};

/// `cx`, `cy`, `cz` and `rot_xu` … `rot_zw`.
std::vector<std::string> placementColumns();

/// As TrackML's detectors.csv, which has only rectangles and trapezoids.
Table trackmlGeometryTable(const Geometry& geometry);

} // namespace seedbed
