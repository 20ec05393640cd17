#include "compute/formats/acts_ids.h"

#include "compute/io/ids.h"

#include <fmt/core.h>

#include <array>

namespace seedbed {
namespace {

bool hasOnlyGeometryIds(const Table& hits) {
    return hits.find("geometry_id") && !hits.find("layer_id") && !hits.find("volume_id");
}

} // namespace

bool isActsIdColumn(std::string_view name) {
    constexpr std::array<std::string_view, 8> names{"measurement_id",  "measurement_id_1",   "measurement_id_2",
                                                    "particle_id_pv",  "particle_id_sv",     "particle_id_part",
                                                    "particle_id_gen", "particle_id_subpart"};
    return std::ranges::find(names, name) != names.end();
}

std::optional<Column> particleIdsOf(const FileRows& rows) {
    if (const Column* packed = rows.table.find("particle_id"))
        return *packed;
    if (!rows.table.find("particle_id_pv"))
        return std::nullopt;
    using Part = std::pair<const char*, int>;
    std::vector<std::uint64_t> ids(rows.table.rowCount());
    for (const auto& [name, bits] :
         {Part{"particle_id_pv", 12}, Part{"particle_id_sv", 12}, Part{"particle_id_part", 16},
          Part{"particle_id_gen", 8}, Part{"particle_id_subpart", 16}}) {
        if (!rows.table.find(name))
            throw InputError({rows.file}, fmt::format("there is no column {}", name),
                             "A split particle id needs all five parts");
        const Column part = requireIds(rows.table[name], name, rows);
        for (std::size_t row = 0; row < ids.size(); ++row) {
            if (part.whole(row) >> bits != 0)
                throw InputError(rows.placeOf(row),
                                 fmt::format("{} does not fit its {} bits of a packed id", name, bits),
                                 "Add a particle_id column with a number for each particle");
            ids[row] = ids[row] << bits | part.whole(row);
        }
    }
    return Column::narrowest(std::move(ids));
}

std::uint64_t geometryIdBitsOf(std::span<const RawEvent> events) {
    std::uint64_t bits = 0;
    for (const RawEvent& event : events)
        if (hasOnlyGeometryIds(event.hits))
            event.hits["geometry_id"].visit([&](const auto& ids) {
                for (const std::uint64_t id : ids)
                    bits |= id;
            });
    return bits;
}

ActsIdScheme actsIdSchemeOf(std::uint64_t bitsInUse, std::optional<ActsIdLayout> knownLayout) {
    if (ActsGeometryId{bitsInUse}.volume() == 0)
        return {.foreign = true};
    return {.layout =
                knownLayout.value_or((bitsInUse & 0xff) == 0 ? ActsIdLayout::WithExtraByte : ActsIdLayout::Plain)};
}

void decodeGeometryIds(Table& hits, ActsIdScheme scheme) {
    if (!hasOnlyGeometryIds(hits))
        return;
    const Column ids = hits["geometry_id"];
    std::vector<std::uint32_t> volumes(ids.size()), layers(ids.size()), modules(ids.size());
    for (std::size_t row = 0; row < ids.size(); ++row) {
        const ActsGeometryId id{ids.whole(row)};
        volumes[row] = id.volume();
        layers[row] = id.layer();
        modules[row] = id.module(scheme.layout);
    }
    hits.set("volume_id", std::move(volumes));
    hits.set("layer_id", scheme.foreign ? ids : Column(std::move(layers)));
    if (!scheme.foreign && !hits.find("module_id"))
        hits.set("module_id", std::move(modules));
}

} // namespace seedbed
