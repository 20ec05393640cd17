#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed::stages {
inline constexpr StageId misalign{"misalign"};
} // namespace seedbed::stages

namespace seedbed::settings {

constexpr double longestMove = 1e6; // mm
constexpr double largestTurn = 6.2832;

inline const Setting<std::vector<double>> misalignShift{
    {0, 0, 0},
    {.key = "misalign.shift",
     .stage = stages::misalign,
     .label = "Module shift",
     .group = "Random moves",
     .unit = "mm",
     .range = {0, longestMove},
     .slider = Slider{0, 0.5},
     .parts = {"u", "v", "w"},
     .help =
         "Gaussian widths of each module's shift in its own frame: u and v lie in its plane, and w is its normal."}};

inline const Setting<std::vector<double>> misalignTilt{
    {0, 0, 0},
    {.key = "misalign.tilt",
     .stage = stages::misalign,
     .label = "Module tilt",
     .group = "Random moves",
     .unit = "rad",
     .range = {0, largestTurn},
     .slider = Slider{0, 0.01},
     .parts = {"u", "v", "w"},
     .help = "Gaussian widths of each module's turn about its own axes, through its centre."}};

inline const Setting<std::int64_t> misalignSeed{0,
                                                {.key = "misalign.seed",
                                                 .stage = stages::misalign,
                                                 .label = "Random seed",
                                                 .group = "Random moves",
                                                 .range = {.low = 0},
                                                 .help = "A module's random move depends on this and its id alone."}};

inline const Setting<std::vector<double>> misalignOffset{
    {0, 0, 0},
    {.key = "misalign.offset",
     .stage = stages::misalign,
     .label = "Offset",
     .group = "Rigid move",
     .unit = "mm",
     .range = {-longestMove, longestMove},
     .slider = Slider{-5, 5},
     .parts = {"x", "y", "z"},
     .help = "Moves the chosen modules together, after the turn."}};

inline const Setting<std::vector<double>> misalignTurn{
    {0, 0, 0},
    {.key = "misalign.turn",
     .stage = stages::misalign,
     .label = "Turn",
     .group = "Rigid move",
     .unit = "rad",
     .range = {-largestTurn, largestTurn},
     .slider = Slider{-0.01, 0.01},
     .parts = {"x", "y", "z"},
     .help = "Turns the chosen modules together about the x, then y, then z axis through the origin."}};

inline const Setting<std::string> misalignWhere{
    "",
    {.key = "misalign.where",
     .stage = stages::misalign,
     .label = "Move modules where",
     .group = "Modules",
     .role = TextRole::Expression,
     .refersTo = "define.*",
     .help = "Only the modules for which this holds are moved, as in volume_id == 8 and cz > 0. Blank means all."}};

inline const Setting<std::optional<std::string>> misalignFile{
    std::nullopt,
    {.key = "misalign.file",
     .stage = stages::misalign,
     .label = "File of moves",
     .group = "Modules",
     .role = TextRole::Path,
     .whenUnset = "none",
     .help = "A CSV file with a move for each module, or a second geometry that says where the modules really are."}};

inline const Setting<std::vector<double>> inputSmear{
    {0, 0},
    {.key = "input.smear",
     .stage = stages::misalign,
     .label = "Smear hits",
     .group = "Resolution",
     .unit = "mm",
     .range = {0, longestMove},
     .slider = Slider{0, 0.5},
     .parts = {"around", "along"},
     .help = "Gaussian widths added to each hit, around the beam and along its layer's axis. The draw depends on the "
             "event and the hit's id alone."}};

inline const Setting<double> inputEfficiency{
    1,
    {.key = "input.efficiency",
     .stage = stages::misalign,
     .label = "Hit efficiency",
     .group = "Lost hits",
     .range = {0, 1},
     .slider = Slider{0.5, 1},
     .help = "The share of the hits that every sensor records. The others are lost at random."}};

inline const Setting<SettingRows> inputSensors{
    {},
    {.key = "input.sensors",
     .stage = stages::misalign,
     .label = "Layers and modules",
     .group = "Lost hits",
     .help = "Rows for the layers and modules that are off or inefficient. A row picks them by volume_id, layer_id and "
             "module_id, each a number or a list, and multiplies their efficiency by its own; 0 is off. A click on the "
             "Grid page writes one."}};

inline const Setting<std::int64_t> inputEfficiencySeed{
    0,
    {.key = "input.efficiency_seed",
     .stage = stages::misalign,
     .label = "Random seed",
     .group = "Lost hits",
     .range = {.low = 0},
     .rare = true,
     .help = "Whether a hit is lost depends on this, its event and its id alone."}};

} // namespace seedbed::settings
