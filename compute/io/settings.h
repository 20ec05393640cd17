#pragma once

#include "compute/study/setting.h"

namespace seedbed::settings {

inline const Setting<std::vector<std::string>> inputPaths{
    {},
    {.key = "input.paths",
     .stage = Stage::Input,
     .label = "Input",
     .role = TextRole::Path,
     .help = "Files or folders of hits, or example:silicon or example:tpc."}};

inline const Setting<std::vector<double>> inputBeam{
    {0, 0},
    {.key = "input.beam",
     .stage = Stage::Input,
     .label = "Beam position",
     .unit = "mm",
     .parts = {"x", "y"},
     .help = "Where the beam crosses the x–y plane. r and φ are measured from here."}};

} // namespace seedbed::settings
