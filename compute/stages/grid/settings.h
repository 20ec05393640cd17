#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed::stages {
inline constexpr StageId grid{"grid"};
} // namespace seedbed::stages

namespace seedbed {

enum class AxisChoice { Auto, Z, R };
enum class Outside { Clamp, Drop };
enum class Strategy { Auto, Local, Mixed, Global };

namespace settings {

constexpr double mostBins = 1 << 20;

inline const Setting<std::int64_t> gridBins{32,
                                            {.key = "grid.bins",
                                             .stage = stages::grid,
                                             .label = "z or r bins",
                                             .group = "Cells",
                                             .range = {1, mostBins},
                                             .slider = Slider{1, 1024, true},
                                             .help = "Bins along each layer's axis: z in a barrel, r in a disc."}};

inline const Setting<std::int64_t> gridPhiBins{128,
                                               {.key = "grid.phi_bins",
                                                .stage = stages::grid,
                                                .label = "φ bins",
                                                .group = "Cells",
                                                .range = {1, mostBins},
                                                .slider = Slider{1, 1024, true},
                                                .help = "Bins around the beam, from −π."}};

inline const Setting<AxisChoice> gridAxis{
    AxisChoice::Auto,
    {.key = "grid.axis",
     .stage = stages::grid,
     .label = "Axis",
     .group = "Cells",
     .choices = {"auto", "z", "r"},
     .help = "With auto, discs are binned in r and barrels in z. Otherwise every layer uses this axis."}};

inline const Setting<std::optional<double>> gridZMin{std::nullopt,
                                                     {.key = "grid.z_min",
                                                      .stage = stages::grid,
                                                      .label = "z from",
                                                      .group = "Range",
                                                      .unit = "mm",
                                                      .whenUnset = "layer's extent",
                                                      .help = "The low edge in layers that are binned in z."}};

inline const Setting<std::optional<double>> gridZMax{
    std::nullopt,
    {.key = "grid.z_max",
     .stage = stages::grid,
     .label = "z to",
     .group = "Range",
     .unit = "mm",
     .whenUnset = "layer's extent",
     .help = "The high edge in layers that are binned in z. A hit on it is outside."}};

inline const Setting<std::optional<double>> gridRMin{std::nullopt,
                                                     {.key = "grid.r_min",
                                                      .stage = stages::grid,
                                                      .label = "r from",
                                                      .group = "Range",
                                                      .unit = "mm",
                                                      .range = {.low = 0},
                                                      .whenUnset = "layer's extent",
                                                      .help = "The low edge in layers that are binned in r."}};

inline const Setting<std::optional<double>> gridRMax{
    std::nullopt,
    {.key = "grid.r_max",
     .stage = stages::grid,
     .label = "r to",
     .group = "Range",
     .unit = "mm",
     .range = {.low = 0, .aboveLow = true},
     .whenUnset = "layer's extent",
     .help = "The high edge in layers that are binned in r. A hit on it is outside."}};

inline const Setting<Outside> gridOutside{
    Outside::Clamp,
    {.key = "grid.outside",
     .stage = stages::grid,
     .label = "Hits outside",
     .group = "Range",
     .choices = {"clamp", "drop"},
     .help =
         "Hits outside a range that you set are counted, then go to the edge bins (clamp) or are left out (drop)."}};

inline const Setting<Strategy> gridStrategy{
    Strategy::Auto,
    {.key = "grid.strategy",
     .stage = stages::grid,
     .label = "Strategy",
     .group = "Device",
     .choices = {"auto", "local", "mixed", "global"},
     .rare = true,
     .help = "What the device keeps in local memory: a whole layer (local), its counters (mixed) or nothing (global). "
             "It changes the time, never the result."}};

} // namespace settings
} // namespace seedbed
