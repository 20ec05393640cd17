#pragma once

#include "compute/base/device/tuning.h"
#include "compute/base/settings/study.h"
#include "kernels/stages/seeding/seed.h"
#include "kernels/stages/tracks/follow_rules.h"

#include <memory>

namespace seedbed {

/// One row of `tracks.passes`, worked out.
struct Pass {
    Study study; ///< with the row's cells in place of the settings that they override
    shared::FollowRules rules{};
    std::optional<FollowTuning> tuning; ///< without it, what suits the device
    /// Another program's, as rows of a batch's grid. If there are such, the pass follows those whose hits are free.
    std::shared_ptr<const std::vector<shared::Seed>> outsideSeeds;
};

/// The setting that a pass's cell of this name overrides; null if there is none.
const SettingInfo* settingOfPassCell(std::string_view name);

bool passCanOverride(const SettingInfo& info);
/// What a cell such as "x0.5" comes to. Nothing for any other, or if the setting is `auto`.
std::optional<double> multipleInCell(const SettingInfo& info, std::string_view cell, const Study& study);
/// Whether every pass has a value or a factor of its own, so that none uses the setting as it stands.
bool isOnlyABase(const SettingInfo& info, const Study& study);
/// Whether every pass has a value of its own for the setting, and no multiple of the study's.
bool everyPassOverrides(const SettingInfo& info, const Study& study);

/// The names that a pass's cells can have.
std::vector<std::string> passCellNames();

/// For crowded events, where chance line-ups outrank a particle's own seed. It puts tight passes with many seeds in
/// front of `rows`, to thin the hits out. They are variants of its first row, which must exist.
SettingRows withThinningPasses(const SettingRows& rows);

/// The settings must be within their ranges. Throws SettingError for a cell that cannot be read, or whose value is out
/// of its setting's range.
std::vector<Pass> planPasses(const Study& study);

} // namespace seedbed
