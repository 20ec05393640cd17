#pragma once

#include "compute/base/device/device.h"
#include "compute/base/settings/study.h"

namespace seedbed {
namespace settings {

inline const Setting<std::optional<std::string>> runMemory{
    std::nullopt,
    {.key = "run.memory",
     .stage = stages::run,
     .label = "Memory limit",
     .group = "Device",
     .range = {.low = 1},
     .role = TextRole::Bytes,
     .rare = true,
     .help = "The most memory that a run uses, on the host and the devices together, such as 2 GiB. With auto, three "
             "quarters of each one's."}};

inline const Setting<std::optional<std::string>> runCache{
    std::nullopt,
    {.key = "run.cache",
     .stage = stages::run,
     .label = "Cache limit",
     .group = "Device",
     .role = TextRole::Bytes,
     .rare = true,
     .help =
         "The most disk space for parsed files, which are then parsed once. With auto, 16 GiB; 0 GiB turns it off."}};

inline const Setting<std::optional<std::int64_t>> runWorkGroup{
    std::nullopt,
    {.key = "run.work_group",
     .stage = stages::run,
     .label = "Work-group size",
     .group = "Device",
     .range = {.low = 1},
     .rare = true,
     .help = "Work-items in a group, a power of two. Kernels that are tuned to one size keep it."}};

inline const Setting<std::optional<std::int64_t>> runMaxGroups{
    std::nullopt,
    {.key = "run.max_groups",
     .stage = stages::run,
     .label = "Groups per launch",
     .group = "Device",
     .range = {.low = 1},
     .rare = true,
     .help = "A launch of more work-groups is cut into several, which lets a GPU serve a display between them."}};

inline const Setting<std::optional<std::int64_t>> runStreams{
    std::nullopt,
    {.key = "run.streams",
     .stage = stages::run,
     .label = "Workers",
     .group = "Device",
     .range = {1, 64},
     .rare = true,
     .help = "Batches that a Go has on each device at once, each on a queue of its own. With 1, nothing overlaps."}};

} // namespace settings

// For these, the `run.*` settings must be in range.

DeviceOptions deviceOptions(const Study& study);
/// The most that reading and computing may hold in the host's memory.
std::uint64_t hostBudgetBytes(const Study& study);
std::uint64_t cacheLimitBytes(const Study& study);

} // namespace seedbed
