#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed::stages {
inline constexpr StageId select{"select"};
} // namespace seedbed::stages

namespace seedbed::settings {

inline const Setting<std::string> inputWhere{
    "",
    {.key = "input.where",
     .stage = stages::select,
     .label = "Keep hits where",
     .group = "Selection",
     .role = TextRole::Expression,
     .help = "Only the hits for which this holds go on, as in r < 200 and abs(z) < 600."}};

inline const Setting<std::string> defines{
    "",
    {.key = "define.*",
     .stage = stages::select,
     .label = "Derived columns",
     .group = "Selection",
     .role = TextRole::Expression,
     .help = "A name for an expression, which other expressions can use. One that hits can supply becomes their "
             "column."}};

} // namespace seedbed::settings
