#pragma once

#include "compute/base/core/progress.h"
#include "compute/input/dataset/dataset.h"
#include "compute/input/geometry/geometry.h"

namespace seedbed {

/// The geometry's layer for each of the layout's, or NO_MODULE_LAYER.
std::vector<std::uint32_t> matchLayers(const Geometry& geometry, const Layout& layout);

/// Whether hits with these columns name their modules.
bool namesModules(const Geometry& geometry, const Schema& hits);

struct ModuleCounts {
    std::vector<std::uint64_t> hits; ///< for each module
    /// Hits over 1 mm from their module's plane or outline, or that name a module which the geometry lacks.
    std::uint64_t offModule = 0;

    /// Either side may still be without modules.
    ModuleCounts& operator+=(const ModuleCounts& more);
};

/// `layers` holds the geometry's layer for each of the event's.
ModuleCounts countModuleHits(const Event& event, const Geometry& geometry, std::span<const std::uint32_t> layers);

/// Counts the hits as they were read. The dataset has a geometry, and holds these counts for all of its events.
ModuleCounts countModuleHits(const Dataset& data, EventRange events, const std::stop_token& stop = {});

/// Whether so many hits are off their modules that the geometry must be another detector's.
bool geometryMisfits(const Dataset& data);

/// Where each module lies, and how far its centre is from where the geometry has it.
struct Placements {
    std::vector<Transform> transforms;
    std::vector<Vector3> shifts;
};

/// It has no rows without a geometry.
Table modulesTable(const Dataset& data, const Placements& placed, std::span<const std::uint64_t> hits);
Schema modulesSchema();

/// The ids, `cx` … `cz` and `rot_xu` … `rot_zw`, as in a detectors.csv.
Table placementsTable(const Geometry& geometry, std::span<const Transform> transforms);

} // namespace seedbed
