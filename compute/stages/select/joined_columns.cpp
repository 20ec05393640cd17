#include "compute/stages/select/joined_columns.h"

#include "compute/base/expression/expression.h"
#include "compute/pipeline/stage.h"

namespace seedbed {
namespace {

/// Empty if the data gives no such table.
Schema columnsOfTable(std::string_view name, const Study& study, const Dataset& data) {
    const std::vector<TableId> tables = foldableTables(data);
    const auto found = std::ranges::find(tables, name, &TableId::name);
    return found == tables.end() ? Schema() : infoOf(*found).schema(study, data);
}

/// Booklet's columns, and the true parameters at the perigee, which need no tracks.
Schema particleColumnsWithoutTracks(const Study& study, const Dataset& data) {
    Schema columns = columnsOfTable("particles", study, data);
    for (const Field& field : columnsOfTable("track_particles", study, data))
        if (std::ranges::count(std::array{"qop", "d0", "z0", "perigee_phi", "theta"}, field.name) > 0)
            columns.push_back(field);
    return columns;
}

} // namespace

std::vector<JoinedColumn> joinedColumnsOf(TableId table, const Study& study, const Dataset& data) {
    const Scope own = scopeOf(infoOf(table).schema(study, data), study);
    std::vector<JoinedColumn> joined;
    const auto add = [&](const std::string& prefix, JoinedFrom from, const Schema& columns, std::string_view key) {
        for (const Field& source : columns) {
            Field field = source;
            field.name = prefix + source.name;
            field.mayBeMissing = !isReal(field.type);
            const bool isTaken = findField(own.columns, field.name) || own.defines.contains(field.name);
            if (source.name != "event" && source.name != key && !isTaken)
                joined.push_back({std::move(field), from, source.name});
        }
    };
    if (table.name == "track_hits")
        for (const char* prefix : {"", "track_"})
            add(prefix, JoinedFrom::Tracks, columnsOfTable("tracks", study, data), "track");
    if (table.name.starts_with("track"))
        add("true_", JoinedFrom::TrackParticles, columnsOfTable("track_particles", study, data), "particle_id");
    else if (findField(own.columns, "particle_id"))
        add("true_", JoinedFrom::Particles, particleColumnsWithoutTracks(study, data), "particle_id");
    return joined;
}

Schema reachableColumns(TableId table, const Study& study, const Dataset& data) {
    Schema columns = infoOf(table).schema(study, data);
    for (JoinedColumn& joined : joinedColumnsOf(table, study, data))
        columns.push_back(std::move(joined.field));
    return columns;
}

} // namespace seedbed
