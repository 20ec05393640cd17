#include "compute/input/geometry/geometry_file.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/input/geometry/modules.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

#include <array>
#include <numbers>

namespace seedbed {
namespace {

constexpr std::array moduleKeyColumns{"volume_id", "layer_id", "module_id"};

/// From ACTS's SurfaceBounds::BoundsType.
enum class ActsBounds { Cylinder = 1, Disc = 3, Rectangle = 6, Trapezoid = 7 };

Mask actsMask(float type, const std::array<float, 4>& bounds) {
    const auto [a, b, c, d] = bounds;
    const auto is = [&](ActsBounds kind) { return type == static_cast<float>(kind); };
    const bool fullCircle = c > std::numbers::pi - 1e-4;
    if (is(ActsBounds::Rectangle))
        return {shared::MaskRectangle, b, d, (c - a) / 2, (c - a) / 2, (a + c) / 2};
    if (is(ActsBounds::Trapezoid) && (d == 0 || d == -1)) // any other value turns it
        return trapezoidMask(a, b, c);
    if (is(ActsBounds::Disc) && fullCircle)
        return {.shape = shared::MaskRing, .from = a, .to = b};
    if (is(ActsBounds::Cylinder) && fullCircle)
        return {.shape = shared::MaskCylinder, .from = -b, .to = b, .middle = a};
    return {.shape = shared::MaskOther};
}

std::optional<ActsIdLayout> actsLayoutOf(const ModuleRows& modules) {
    const Column* ids = modules.rows.table.find("geometry_id");
    for (std::size_t row = 0; ids && row < ids->size(); ++row)
        if (const std::uint32_t id = modules.keys[row].moduleId;
            id != 0 && ActsGeometryId{ids->integer(row)}.module(ActsIdLayout::WithExtraByte) == id)
            return ActsIdLayout::WithExtraByte;
    return std::nullopt;
}

GeometryFile readCsvGeometry(const CsvFile& file) {
    const bool hasBounds = file.has("bounds_type");
    const std::vector<std::string> sizeNames =
        hasBounds
            ? std::vector<std::string>{"bounds_type", "bound_param0", "bound_param1", "bound_param2", "bound_param3"}
            : std::vector<std::string>{"module_minhu", "module_maxhu", "module_hv"};
    std::vector<std::string> required = placementColumns();
    required.insert(required.end(), sizeNames.begin(), sizeNames.end());
    const ModuleRows modules(file, required, {});
    const auto sizes =
        mapped(sizeNames, [&](const std::string& name) { return modules.rows.table[name].values<float>(); });

    const std::vector<Transform> transforms = modules.transforms();
    std::vector<ModuleRecord> records;
    std::vector<std::size_t> rows;
    const bool zeroIsPassive = file.has("geometry_id");
    for (std::size_t row = 0; row < transforms.size(); ++row) {
        if (zeroIsPassive && modules.keys[row].moduleId == 0)
            continue;
        rows.push_back(row);
        records.push_back({modules.keys[row], transforms[row],
                           hasBounds
                               ? actsMask(sizes[0][row], {sizes[1][row], sizes[2][row], sizes[3][row], sizes[4][row]})
                               : trapezoidMask(sizes[0][row], sizes[1][row], sizes[2][row])});
    }
    Geometry geometry =
        buildGeometry(file.source().path, records, [&](std::size_t i) { return modules.places()(rows[i]); });
    geometry.passiveSurfaces = transforms.size() - records.size();
    return {std::move(geometry), {file.source()}, actsLayoutOf(modules)};
}

} // namespace

std::vector<std::string> placementColumns() {
    std::vector<std::string> names{"cx", "cy", "cz"};
    for (int i = 0; i < 9; ++i)
        names.push_back(rotationColumn(i));
    return names;
}

ModuleRows::ModuleRows(const CsvFile& file, const std::vector<std::string>& required,
                       const std::vector<std::string>& optional) {
    std::vector<std::string> names(moduleKeyColumns.begin(), moduleKeyColumns.end());
    names.insert(names.end(), required.begin(), required.end());
    for (const std::string& name : names)
        if (!file.has(name))
            throw file.lacks(name, "This file of modules needs " + joined(names));
    names.insert(names.end(), optional.begin(), optional.end());
    rows = file.read([&](const std::string& name) {
        if (name == "geometry_id")
            return ReadAs::Integer;
        if (std::ranges::find(moduleKeyColumns, name) != moduleKeyColumns.end())
            return ReadAs::Label;
        return std::ranges::find(names, name) != names.end() ? ReadAs::Real : ReadAs::Skip;
    });
    keys.resize(rows.lines.size());
    constexpr std::array members{&ModuleKey::volumeId, &ModuleKey::layerId, &ModuleKey::moduleId};
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Column ids = idsFromLabels(rows.table[moduleKeyColumns[i]], moduleKeyColumns[i], rows);
        for (std::size_t row = 0; row < keys.size(); ++row) {
            if (ids.integer(row) >> 32 != 0)
                throw InputError(rows.placeOf(row), fmt::format("{} is past the limit of 2^32", moduleKeyColumns[i]),
                                 "Number the modules from 1");
            keys[row].*members[i] = ids.integer(row);
        }
    }
}

std::vector<Transform> ModuleRows::transforms() const {
    const auto x = rows.table["cx"].values<float>(), y = rows.table["cy"].values<float>(),
               z = rows.table["cz"].values<float>();
    std::vector<Transform> all(keys.size());
    for (std::size_t row = 0; row < all.size(); ++row)
        all[row].centre = {x[row], y[row], z[row]};
    for (int i = 0; i < 9; ++i) {
        const auto entries = rows.table[rotationColumn(i)].values<float>();
        for (std::size_t row = 0; row < all.size(); ++row)
            all[row].rotation[i] = entries[row];
    }
    return all;
}

RecordPlace ModuleRows::places() const {
    return [this](std::size_t row) { return toText(rows.placeOf(row)); };
}

bool holdsJson(const TextFile& file) {
    const std::string name = lowerCase(std::filesystem::path(file.source.path).filename().string());
    return name.find(".json") != std::string::npos || trimmed(file.text).starts_with('{');
}

GeometryFile readGeometryFile(const std::filesystem::path& path) {
    TextFile file = readTextFile(path);
    return holdsJson(file) ? readDetrayGeometry(file) : readCsvGeometry(CsvFile(std::move(file)));
}

Table trackmlGeometryTable(const Geometry& geometry) {
    Table table = placementsTable(geometry, geometry.transforms);
    for (const auto& [name, member] :
         {std::pair("module_minhu", &Mask::halfWidthFrom), std::pair("module_maxhu", &Mask::halfWidthTo),
          std::pair("module_hv", &Mask::to)})
        table.set(name, mapped(geometry.masks, member));
    return table;
}

} // namespace seedbed
