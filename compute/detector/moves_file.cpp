#include "compute/detector/moves_file.h"

#include "compute/core/text.h"
#include "compute/detector/geometry_file.h"
#include "compute/detector/settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

using MoveOfRecord = std::function<RigidMove(std::size_t record, const Transform& nominal)>;

std::vector<RigidMove> movesByModule(const Geometry& geometry, std::span<const ModuleKey> keys,
                                     const RecordPlace& placeOf, const MoveOfRecord& moveOf,
                                     bool zeroIsPassive = false) {
    std::vector<RigidMove> moves(geometry.moduleCount());
    std::vector<std::optional<std::size_t>> records(moves.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (zeroIsPassive && keys[i].moduleId == 0)
            continue;
        const std::optional<std::uint32_t> module = geometry.findModule(keys[i]);
        if (!module)
            throw InputError(fmt::format("{}: {} has no {}", placeOf(i), geometry.source, toText(keys[i])),
                             "Check that both files describe one detector");
        if (records[*module])
            throw InputError(
                fmt::format("{}: {} is also at {}", placeOf(i), toText(keys[i]), placeOf(*records[*module])),
                "List each module once");
        records[*module] = i;
        moves[*module] = moveOf(i, geometry.transforms[*module]);
    }
    return moves;
}

std::vector<RigidMove> movesToPlacements(const CsvFile& file, const Geometry& geometry) {
    const ModuleRows modules(file, placementColumns(), {});
    const std::vector<Transform> placements = modules.transforms();
    const auto moveOf = [&](std::size_t row, const Transform& nominal) {
        requireRigid(placements[row], row, modules.places());
        return RigidMove::between(nominal, placements[row]);
    };
    return movesByModule(geometry, modules.keys, modules.places(), moveOf, file.has("geometry_id"));
}

std::vector<RigidMove> listedMoves(const CsvFile& file, const Geometry& geometry) {
    const std::vector<std::string> names{"shift_u", "shift_v", "shift_w", "tilt_u", "tilt_v", "tilt_w",
                                         "shift_x", "shift_y", "shift_z", "turn_x", "turn_y", "turn_z"};
    if (std::ranges::none_of(names, [&](const std::string& name) { return file.has(name); }))
        throw file.lacks("that moves a module", "Give any of " + joined(names));
    for (const std::string& name : file.header().names)
        if ((name.starts_with("shift") || name.starts_with("tilt") || name.starts_with("turn")) &&
            std::ranges::find(names, name) == names.end())
            throw InputError(file.headerPlace(), fmt::format("{} is no known move", excerpt(name)),
                             "Use " + joined(names));
    const ModuleRows modules(file, {}, names);
    std::vector<const Column*> columns(names.size());
    std::ranges::transform(names, columns.begin(),
                           [&](const std::string& name) { return modules.rows.table.find(name); });
    return movesByModule(geometry, modules.keys, modules.places(), [&](std::size_t row, const Transform& nominal) {
        std::array<Triple, 4> values{};
        for (std::size_t i = 0; i < columns.size(); ++i) {
            values[i / 3][i % 3] = columns[i] ? columns[i]->number(row) : 0;
            if (!(std::abs(values[i / 3][i % 3]) <= settings::longestMove))
                throw InputError(modules.rows.placeOf(row), names[i] + " is missing or out of range",
                                 "Write 0 where a module does not move");
        }
        const auto& [localShift, tilt, shift, turn] = values;
        const RigidMove placement = RigidMove::of(nominal), local = RigidMove::inFrameOf(placement, tilt, localShift);
        return local.then(RigidMove::turnAndShift(turn, shift, placement.then(local).offset));
    });
}

} // namespace

MovesFile readMovesFile(const std::filesystem::path& path, const Geometry& geometry) {
    TextFile text = readTextFile(path);
    if (!holdsJson(text)) {
        const CsvFile file(std::move(text));
        return {file.source(), file.has("cx") ? movesToPlacements(file, geometry) : listedMoves(file, geometry)};
    }
    const Geometry second = readDetrayGeometry(text).geometry;
    std::vector<ModuleKey> keys(second.moduleCount());
    for (std::uint32_t module = 0; module < keys.size(); ++module)
        keys[module] = second.keyOf(module);
    return {text.source, movesByModule(
                             geometry, keys, [&](std::size_t) { return second.source; },
                             [&](std::size_t i, const Transform& nominal) {
                                 return RigidMove::between(nominal, second.transforms[i]);
                             })};
}

} // namespace seedbed
