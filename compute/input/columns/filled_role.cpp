#include "compute/input/columns/filled_role.h"

#include "compute/base/core/text.h"
#include "compute/base/expression/evaluate.h"
#include "compute/input/columns/unknown_columns.h"
#include "compute/input/events/file_events.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

Column evaluateRole(const FilledRole& role, const FileRows& rows, const TableFile& file, const Study& study) {
    try {
        // The columns are still in the file's unit, so the beam must be too.
        const Column beam = inMillimetres(std::vector{beamOf(study).x, beamOf(study).y}, study, -1);
        const Scope scope{.columns = rows.table.schema(), .beam = {beam.values<float>()[0], beam.values<float>()[1]}};
        return evaluate(rows.table, Expression(scope, {std::string(role.setting->key), role.expression}));
    } catch (const Error& error) {
        throw UnknownColumns(fmt::format("{}: {}", toText(file.headerPlace()), error.what()), file.source().path);
    }
}

bool hasColumnsOf(const std::string& expression, const TableFile& file) try {
    Scope scope;
    for (const std::string& name : file.header().names)
        scope.columns.push_back({name});
    const Expression checked(scope, {"", expression});
    return true;
} catch (const Error&) {
    return false;
}

} // namespace

FilledRole fillRole(const HitRole& role, const TableFile& file, const Study& study) {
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

FilledRole fillRoleIfItFits(const HitRole& role, const TableFile& file, const Study& study) {
    FilledRole filled = fillRole(role, file, study);
    if (filled.expression.empty() || hasColumnsOf(filled.expression, file))
        return filled;
    return {role, role.recognisedIn(file).value_or("")};
}

Column valuesOf(const FilledRole& role, FileRows& rows, const TableFile& file, const Study& study) {
    Column column = role.column.empty() ? evaluateRole(role, rows, file, study) : rows.table[role.column];
    const std::string_view origin = role.column.empty() ? role.setting->key : role.column;
    if (role.kind == ReadAs::Label)
        return idsFromLabels(column, origin, rows);
    if (column.type() == ColumnType::Text)
        throw InputError(file.headerPlace(), fmt::format("{} gives text", role.setting->key), "Give a number");
    if (role.isPosition())
        return inMillimetres(column, study);
    if (role.name == "particle_id" && isInteger(column.type()))
        return column;
    return requireIds(column, origin, rows);
}

} // namespace seedbed
