#include "compute/base/core/text.h"
#include "compute/input/geometry/geometry_file.h"
#include "compute/stages/misalign/rigid_move.h"
#include "compute/stages/misalign/settings.h"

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

std::vector<std::string> moveColumns() {
    return {"shift_u", "shift_v", "shift_w", "tilt_u", "tilt_v", "tilt_w",
            "shift_x", "shift_y", "shift_z", "turn_x", "turn_y", "turn_z"};
}

/// The move that other programs mean by a name such as rot_z, dx or alpha; empty if there is none.
std::string moveMeantBy(std::string_view name) {
    constexpr std::array<std::string_view, 3> angles{"alpha", "beta", "gamma"};
    for (std::size_t i = 0; i < angles.size(); ++i)
        if (name.ends_with(angles[i]))
            return std::string("tilt_") + "uvw"[i];
    const std::size_t last = name.find_last_of("uvwxyz");
    if (name.empty() || last + 1 != name.size())
        return {};
    std::string_view stem = name.substr(0, last);
    stem.remove_suffix(stem.ends_with('_') ? 1 : 0);
    const auto isOneOf = [&](std::initializer_list<std::string_view> stems) {
        return std::ranges::find(stems, stem) != stems.end();
    };
    if (isOneOf({"r", "dr", "rot", "drot", "rotation", "rotate", "angle", "turn", "tilt"}))
        return std::string(name.back() < 'x' ? "tilt_" : "turn_") + name.back();
    if (isOneOf({"", "d", "delta", "t", "trans", "translation", "offset", "move", "shift"}))
        return std::string("shift_") + name.back();
    return {};
}

/// A column that is passed over would leave its modules in place without a word.
void requireOnlyMoves(const CsvFile& file) {
    std::vector<std::string> known = moveColumns();
    known.insert(known.end(), {"volume_id", "layer_id", "module_id", "geometry_id"});
    for (const std::string& name : file.header().names) {
        if (name.empty() || std::ranges::find(known, name) != known.end()) // row numbers have no name
            continue;
        const std::string meant = moveMeantBy(name).empty() ? nearest(name, known) : moveMeantBy(name);
        const std::string remedy =
            meant.empty() ? "Remove it" : fmt::format("If it means {}, rename it; otherwise remove it", meant);
        throw InputError(file.headerPlace(), fmt::format("{} is no known move", excerpt(name)),
                         fmt::format("{}. The moves are {}", remedy, joined(moveColumns())));
    }
}

/// The modules' table says in `shift_x`, `shift_y` and `shift_z` how far its centres have moved. It has no other move.
std::vector<RigidMove> movesToPlacements(const CsvFile& file, const Geometry& geometry) {
    const std::vector<std::string> shifts{"shift_x", "shift_y", "shift_z"};
    const std::string remedy = "Keep either the moves, or cx and the other columns that place a module";
    for (const std::string& name : file.header().names)
        if (name.size() > 1 && !moveMeantBy(name).empty() && std::ranges::find(shifts, name) == shifts.end())
            throw InputError(file.headerPlace(), fmt::format("{} has no effect beside cx", excerpt(name)), remedy);
    const ModuleRows modules(file, placementColumns(), shifts);
    const std::vector<Transform> placements = modules.transforms();
    const auto moveOf = [&](std::size_t row, const Transform& nominal) {
        requireRigid(placements[row], row, modules.places());
        constexpr std::array axes{&Vector3::x, &Vector3::y, &Vector3::z};
        for (std::size_t i = 0; i < axes.size(); ++i) {
            const Column* shift = modules.rows.table.find(shifts[i]);
            const float centre = placements[row].centre.*axes[i];
            if (shift && centre == nominal.centre.*axes[i] &&
                std::abs(shift->number(row)) > 1e-6 * (1 + std::abs(centre)))
                throw InputError(modules.rows.placeOf(row), shifts[i] + " has no effect beside cx", remedy);
        }
        return RigidMove::between(nominal, placements[row]);
    };
    return movesByModule(geometry, modules.keys, modules.places(), moveOf, file.has("geometry_id"));
}

std::vector<RigidMove> listedMoves(const CsvFile& file, const Geometry& geometry) {
    requireOnlyMoves(file);
    const std::vector<std::string> names = moveColumns();
    if (std::ranges::none_of(names, [&](const std::string& name) { return file.has(name); }))
        throw file.lacks("that moves a module", "Give any of " + joined(names));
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
