#include "compute/stages/misalign/misalignment.h"

#include "compute/base/core/parallel.h"
#include "compute/base/core/repeatable.h"
#include "compute/base/core/text.h"
#include "compute/base/expression/evaluate.h"
#include "compute/stages/misalign/rigid_move.h"
#include "compute/stages/misalign/settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

Triple tripleOf(const Study& study, const Setting<std::vector<double>>& setting) {
    const std::vector<double> values = study[setting];
    return {values.at(0), values.at(1), values.at(2)};
}

std::optional<Expression> moduleFilter(const Study& study) {
    return checkFilter(scopeOf(modulesSchema(), study),
                       {std::string(settings::misalignWhere.key), study[settings::misalignWhere]});
}

/// Which modules the filter selects, judged where the geometry puts them.
std::vector<std::uint8_t> chooseModules(const Dataset& data, const Expression& filter) {
    const Placements none{data.geometry->transforms, std::vector<Vector3>(data.geometry->moduleCount())};
    const Column holds = evaluate(modulesTable(data, none, data.moduleHits), filter);
    std::vector<std::uint8_t> chosen(holds.size());
    for (std::size_t module = 0; module < chosen.size(); ++module)
        chosen[module] = holds.integer(module) != 0;
    return chosen;
}

/// A file whose moves are all filtered out would have no effect.
void requireAChosenMove(const MovesFile& file, std::span<const std::uint8_t> chosen) {
    bool movesAny = false;
    for (std::size_t module = 0; module < chosen.size(); ++module) {
        if (file.moves[module] == RigidMove())
            continue;
        if (chosen[module] != 0)
            return;
        movesAny = true;
    }
    if (movesAny)
        throw InputError({file.source.path}, "misalign.where selects none of the modules that this file moves",
                         "Widen misalign.where, or leave it blank");
}

void checkSelection(const Dataset& data, const Expression& filter, std::vector<Problem>& problems) {
    if (std::ranges::count(chooseModules(data, filter), 1) > 0)
        return;
    const ModuleLayer &first = data.geometry->layers.front(), &last = data.geometry->layers.back();
    problems.push_back({std::string(settings::misalignWhere.key),
                        fmt::format("This selects none of the {}, whose volume_id runs from {} to {}. Check it against "
                                    "the modules table, or leave it blank to move them all.",
                                    counted(data.geometry->moduleCount(), "module"), first.volumeId, last.volumeId)});
}

/// The moves that the settings ask for, in the order in which they apply.
struct MoveRecipe {
    std::vector<RigidMove> fromFile; ///< for each module, or none
    Triple shift;
    Triple tilt;
    std::uint64_t seed;
    RigidMove rigid;

    bool isRandom() const { return shift != Triple{} || tilt != Triple{}; }

    RigidMove moveOf(std::uint32_t module, const ModuleKey& key, const RigidMove& nominal) const {
        RigidMove move = fromFile.empty() ? RigidMove() : fromFile[module];
        if (isRandom()) {
            repeatable::Random random{seed, key.volumeId, key.layerId, key.moduleId};
            // The shift is drawn first, even at no width, so that changing one width leaves the other draws as they
            // were.
            const auto draw = [&](const Triple& widths) {
                return Triple{widths[0] * random.gaussian(), widths[1] * random.gaussian(),
                              widths[2] * random.gaussian()};
            };
            const Triple drawnShift = draw(shift);
            const Triple drawnTilt = tilt == Triple{} ? tilt : draw(tilt);
            move = move.then(RigidMove::inFrameOf(nominal.then(move), drawnTilt, drawnShift));
        }
        return move.then(rigid);
    }
};

void moveModule(Misalignment& plan, const MoveRecipe& recipe, const Geometry& geometry, std::uint32_t module) {
    const RigidMove nominal = RigidMove::of(geometry.transforms[module]);
    const RigidMove move = recipe.moveOf(module, geometry.keyOf(module), nominal);
    if (move == RigidMove())
        return; // arithmetic would turn −0 into +0, and so a φ of −π into π
    const RigidMove placed = nominal.then(move);
    // A tilt leaves rounding errors of 10⁻¹³ mm, which are no shift.
    const auto shiftAlong = [&](int i) {
        const double shift = placed.offset[i] - nominal.offset[i];
        return std::abs(shift) < 1e-10 ? 0.0F : static_cast<float>(shift);
    };
    plan.shifts[module] = {shiftAlong(0), shiftAlong(1), shiftAlong(2)};
    plan.transforms[module] = placed.rounded();
    plan.motions[module] = move.motion();
}

void moveModules(Misalignment& plan, const MoveRecipe& recipe, const Geometry& geometry,
                 std::span<const std::uint8_t> chosen) {
    constexpr std::size_t modulesInTask = 512; // about 0.2 ms on an H200's Xeon
    const std::size_t count = geometry.moduleCount();
    plan.motions.resize(count);
    parallelForRuns(count, modulesInTask, [&](std::size_t first, std::size_t end) {
        for (std::size_t module = first; module < end; ++module)
            if (chosen[module] != 0)
                moveModule(plan, recipe, geometry, module);
    });
}

} // namespace

Misalignment planMisalignment(const Study& study, const Dataset& data) {
    const std::vector<double> smear = study[settings::inputSmear];
    Misalignment plan;
    plan.smearAround = static_cast<float>(smear.at(0));
    plan.smearAlong = static_cast<float>(smear.at(1));
    const Triple turn = tripleOf(study, settings::misalignTurn), offset = tripleOf(study, settings::misalignOffset);
    MoveRecipe recipe{{},
                      tripleOf(study, settings::misalignShift),
                      tripleOf(study, settings::misalignTilt),
                      static_cast<std::uint64_t>(study[settings::misalignSeed]),
                      RigidMove::turnAndShift(turn, offset)};
    const bool anyRigid = turn != Triple{} || offset != Triple{};
    if (!data.geometry) {
        plan.motions.assign(anyRigid ? 1 : 0, recipe.rigid.motion());
        return plan;
    }
    const Geometry& geometry = *data.geometry;
    plan.transforms = geometry.transforms;
    plan.shifts.resize(geometry.moduleCount());
    const std::optional<Expression> filter = moduleFilter(study);
    const std::vector<std::uint8_t> chosen =
        filter ? chooseModules(data, *filter) : std::vector<std::uint8_t>(geometry.moduleCount(), 1);
    if (const std::string path = study[settings::misalignFile].value_or(""); !path.empty()) {
        MovesFile file = readMovesFile(path, geometry);
        requireAChosenMove(file, chosen);
        recipe.fromFile = std::move(file.moves);
        plan.file = file.source;
    }
    if (!anyRigid && !recipe.isRandom() && !plan.file)
        return plan;
    moveModules(plan, recipe, geometry, chosen);
    if (!filter && !recipe.isRandom() && !plan.file)
        plan.motions.resize(1);
    return plan;
}

Study withoutMisalignment(Study study) {
    for (const SettingInfo* setting : allSettings())
        if (setting->key.starts_with("misalign."))
            study.setValue(setting->key, setting->defaultValue);
    return study;
}

std::optional<std::string> exactPositionsWarning(const Study& study, const Dataset& data) {
    if (!data.exactPositions || study[settings::inputSmear] != std::vector{0.0, 0.0})
        return std::nullopt;
    return "The positions are the simulation's exact ones, so the results are optimistic. input.smear gives them a "
           "resolution.";
}

std::vector<Problem> findDetectorProblems(const Study& study, const Dataset* data) {
    std::vector<Problem> problems;
    try {
        // A first look has not counted all of the modules' hits.
        if (const std::optional<Expression> filter = moduleFilter(study);
            filter && data && data->geometry && !data->firstLook)
            checkSelection(*data, *filter, problems);
    } catch (const ExpressionError& error) {
        problems.push_back(error.problem());
    }
    if (!data)
        return problems;
    for (const SettingInfo* setting : std::initializer_list<const SettingInfo*>{
             &settings::misalignShift, &settings::misalignTilt, &settings::misalignWhere, &settings::misalignFile}) {
        const Value& value = study.value(setting->key);
        if (value == setting->defaultValue || value == Value(std::string()))
            continue;
        if (!data->geometry)
            problems.push_back({std::string(setting->key),
                                "This needs the modules, and the input has no geometry. Give one in input.detector."});
        else if (geometryMisfits(*data))
            problems.push_back(
                {std::string(setting->key),
                 "The geometry does not fit the hits, so they would move with the wrong modules. Check input.detector.",
                 Severity::Caution});
    }
    return problems;
}

} // namespace seedbed
