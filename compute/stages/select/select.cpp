#include "compute/stages/select/select.h"

#include "compute/base/expression/evaluate.h"
#include "compute/base/expression/formula.h"
#include "compute/base/table/side_by_side.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace seedbed {
namespace {

ExpressionText whereText(const Study& study) {
    return {std::string(settings::inputWhere.key), study[settings::inputWhere]};
}

/// The Grid stage adds `cell`.
bool isTakenByHits(const Scope& hits, std::string_view name) {
    return name == "cell" || findField(hits.columns, name);
}

std::variant<Expression, Problem> checkDefine(const Scope& scope, const std::string& name) {
    try {
        return Expression(scope, {"define." + name, scope.defines.at(name)});
    } catch (const ExpressionError& error) {
        return error.problem();
    }
}

std::vector<NamedExpression> definesOnHits(const Scope& hits) {
    std::vector<NamedExpression> columns;
    for (const auto& [name, text] : hits.defines)
        if (const auto checked = checkDefine(hits, name); checked.index() == 0 && !isTakenByHits(hits, name))
            columns.push_back({name, std::get<Expression>(checked)});
    return columns;
}

/// Labelling costs a copy of the hits, so it is done only to read the labels or to name the event of a faulty row.
bool needsLabels(const Expression& expression) {
    return expression.reads("event") || expression.reads("layer") || !expression.formula().checks.empty();
}

/// Whether the filter reads a column that describes the event, not its hits.
bool readsEventColumn(const Expression& filter, const Table& hits) {
    constexpr std::array<std::string_view, 9> ofHits{"hit_id",    "x",        "y",         "z",          "particle_id",
                                                     "volume_id", "layer_id", "module_id", "geometry_id"};
    return filter.reads("event") || std::ranges::any_of(hits.columns(), [&](const Table::Entry& entry) {
               return filter.reads(entry.name) && std::ranges::count(ofHits, entry.name) == 0 &&
                      entry.column.visit([](const auto& values) {
                          return std::ranges::adjacent_find(values, std::ranges::not_equal_to()) == values.end();
                      });
           });
}

/// An event without hits has only its number to be asked about.
bool rejectsNumber(const Study& study, std::uint64_t number) try {
    const Table event{{"event", std::vector{number}}};
    return evaluate(event, Expression(scopeOf(event.schema(), study), whereText(study))).integer(0) == 0;
} catch (const ExpressionError&) {
    return false;
}

} // namespace

template <class Backend>
Hits<Backend> selectHits(Backend& backend, const Hits<Backend>& hits, const Study& study, shared::Beam beam) {
    Scope scope = scopeOf(labelledHitsSchema(hits.table.schema()), study);
    scope.beam = beam;
    const std::optional<Expression> filter = checkFilter(scope, whereText(study));
    const std::vector<NamedExpression> columns = definesOnHits(scope);
    if (!filter && columns.empty())
        return hits;
    const bool labelled =
        (filter && needsLabels(*filter)) || std::ranges::any_of(columns, needsLabels, &NamedExpression::expression);
    const Evaluated<Backend> evaluated =
        evaluate(backend, labelled ? labelledHits(backend, hits) : hits.table, columns, filter);
    Hits<Backend> selected = hits;
    if (!columns.empty())
        selected.table = sideBySide(backend, hits.table, evaluated.columns);
    return filter ? keepHits(backend, selected, evaluated.kept) : selected;
}

template Hits<Host> selectHits(Host&, const Hits<Host>&, const Study&, shared::Beam);
template Hits<Stream> selectHits(Stream&, const Hits<Stream>&, const Study&, shared::Beam);

std::vector<bool> eventsLeftOut(const Study& study, const Dataset& data, EventRange events, const Segments& kept) {
    std::vector<bool> leftOut(events.size());
    std::optional<Expression> filter;
    for (std::uint32_t i = 0; i < leftOut.size(); ++i) {
        if (kept.eventStart(i + 1) > kept.eventStart(i))
            continue;
        if (!filter)
            filter = checkFilter(scopeOf(labelledHitsSchema(data.schema), study), whereText(study));
        if (!filter)
            break;
        const std::shared_ptr<const Event> event = data.event(events.first + i);
        leftOut[i] =
            event->hits.rowCount() == 0 ? rejectsNumber(study, event->number) : readsEventColumn(*filter, event->hits);
    }
    return leftOut;
}

Schema selectedSchema(const Study& study, const Schema& input) {
    Schema schema = input;
    for (const auto& [name, expression] : definesOnHits(scopeOf(labelledHitsSchema(input), study))) {
        schema.push_back(expression.field());
        schema.back().name = name;
    }
    return schema;
}

std::vector<Problem> findSelectProblems(const Study& study, const Schema& input, std::span<const Schema> otherTables) {
    const Scope hits = scopeOf(labelledHitsSchema(input), study);
    std::vector<Problem> problems;
    for (const auto& define : hits.defines) {
        const std::string& name = define.first;
        const auto fits = [&](const Schema& table) { return checkDefine(scopeOf(table, study), name).index() == 0; };
        if (isTakenByHits(hits, name))
            problems.push_back(
                {"define." + name, fmt::format("The hits already have a column \"{}\". Choose another name.", name)});
        else if (const auto checked = checkDefine(hits, name);
                 checked.index() != 0 && std::ranges::none_of(otherTables, fits))
            problems.push_back(std::get<Problem>(checked));
    }
    try {
        checkFilter(hits, whereText(study));
    } catch (const ExpressionError& error) {
        problems.push_back(error.problem());
    }
    return problems;
}

} // namespace seedbed
