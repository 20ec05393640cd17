// The limits that both reading and computing keep to.
#pragma once

#include "compute/study/setting.h"

namespace seedbed::settings {

inline const Setting<std::optional<std::string>> runMemory{
    std::nullopt,
    {.key = "run.memory",
     .stage = Stage::Run,
     .label = "Memory limit",
     .group = "Device",
     .range = {.low = 1},
     .role = TextRole::Bytes,
     .rare = true,
     .help = "The most working memory that jobs may use, such as 2 GiB. With auto, three quarters of the device's."}};

inline const Setting<std::optional<std::string>> runCache{
    std::nullopt,
    {.key = "run.cache",
     .stage = Stage::Run,
     .label = "Cache limit",
     .group = "Device",
     .role = TextRole::Bytes,
     .rare = true,
     .help =
         "The most disk space for parsed files, which are then parsed once. With auto, 16 GiB; 0 GiB turns it off."}};

} // namespace seedbed::settings
