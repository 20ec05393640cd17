#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed::stages {
inline constexpr StageId sorting{"sorting"};
} // namespace seedbed::stages

namespace seedbed::settings {

constexpr double mostRows = 1 << 30;

inline const Setting<std::optional<std::int64_t>> bookletFirstRow{
    std::nullopt,
    {.key = "booklet.first_row",
     .stage = stages::sorting,
     .label = "First row",
     .group = "Scheduling",
     .range = {0, mostRows},
     .whenUnset = "all rows",
     .rare = true,
     .help = "Seeds whose first hit is in an earlier layer are left out. Layers count from 0."}};

inline const Setting<std::optional<std::int64_t>> bookletLastRow{
    std::nullopt,
    {.key = "booklet.last_row",
     .stage = stages::sorting,
     .label = "Last row",
     .group = "Scheduling",
     .range = {0, mostRows},
     .whenUnset = "all rows",
     .rare = true,
     .help = "Seeds whose first hit is in a later layer are left out. Layers count from 0."}};

} // namespace seedbed::settings
