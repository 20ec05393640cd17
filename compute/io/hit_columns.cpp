#include "compute/io/hit_columns.h"

#include "compute/core/text.h"
#include "compute/expression/evaluate.h"
#include "compute/io/acts_ids.h"
#include "compute/io/file_events.h"
#include "compute/io/settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// A meaning that a column can have.
struct Role {
    std::string name;
    const settings::ColumnSetting* setting;
    std::vector<std::string_view> aliases; ///< the best first
    std::string column;                    ///< the file's, if one has this role
    std::string expression;                ///< or else the user's

    bool isPosition() const { return name.size() == 1; }
    /// Otherwise a column of another name is kept as well.
    bool replacesColumn() const { return isPosition() || name == "hit_id" || name == "event"; }
    bool isFilled() const { return !column.empty() || !expression.empty(); }
};

void fillRole(Role& role, const CsvFile& file, const Study& study) {
    const std::string chosen(trimmed(study[*role.setting].value_or("")));
    if (chosen.empty()) {
        role.column = file.firstOf(role.aliases).value_or("");
        // Without a geometry id, tx is in TrackML's truth file, which holds no hits.
        if (role.column.empty() && role.isPosition() && file.has("geometry_id") && file.has("t" + role.name))
            role.column = "t" + role.name;
        if (role.column.empty() && role.isPosition())
            throw file.lacks(role.name, fmt::format("Name it, or give an expression for it, in {}", role.setting->key));
        return;
    }
    const CsvHeader& header = file.header();
    for (std::size_t i = 0; i < header.names.size(); ++i)
        if (lowerCase(chosen) == header.names[i] || lowerCase(chosen) == lowerCase(header.titles[i]))
            role.column = header.names[i];
    if (role.column.empty())
        role.expression = chosen;
}

std::vector<Role> findRoles(const CsvFile& file, const Study& study) {
    using namespace settings;
    std::vector<Role> roles{
        {"hit_id", &inputColumnHitId, {"hit_id", "hitid"}},
        {"x", &inputColumnX, {"x", "x_mm", "sp_x", "hit_x", "global_x"}},
        {"y", &inputColumnY, {"y", "y_mm", "sp_y", "hit_y", "global_y"}},
        {"z", &inputColumnZ, {"z", "z_mm", "sp_z", "hit_z", "global_z"}},
        {"event", &inputColumnEvent, {eventColumnNames.begin(), eventColumnNames.end()}},
        {"volume_id", &inputColumnVolume, {"volume_id", "volumeid", "volume"}},
        {"layer_id", &inputColumnLayer, {"layer_id", "layerid", "layer"}},
        {"module_id", &inputColumnModule, {"module_id", "moduleid", "module", "sensitive_id", "surface_id"}},
        {"particle_id", &inputColumnParticle, {"particle_id", "particleid"}}};
    for (Role& role : roles)
        fillRole(role, file, study);
    std::erase_if(roles, [](const Role& role) { return !role.isFilled(); });
    return roles;
}

/// The name under which a column is kept beside those of the roles; empty if it is not.
std::string keptName(const std::string& column, const std::vector<Role>& roles, const CsvFile& file) {
    if (std::ranges::any_of(roles, [&](const Role& role) { return role.column == column && role.replacesColumn(); }))
        return {};
    const std::map<std::string, std::string> synonyms{
        {"sp_covr", "var_r"}, {"sp_covz", "var_z"}, {"geometry_id_1", "geometry_id"}};
    if (synonyms.contains(column) && !file.has(synonyms.at(column)))
        return synonyms.at(column);
    const std::set<std::string> taken{"event", "layer", "cell", "hit_id", "r", "phi", "eta"};
    const auto role = std::ranges::find(roles, column, &Role::name);
    if (!taken.contains(column) && (role == roles.end() || role->column == column))
        return column;
    std::string name = "input_" + column;
    while (file.has(name))
        name.insert(0, "input_");
    return name;
}

ReadAs kindOf(const std::string& column, const std::string& kept, const std::vector<Role>& roles) {
    if (const auto role = std::ranges::find(roles, column, &Role::column); role != roles.end())
        return role->isPosition() ? ReadAs::Real : ReadAs::Whole;
    if (kept == "var_r" || kept == "var_z")
        return ReadAs::Real;
    return kept == "geometry_id" || isActsIdColumn(column) ? ReadAs::Whole : ReadAs::Any;
}

Column evaluateRole(const Role& role, const CsvRows& rows, const CsvFile& file, const Study& study) {
    try {
        // The columns are still in the file's unit, so the beam must be too.
        const Column beam = inMillimetres(std::vector{beamOf(study).x, beamOf(study).y}, study, -1);
        const Scope scope{.columns = rows.table.schema(), .beam = {beam.values<float>()[0], beam.values<float>()[1]}};
        return evaluate(rows.table, Expression(scope, {std::string(role.setting->key), role.expression}));
    } catch (const Error& error) {
        throw Error(Failure::Input, fmt::format("{}: {}", toText(file.headerPlace()), error.what()));
    }
}

Column valuesOf(const Role& role, const CsvRows& rows, const CsvFile& file, const Study& study) {
    Column column = role.column.empty() ? evaluateRole(role, rows, file, study) : rows.table[role.column];
    if (column.type() == ColumnType::Text)
        throw InputError(file.headerPlace(), fmt::format("{} gives text", role.setting->key), "Give a number");
    if (role.isPosition())
        return inMillimetres(column, study);
    if (role.name == "particle_id" && isWhole(column.type()))
        return column;
    return requireIds(column, role.column.empty() ? role.setting->key : role.column, rows);
}

std::string formatOf(const CsvFile& file) {
    if (file.has("geometry_id") || file.has("measurement_id") || file.has("measurement_id_1"))
        return "ACTS";
    const std::array trackml{"hit_id", "x", "y", "z", "volume_id", "layer_id", "module_id"};
    return std::ranges::all_of(trackml, [&](const char* name) { return file.has(name); }) ? "TrackML" : "CSV";
}

} // namespace

HitRows readHitRows(const CsvFile& file, const Study& study, const std::set<std::string>& asText) {
    const std::vector<Role> roles = findRoles(file, study);
    CsvRows rows = file.read([&](const std::string& column) {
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
            table.set(role.name, valuesOf(role, rows, file, study));
    }
    for (const auto& [name, column] : rows.table.columns()) {
        const std::string kept = keptName(name, roles, file);
        if (kept == "var_r" || kept == "var_z")
            table.set(kept, inMillimetres(column, study, 2));
        else if (!kept.empty())
            table.set(kept, kept == "geometry_id" ? requireIds(column, name, rows) : column);
    }
    for (const Role& role : roles)
        if (!role.replacesColumn())
            table.set(role.name, valuesOf(role, rows, file, study));
    if (const std::optional<Column> ids = particleIdsOf(rows); ids && !table.find("particle_id"))
        table.set("particle_id", *ids);
    rows.table = std::move(table);
    hits.rows = std::move(rows);
    return hits;
}

} // namespace seedbed
