#include "compute/analysis/compare/outcome.h"

#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/result.h"
#include "compute/input/tables/csv_reader.h"
#include "compute/input/tables/ids.h"
#include "compute/stages/truth/particles.h"
#include "compute/stages/truth/truth_stage.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

/// Gives a column the type that it had when it was written.
Column restoredColumn(const Field& field, const FileRows& rows) {
    const Column& read = rows.table[field.name];
    if (field.type == ColumnType::Real)
        return toReals(read);
    Column ids = requireIds(read, field.name, rows);
    if (field.type == ColumnType::UInt64)
        return ids;
    const std::uint64_t most = field.type == ColumnType::Flag ? 1 : UINT32_MAX;
    std::vector<std::uint32_t> values(ids.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (ids.integer(row) > most)
            throw InputError(rows.placeOf(row), fmt::format("{} is above {}", field.name, most), rewriteResult);
        values[row] = ids.integer(row);
    }
    return field.type == ColumnType::Flag ? Column::flags(std::move(values)) : Column(std::move(values));
}

Table readParticles(const fs::path& path) {
    const CsvFile file(path);
    Schema schema = particlesSchema();
    std::erase_if(schema, [](const Field& field) { return field.name == "estimated"; }); // no comparison needs it
    for (const Field& field : schema)
        if (!file.has(field.name))
            throw file.lacks(field.name, rewriteResult);
    const FileRows rows = file.read([&](const std::string& name) {
        if (const std::optional<std::size_t> field = findField(schema, name))
            return schema[*field].type == ColumnType::Real ? ReadAs::Real : ReadAs::Integer;
        return name == "reason" ? ReadAs::Text : name == "value" || name == "limit" ? ReadAs::Real : ReadAs::Skip;
    });
    Table particles = rows.table;
    for (const Field& field : schema)
        particles.set(field.name, restoredColumn(field, rows));
    return particles;
}

} // namespace

Outcome outcomeOf(const Result& result, std::string name) {
    Outcome outcome{.name = std::move(name),
                    .study = result.study,
                    .inputs = result.summary.inputs,
                    .events = result.summary.events,
                    .metrics = result.summary.metrics};
    if (const auto particles = result.tables.find(tables::particles.name); particles != result.tables.end())
        outcome.particles = particles->second;
    return outcome;
}

Outcome readOutcome(const fs::path& folder) {
    const JsonValue summary = readSummary(folder);
    if (const std::string command(summary["command"].text()); command == "sweep" || command == "tune")
        throw InputError({folder.string()}, "this is a " + command + ", which holds many results",
                         "Run the point that you want with `seedbed explain --out DIR`");
    Outcome outcome{.name = folder.string(),
                    .study = readStoredStudy(folder),
                    .inputs = inputFilesIn(summary),
                    .events = summary["events"].integer(),
                    .metrics = metricsIn(summary)};

    const fs::path particles = folder / tableFileName(tables::particles.name);
    if (std::error_code absent; outcome.metrics.has("targets") && fs::exists(particles, absent)) {
        outcome.particles = readParticles(particles);
        const std::uint64_t targets = std::ranges::count(outcome.particles["target"].values<std::uint32_t>(), 1U);
        if (targets != outcome.metrics["targets"].count())
            throw InputError({particles.string()},
                             fmt::format("the targets here number {}, and those in summary.json {}", targets,
                                         outcome.metrics["targets"].count()),
                             rewriteResult);
    }
    return outcome;
}

} // namespace seedbed
