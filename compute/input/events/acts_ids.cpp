#include "compute/input/events/acts_ids.h"

#include "compute/base/core/files.h"
#include "compute/input/tables/ids.h"

#include <fmt/format.h>

#include <array>

namespace seedbed {
namespace {

bool hasOnlyGeometryIds(const Table& hits) {
    return hits.find("geometry_id") && !hits.find("layer_id") && !hits.find("volume_id");
}

struct BarcodePart {
    std::string_view inCsv;
    std::string_view inRoot;
    int bits;
};

constexpr std::array barcodeParts{
    BarcodePart{"particle_id_pv", "vertex_primary", 12}, BarcodePart{"particle_id_sv", "vertex_secondary", 12},
    BarcodePart{"particle_id_part", "particle", 16}, BarcodePart{"particle_id_gen", "generation", 8},
    BarcodePart{"particle_id_subpart", "sub_particle", 16}};

/// An id depends on its own parts alone, so that all files agree.
std::uint64_t idOfBarcode(const std::array<std::uint64_t, barcodeParts.size()>& parts) {
    std::uint64_t id = 0;
    bool fits = true;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        fits = fits && parts[i] >> barcodeParts[i].bits == 0;
        id = id << barcodeParts[i].bits | parts[i];
    }
    if (fits)
        return id;
    constexpr std::uint64_t lastVertex = 0xfffULL << 52; // above 52 bits of the hash
    return lastVertex | std::stoull(checksum(fmt::format("{}", fmt::join(parts, " "))).substr(0, 13), nullptr, 16);
}

/// Modules count from 1, so the extra byte keeps all ids from 256 up, and it takes a few values, usually small ones.
/// Without it, that byte is the end of the module's number and takes any.
bool showsExtraByte(const ActsIdEvidence& ids) {
    const std::uint32_t moduleBits = ActsGeometryId{ids.bits}.module(ActsIdLayout::Plain);
    const bool fewLastBytes = (moduleBits & 0xff) < 16 || (ids.lastBytes[0] && ids.lastBytes.count() <= 8);
    return ids.leastModule > 0xff && (ids.isRecent != 0 || fewLastBytes || moduleBits > 0xffff);
}

} // namespace

bool isActsIdColumn(std::string_view name) {
    return name == "measurement_id" || name == "measurement_id_1" || name == "measurement_id_2" ||
           std::ranges::find(barcodeParts, name, &BarcodePart::inCsv) != barcodeParts.end();
}

std::string barcodePartName(const std::string& column, const TableHeader& header) {
    const auto has = [&](std::string_view name) { return std::ranges::find(header.names, name) != header.names.end(); };
    for (const std::string prefix : {"barcode_", "particles_", ""}) {
        const auto nameOf = [&](const BarcodePart& part) { return prefix + std::string(part.inRoot); };
        const auto part = std::ranges::find(barcodeParts, column, nameOf);
        // Without their prefix the names are common words.
        if (part != barcodeParts.end() && !has(part->inCsv) &&
            (prefix == "barcode_" || (!has("particle_id") && std::ranges::all_of(barcodeParts, has, nameOf))))
            return std::string(part->inCsv);
    }
    return column;
}

Table withBarcodePartNames(const Table& columns, const TableHeader& header) {
    Table table;
    for (const auto& [name, column] : columns.columns())
        table.set(barcodePartName(name, header), column);
    return table;
}

void joinBarcodeParts(FileRows& rows) {
    if (rows.table.find("particle_id") || !rows.table.find("particle_id_pv"))
        return;
    std::vector<Column> columns;
    for (const BarcodePart& part : barcodeParts) {
        if (!rows.table.find(part.inCsv))
            throw InputError({rows.file}, fmt::format("there is no column {}", part.inCsv),
                             "A split particle id needs all five parts");
        columns.push_back(requireIds(rows.table[part.inCsv], part.inCsv, rows));
    }
    std::vector<std::uint64_t> ids(rows.table.rowCount());
    for (std::size_t row = 0; row < ids.size(); ++row) {
        std::array<std::uint64_t, barcodeParts.size()> parts{};
        std::ranges::transform(columns, parts.begin(), [&](const Column& column) { return column.integer(row); });
        ids[row] = idOfBarcode(parts);
    }
    rows.table.set("particle_id", Column::narrowest(std::move(ids)));
}

void ActsIdEvidence::include(const ActsIdEvidence& other) {
    bits |= other.bits;
    lastBytes |= other.lastBytes;
    leastModule = std::min(leastModule, other.leastModule);
    isRecent |= other.isRecent;
}

ActsIdEvidence actsIdEvidenceOf(std::span<const RawEvent> events) {
    ActsIdEvidence evidence;
    for (const RawEvent& event : events) {
        if (!hasOnlyGeometryIds(event.hits))
            continue;
        if (event.hits.find("particle_id_pv") || event.hits.find("measurement_id_2"))
            evidence.isRecent = 1;
        event.hits["geometry_id"].visit([&](const auto& ids) {
            for (const std::uint64_t id : ids) {
                evidence.bits |= id;
                evidence.lastBytes.set(id & 0xff);
                if (const std::uint32_t module = ActsGeometryId{id}.module(ActsIdLayout::Plain); module != 0)
                    evidence.leastModule = std::min(evidence.leastModule, module);
            }
        });
    }
    return evidence;
}

ActsIdScheme actsIdSchemeOf(const ActsIdEvidence& ids, std::optional<ActsIdLayout> knownLayout) {
    if (ActsGeometryId{ids.bits}.volume() == 0)
        return {.foreign = true};
    return {.layout = knownLayout.value_or(showsExtraByte(ids) ? ActsIdLayout::WithExtraByte : ActsIdLayout::Plain)};
}

void decodeGeometryIds(Table& hits, ActsIdScheme scheme) {
    if (!hasOnlyGeometryIds(hits))
        return;
    const Column ids = hits["geometry_id"];
    std::vector<std::uint32_t> volumes(ids.size()), layers(ids.size()), modules(ids.size());
    for (std::size_t row = 0; row < ids.size(); ++row) {
        const ActsGeometryId id{ids.integer(row)};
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
