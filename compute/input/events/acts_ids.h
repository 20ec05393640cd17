#pragma once

#include "compute/input/events/raw_event.h"
#include "compute/input/geometry/acts_geometry_id.h"
#include "compute/input/tables/table_file.h"

#include <bitset>

namespace seedbed {

/// A measurement's id, or a part of a particle's.
bool isActsIdColumn(std::string_view name);

/// The name that ACTS's CSV files give a column which its ROOT files name otherwise; any other name as it is.
std::string barcodePartName(const std::string& column, const TableHeader& header);
Table withBarcodePartNames(const Table& columns, const TableHeader& header);

/// Gives a `particle_id` to rows that have only its five parts. They are packed as ACTS packed them before 2025 if they
/// fit, and are hashed otherwise.
void joinBarcodeParts(FileRows& rows);

struct ActsIdScheme {
    bool foreign = false; ///< another program filled the column with ids of its own, and then each is a layer
    ActsIdLayout layout = ActsIdLayout::Plain;

    auto operator<=>(const ActsIdScheme&) const = default;
};

/// What some geometry ids show of their layout.
struct ActsIdEvidence {
    std::uint64_t bits = 0;                                                ///< set in any id
    std::bitset<256> lastBytes;                                            ///< the values that occur
    std::uint32_t leastModule = std::numeric_limits<std::uint32_t>::max(); ///< in the plain layout, other than 0
    std::uint32_t isRecent = 0; ///< the file has columns that are younger than the extra byte

    void include(const ActsIdEvidence& other);
    bool operator==(const ActsIdEvidence&) const = default;
};

/// Of the events that have only `geometry_id`.
ActsIdEvidence actsIdEvidenceOf(std::span<const RawEvent> events);
ActsIdScheme actsIdSchemeOf(const ActsIdEvidence& ids, std::optional<ActsIdLayout> knownLayout);

/// Gives `volume_id`, `layer_id` and `module_id` to hits that have only `geometry_id`.
void decodeGeometryIds(Table& hits, ActsIdScheme scheme);

} // namespace seedbed
