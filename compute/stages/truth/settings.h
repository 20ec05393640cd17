#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed::stages {
inline constexpr StageId truth{"truth"};
} // namespace seedbed::stages

namespace seedbed::settings {

inline const Setting<double> truthMinPt{1,
                                        {.key = "truth.min_pt",
                                         .stage = stages::truth,
                                         .label = "Target pT from",
                                         .group = "Targets",
                                         .unit = "GeV",
                                         .range = {.low = 0},
                                         .slider = Slider{0.05, 20, true},
                                         .help = "Only particles with at least this transverse momentum are targets."}};

inline const Setting<double> truthMaxPt{infinity,
                                        {.key = "truth.max_pt",
                                         .stage = stages::truth,
                                         .label = "Target pT to",
                                         .group = "Targets",
                                         .unit = "GeV",
                                         .range = {0, infinity, true},
                                         .slider = Slider{0.1, 100, true},
                                         .help = "Only particles with less transverse momentum are targets."}};

inline const Setting<double> truthMaxEta{2.5,
                                         {.key = "truth.max_eta",
                                          .stage = stages::truth,
                                          .label = "Target |η| to",
                                          .group = "Targets",
                                          .range = {0, infinity},
                                          .slider = Slider{0, 6},
                                          .help = "Only particles within this pseudorapidity are targets."}};

inline const Setting<double> truthMaxVertexR{
    2,
    {.key = "truth.max_vertex_r",
     .stage = stages::truth,
     .label = "Target vertex r to",
     .group = "Targets",
     .unit = "mm",
     .range = {0, infinity},
     .help = "Only particles made this close to the beam are targets, which leaves out most secondaries."}};

inline const Setting<std::int64_t> truthMinLayers{
    3,
    {.key = "truth.min_layers",
     .stage = stages::truth,
     .label = "Target layers from",
     .group = "Targets",
     .range = {0, 1 << 30},
     .help = "Only particles with hits in this many layers are targets. Layers are counted before "
             "input.sensors and input.where."}};

inline const Setting<bool> truthCheck{
    true,
    {.key = "truth.check",
     .stage = stages::truth,
     .label = "Check the truth",
     .group = "Targets",
     .rare = true,
     .help =
         "Give no rates where the truth does not fit the hits, or the events contradict each other. Turn it off for "
         "a detector whose tracks are far from helices and lines."}};

} // namespace seedbed::settings
