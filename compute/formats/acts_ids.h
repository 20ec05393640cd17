#pragma once

#include "compute/detector/acts_geometry_id.h"
#include "compute/formats/raw_event.h"
#include "compute/io/table_file.h"

namespace seedbed {

/// A measurement's id, or a part of a particle's.
bool isActsIdColumn(std::string_view name);

/// `particle_id`, or its five parts packed as ACTS packed them before 2025; nothing if the rows have neither.
std::optional<Column> particleIdsOf(const FileRows& rows);

struct ActsIdScheme {
    bool foreign = false; ///< another program filled the column with ids of its own, and then each is a layer
    ActsIdLayout layout = ActsIdLayout::Plain;

    auto operator<=>(const ActsIdScheme&) const = default;
};

/// Each bit that is set in any id of the events that have only `geometry_id`.
std::uint64_t geometryIdBitsOf(std::span<const RawEvent> events);
ActsIdScheme actsIdSchemeOf(std::uint64_t bitsInUse, std::optional<ActsIdLayout> knownLayout);

/// Gives `volume_id`, `layer_id` and `module_id` to hits that have only `geometry_id`.
void decodeGeometryIds(Table& hits, ActsIdScheme scheme);

} // namespace seedbed
