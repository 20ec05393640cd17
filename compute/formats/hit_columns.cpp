#include "compute/formats/hit_columns.h"

#include "compute/core/text.h"
#include "compute/expression/evaluate.h"
#include "compute/formats/acts_ids.h"
#include "compute/formats/column_guess.h"
#include "compute/formats/file_events.h"
#include "compute/formats/unknown_columns.h"
#include "compute/io/ids.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// A role, and what fills it in one file.
struct Role : HitRole {
    std::string column;     ///< the file's, if one has this role
    std::string expression; ///< or else the user's

    /// Otherwise a column of another name is kept as well.
    bool replacesColumn() const { return isPosition() || name == "hit_id" || name == "event"; }
};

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

Role fillRole(const HitRole& role, const TableFile& file, const Study& study) {
    const std::string chosen(trimmed(study[*role.setting].value_or("")));
    if (chosen.empty())
        return {role, role.recognisedIn(file).value_or("")};
    const TableHeader& header = file.header();
    for (std::size_t i = 0; i < header.names.size(); ++i)
        if (!header.names[i].empty() &&
            (lowerCase(chosen) == header.names[i] || lowerCase(chosen) == lowerCase(header.titles[i])))
            return {role, header.names[i]};
    return {role, "", chosen};
}

std::vector<Role> findRoles(const TableFile& file, const Study& study) {
    std::vector<Role> roles;
    for (const HitRole& known : hitRoles()) {
        if (Role role = fillRole(known, file, study); !role.column.empty() || !role.expression.empty())
            roles.push_back(std::move(role));
        else if (role.isPosition())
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
std::string keptName(const std::string& column, const std::vector<Role>& roles, const TableFile& file) {
    if (std::ranges::any_of(roles, [&](const Role& role) { return role.column == column && role.replacesColumn(); }))
        return {};
    static const std::map<std::string, std::string> synonyms{{"sp_covr", "var_r"},
                                                             {"sp_covz", "var_z"},
                                                             {"geometry_id_1", "geometry_id"},
                                                             {"barcode_vertex_primary", "particle_id_pv"},
                                                             {"barcode_vertex_secondary", "particle_id_sv"},
                                                             {"barcode_particle", "particle_id_part"},
                                                             {"barcode_generation", "particle_id_gen"},
                                                             {"barcode_sub_particle", "particle_id_subpart"}};
    if (synonyms.contains(column) && !file.has(synonyms.at(column)))
        return synonyms.at(column);
    const std::set<std::string> taken{"event", "layer", "cell", "hit_id", "r", "phi", "eta"};
    const auto role = std::ranges::find(roles, column, &Role::name);
    if (!taken.contains(column) && (role == roles.end() || role->column == column))
        return column;
    return freeName(column, file);
}

ReadAs kindOf(const std::string& column, const std::string& kept, const std::vector<Role>& roles) {
    if (const auto role = std::ranges::find(roles, column, &Role::column); role != roles.end())
        return role->kind;
    if (kept == "var_r" || kept == "var_z")
        return ReadAs::Real;
    return kept == "geometry_id" || isActsIdColumn(kept) ? ReadAs::Whole : ReadAs::Any;
}

Column evaluateRole(const Role& role, const FileRows& rows, const TableFile& file, const Study& study) {
    try {
        // The columns are still in the file's unit, so the beam must be too.
        const Column beam = inMillimetres(std::vector{beamOf(study).x, beamOf(study).y}, study, -1);
        const Scope scope{.columns = rows.table.schema(), .beam = {beam.values<float>()[0], beam.values<float>()[1]}};
        return evaluate(rows.table, Expression(scope, {std::string(role.setting->key), role.expression}));
    } catch (const Error& error) {
        throw UnknownColumns(fmt::format("{}: {}", toText(file.headerPlace()), error.what()), file.source().path);
    }
}

Column valuesOf(const Role& role, FileRows& rows, const TableFile& file, const Study& study) {
    Column column = role.column.empty() ? evaluateRole(role, rows, file, study) : rows.table[role.column];
    const std::string_view origin = role.column.empty() ? role.setting->key : role.column;
    if (role.kind == ReadAs::Label)
        return idsFromLabels(column, origin, rows);
    if (column.type() == ColumnType::Text)
        throw InputError(file.headerPlace(), fmt::format("{} gives text", role.setting->key), "Give a number");
    if (role.isPosition())
        return inMillimetres(column, study);
    if (role.name == "particle_id" && isWhole(column.type()))
        return column;
    return requireIds(column, origin, rows);
}

std::string formatOf(const TableFile& file) {
    if (file.has("geometry_id") || file.has("measurement_id") || file.has("measurement_id_1"))
        return "ACTS";
    const std::array trackml{"hit_id", "x", "y", "z", "volume_id", "layer_id", "module_id"};
    return std::ranges::all_of(trackml, [&](const char* name) { return file.has(name); }) ? "TrackML" : file.format();
}

} // namespace

HitRows readHitRows(const TableFile& file, const Study& study, const std::set<std::string>& asText,
                    std::size_t mostRows) {
    const std::vector<Role> roles = findRoles(file, study);
    FileRows rows = file.readFirst(mostRows, [&](const std::string& column) {
        const std::string kept = keptName(column, roles, file);
        const ReadAs kind = kindOf(column, kept, roles);
        return kind == ReadAs::Any && asText.contains(kept) ? ReadAs::Text : kind;
    });
    HitRows hits{.format = formatOf(file),
                 .exactPositions = std::ranges::find(roles, "tx", &Role::column) != roles.end()};
    Table table;
    for (const Role& role : roles) {
        if (role.name == "event")
            hits.events = valuesOf(role, rows, file, study);
        else if (role.replacesColumn())
            table.set(std::string(role.name), valuesOf(role, rows, file, study));
    }
    for (const auto& [name, column] : rows.table.columns()) {
        const std::string kept = keptName(name, roles, file);
        if (kept == "var_r" || kept == "var_z")
            table.set(kept, inMillimetres(column, study, 2));
        else if (!kept.empty())
            table.set(kept, kept == "geometry_id" ? requireIds(column, name, rows) : column);
    }
    for (const Role& role : roles) {
        if (role.replacesColumn())
            continue;
        if (role.column == role.name && table[role.column].type() == ColumnType::Text)
            table.set(freeName(role.column, file), table[role.column]);
        table.set(std::string(role.name), valuesOf(role, rows, file, study));
    }
    rows.table = std::move(table);
    if (const std::optional<Column> ids = particleIdsOf(rows))
        rows.table.set("particle_id", *ids);
    hits.rows = std::move(rows);
    return hits;
}

} // namespace seedbed
