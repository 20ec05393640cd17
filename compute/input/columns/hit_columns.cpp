#include "compute/input/columns/hit_columns.h"

#include "compute/input/columns/column_guess.h"
#include "compute/input/columns/measurements.h"
#include "compute/input/columns/merged_events.h"
#include "compute/input/columns/unknown_columns.h"
#include "compute/input/events/acts_ids.h"
#include "compute/input/events/file_events.h"
#include "compute/input/tables/ids.h"
#include "compute/input/tables/memory_table.h"

#include <fmt/core.h>

#include <utility>

namespace seedbed {
namespace {

/// Otherwise a column of another name is kept as well.
bool replacesColumn(const FilledRole& role) {
    return role.isPosition() || role.name == "hit_id" || role.name == "event";
}

UnknownColumns lacksPosition(const HitRole& role, const TableFile& file, const Study& study) {
    std::string remedy = fmt::format("Name it, or give an expression for it, in {}", role.setting->key);
    if (file.header().isUntitled())
        remedy += ", where the first is column_1";
    try {
        if (const Study guessed = withGuessedColumns(study, file, sampleOf(file)); guessed[*role.setting])
            remedy += fmt::format(". Perhaps {} is right", asSetOptions(guessed, study));
    } catch (const InputError&) {
        remedy += ". Some rows have faults too, so check that this line is the header";
    }
    return {file.lacks(role.name, remedy).what(), file.source().path};
}

std::vector<FilledRole> findRoles(const TableFile& file, const Study& study) {
    std::vector<FilledRole> roles;
    for (const HitRole& known : hitRoles()) {
        if (FilledRole role = fillRole(known, file, study); role.isFilled())
            roles.push_back(std::move(role));
        else if (role.isPosition() && !holdsActsMeasurements(file))
            throw lacksPosition(role, file, study);
    }
    return roles;
}

std::string freeName(const std::string& column, const TableFile& file) {
    std::string name = "input_" + column;
    while (file.has(name))
        name.insert(0, "input_");
    return name;
}

/// The name under which a column is kept beside those of the roles; empty if it is not.
std::string keptName(const std::string& column, const std::vector<FilledRole>& roles, const TableFile& file) {
    if (std::ranges::any_of(roles,
                            [&](const FilledRole& role) { return role.column == column && replacesColumn(role); }))
        return {};
    if (column == "local_key" && holdsActsMeasurements(file))
        return {}; // a raw byte
    if (std::string part = barcodePartName(column, file.header()); part != column)
        return part;
    static const std::map<std::string, std::string> synonyms{
        {"sp_covr", "var_r"},   {"sp_covz", "var_z"},       {"geometry_id_1", "geometry_id"}, {"rec_loc0", "local0"},
        {"rec_loc1", "local1"}, {"var_loc0", "var_local0"}, {"var_loc1", "var_local1"}};
    if ((column == "phi" || column == "theta") && holdsActsMeasurements(file))
        return "measured_" + column; // of the direction, and 0 for most detectors
    if (synonyms.contains(column) && !file.has(synonyms.at(column)))
        return synonyms.at(column);
    const std::set<std::string> taken{"event", "layer", "cell", "hit_id", "r", "phi", "eta"};
    const auto role = std::ranges::find(roles, column, &FilledRole::name);
    if (!taken.contains(column) && (role == roles.end() || role->column == column))
        return column;
    return freeName(column, file);
}

ReadAs kindOf(const std::string& column, const std::string& kept, const std::vector<FilledRole>& roles) {
    if (const auto role = std::ranges::find(roles, column, &FilledRole::column); role != roles.end())
        return role->kind;
    if (kept == "var_r" || kept == "var_z")
        return ReadAs::Real;
    return kept == "geometry_id" || isActsIdColumn(kept) ? ReadAs::Integer : ReadAs::Any;
}

std::string formatOf(const TableFile& file) {
    if (file.format() == "ColliderML")
        return file.format();
    const std::array onlyInActs{"geometry_id", "measurement_id", "measurement_id_1", "rec_gx", "g_x_hit"};
    const bool mayBeParquet = file.format() == "Parquet" || file.format() == memoryFormat;
    const bool isActsParquet = mayBeParquet && file.has("true_x") && file.has("surface_id");
    if (isActsParquet || std::ranges::any_of(onlyInActs, [&](const char* name) { return file.has(name); }))
        return "ACTS";
    const std::array trackml{"hit_id", "x", "y", "z", "volume_id", "layer_id", "module_id"};
    return std::ranges::all_of(trackml, [&](const char* name) { return file.has(name); }) ? "TrackML" : file.format();
}

/// The columns of the roles that replace one. Measurements may have no position yet.
Table leadingColumns(const std::vector<FilledRole>& roles, FileRows& rows, const TableFile& file, const Study& study) {
    Table table;
    for (const std::string name : {"hit_id", "x", "y", "z"}) {
        if (const auto role = std::ranges::find(roles, name, &FilledRole::name); role != roles.end())
            table.set(name, valuesOf(*role, rows, file, study));
        else if (name != "hit_id")
            table.set(name, std::vector(rows.lines.size(), std::numeric_limits<float>::quiet_NaN()));
    }
    return table;
}

Table columnsWithoutRole(const Table& read, const std::vector<FilledRole>& roles) {
    Table others;
    for (const auto& [name, column] : read.columns())
        if (std::ranges::find(roles, name, &FilledRole::column) == roles.end())
            others.set(name, column);
    return others;
}

} // namespace

HitRows readHitRows(const TableFile& file, const Study& study, const std::set<std::string>& asText,
                    std::size_t mostRows) {
    const std::vector<FilledRole> roles = findRoles(file, study);
    FileRows rows = file.readFirst(mostRows, [&](const std::string& column) {
        const std::string kept = keptName(column, roles, file);
        const ReadAs kind = kindOf(column, kept, roles);
        if (kind == ReadAs::Any && kept.empty())
            return ReadAs::Skip;
        return kind == ReadAs::Any && asText.contains(kept) ? ReadAs::Text : kind;
    });
    const auto event = std::ranges::find(roles, "event", &FilledRole::name);
    HitRows hits{.format = formatOf(file),
                 .exactPositions = std::ranges::find(roles, "tx", &FilledRole::column) != roles.end()};
    Table table = leadingColumns(roles, rows, file, study);
    hits.events = eventColumnsOf(event == roles.end() ? FilledRole() : *event, rows, file, study);
    if (hits.events && hits.events->runs) // the events may get other numbers
        table.set(freeName("event", file), hits.events->numbers);
    for (const auto& [name, column] : rows.table.columns()) {
        const std::string kept = keptName(name, roles, file);
        if (kept == "var_r" || kept == "var_z")
            table.set(kept, inMillimetres(column, study, 2));
        else if (!kept.empty())
            table.set(kept, kept == "geometry_id" ? requireIds(column, name, rows) : column);
    }
    for (const FilledRole& role : roles) {
        if (replacesColumn(role))
            continue;
        if (role.column == role.name && table[role.column].type() == ColumnType::Text)
            table.set(freeName(role.column, file), table[role.column]);
        table.set(std::string(role.name), valuesOf(role, rows, file, study));
    }
    const Table asRead = std::exchange(rows.table, std::move(table));
    joinBarcodeParts(rows);
    if (!hits.events)
        requireOneEventByValues(columnsWithoutRole(asRead, roles), rows.table, file);
    hits.rows = std::move(rows);
    return hits;
}

} // namespace seedbed
