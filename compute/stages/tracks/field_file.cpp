#include "compute/stages/tracks/field_file.h"

#include "compute/base/core/text.h"
#include "compute/input/tables/csv_reader.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

constexpr std::array<std::string_view, 4> fieldColumns{"r", "z", "br", "bz"};
constexpr std::string_view evenGridRemedy = "Give one row for each node of an even grid in r and z";

FileRows readFieldRows(const CsvFile& file) {
    for (const std::string_view name : fieldColumns)
        if (!file.has(name))
            throw file.lacks(name, "A map of the field needs r, z, br and bz");
    FileRows rows = file.read([](const std::string& name) {
        return std::ranges::count(fieldColumns, name) > 0 ? ReadAs::Real : ReadAs::Skip;
    });
    for (const std::string_view name : fieldColumns) {
        const auto values = rows.table[name].values<float>();
        if (const auto bad = std::ranges::find_if(values, [](float value) { return !std::isfinite(value); });
            bad != values.end())
            throw InputError(rows.placeOf(bad - values.begin()), fmt::format("{} is not a finite number", name),
                             "Give the field at every node");
    }
    return rows;
}

FieldAxis fieldAxisOf(const FileRows& rows, std::string_view name) {
    const auto column = rows.table[name].values<float>();
    std::vector<float> places(column.begin(), column.end());
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    if (places.size() < 2)
        throw InputError({rows.file}, fmt::format("has {} of {}", counted(places.size(), "value"), name),
                         evenGridRemedy);
    return {places.front(), places.back(), static_cast<std::uint32_t>(places.size())};
}

std::size_t fieldNodeOf(const FileRows& rows, std::size_t row, std::string_view name, const FieldAxis& axis) {
    const double place = rows.table[name].values<float>()[row];
    const double node = (place - axis.first) / axis.spacing();
    if (std::abs(node - std::round(node)) > 0.01)
        throw InputError(rows.placeOf(row),
                         fmt::format("{} = {:g} is off the grid of {} even steps from {:g} to {:g}", name, place,
                                     axis.count - 1, axis.first, axis.last),
                         evenGridRemedy);
    return std::lround(node);
}

} // namespace

FieldFile readFieldFile(const std::filesystem::path& path) {
    const CsvFile file(path);
    const FileRows rows = readFieldRows(file);
    FieldSamples samples{fieldAxisOf(rows, "r"), fieldAxisOf(rows, "z")};
    if (samples.r.first != 0)
        throw InputError({rows.file}, fmt::format("starts at r = {:g}", samples.r.first),
                         "Give a map that starts on the axis, at r = 0");
    if (std::uint64_t{samples.r.count} * samples.z.count > rows.lines.size())
        throw InputError({rows.file},
                         fmt::format("has {} for {} values of r and {} of z", counted(rows.lines.size(), "row"),
                                     samples.r.count, samples.z.count),
                         evenGridRemedy);

    samples.values.resize(std::size_t{samples.r.count} * samples.z.count);
    std::vector<std::uint32_t> lines(samples.values.size());
    const auto radial = rows.table["br"].values<float>();
    const auto axial = rows.table["bz"].values<float>();
    for (std::size_t row = 0; row < rows.lines.size(); ++row) {
        const std::size_t node =
            fieldNodeOf(rows, row, "z", samples.z) * samples.r.count + fieldNodeOf(rows, row, "r", samples.r);
        if (lines[node] != 0)
            throw InputError(rows.placeOf(row), fmt::format("repeats the r and z of line {}", lines[node]),
                             evenGridRemedy);
        lines[node] = rows.lines[row];
        samples.values[node] = {radial[row], axial[row]};
    }
    return {std::move(samples), file.source()};
}

} // namespace seedbed
