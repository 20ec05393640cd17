// The cuts and weights of the triplet search that some experiments add. All are off by default.
#pragma once

#include "compute/stages/seeding/settings.h"

namespace seedbed::settings {

inline const Setting<double> hitRMin{0,
                                     {.key = "booklet.r_min",
                                      .stage = stages::seeding,
                                      .label = "Hits from r",
                                      .group = "Pairs",
                                      .unit = "mm",
                                      .range = {0, largestCut},
                                      .slider = Slider{0, 200},
                                      .rare = true,
                                      .help = "Only hits at least this far from the beam take part."}};

inline const Setting<double> hitZMin{-infinity,
                                     {.key = "booklet.z_min",
                                      .stage = stages::seeding,
                                      .label = "Hits from z",
                                      .group = "Pairs",
                                      .unit = "mm",
                                      .range = {-infinity, infinity},
                                      .slider = Slider{-3000, 0},
                                      .rare = true,
                                      .help = "Only hits at or above this z take part."}};

inline const Setting<double> hitZMax{infinity,
                                     {.key = "booklet.z_max",
                                      .stage = stages::seeding,
                                      .label = "Hits to z",
                                      .group = "Pairs",
                                      .unit = "mm",
                                      .range = {-infinity, infinity},
                                      .slider = Slider{0, 3000},
                                      .rare = true,
                                      .help = "Only hits at or below this z take part."}};

inline const Setting<std::optional<double>> middleInnerMargin{
    std::nullopt,
    {.key = "booklet.middle_inner_margin",
     .stage = stages::seeding,
     .label = "Middle's inner margin",
     .group = "Pairs",
     .unit = "mm",
     .range = {0, largestCut},
     .slider = Slider{0, 200},
     .whenUnset = "none",
     .rare = true,
     .help = "How far in r a middle hit must be outside the event's innermost hit that takes part."}};

inline const Setting<std::optional<double>> middleOuterMargin{
    std::nullopt,
    {.key = "booklet.middle_outer_margin",
     .stage = stages::seeding,
     .label = "Middle's outer margin",
     .group = "Pairs",
     .unit = "mm",
     .range = {-2, largestCut},
     .slider = Slider{0, 200},
     .whenUnset = "none",
     .rare = true,
     .help = "How far in r a middle hit must be inside the event's outermost hit that takes part."}};

inline const Setting<SettingRows> middleRanges{
    {},
    {.key = "booklet.middle_ranges",
     .stage = stages::seeding,
     .label = "Middle r by z",
     .group = "Pairs",
     .rare = true,
     .help =
         "If there are rows, a middle hit must lie in one. Each has z_min, z_max, r_min and r_max in mm, and a cell "
         "that is left out sets no limit. Rows may touch in z, but not overlap."}};

inline const Setting<double> deltaPhiMax{
    infinity,
    {.key = "booklet.delta_phi_max",
     .stage = stages::seeding,
     .label = "Largest Δφ",
     .group = "Pairs",
     .unit = "rad",
     .range = {0, infinity},
     .slider = Slider{0.001, 1, true},
     .rare = true,
     .help = "The largest difference in φ between the two hits of a pair, even where the least pT and the largest d0 "
             "allow more."}};

inline const Setting<double> maxPtScattering{infinity,
                                             {.key = "booklet.max_pt_scattering",
                                              .stage = stages::seeding,
                                              .label = "Scattering's largest pT",
                                              .group = "Triplets",
                                              .unit = "GeV",
                                              .range = {1e-6, infinity},
                                              .slider = Slider{1, 100, true},
                                              .rare = true,
                                              .help = "In the cut on scattering, a higher pT counts as this one."}};

inline const Setting<double> helixTolerance{
    1,
    {.key = "booklet.helix_tolerance",
     .stage = stages::seeding,
     .label = "Helix tolerance",
     .group = "Triplets",
     .range = {1e-6, 100},
     .slider = Slider{0.1, 10, true},
     .rare = true,
     .help = "Multiplies the square of the least pT in the cuts on bending, but not in the one on scattering."}};

inline const Setting<double> impactWeight{1,
                                          {.key = "booklet.impact_weight",
                                           .stage = stages::seeding,
                                           .label = "Weight of d0",
                                           .group = "Ranking",
                                           .unit = "1/mm",
                                           .range = {0, largestCut},
                                           .slider = Slider{0, 200},
                                           .rare = true,
                                           .help = "What a triplet loses for each mm of d0."}};

inline const Setting<bool> supportInRz{
    false,
    {.key = "booklet.support_in_rz",
     .stage = stages::seeding,
     .label = "Supporters apart in r–z",
     .group = "Ranking",
     .rare = true,
     .help = "Supporters' top hits must differ in their distance from the middle hit in r and z, and not in r. This "
             "suits discs."}};

inline const Setting<double> supportBonus{
    0,
    {.key = "booklet.support_bonus",
     .stage = stages::seeding,
     .label = "Bonus for supporters",
     .group = "Ranking",
     .range = {0, largestCut},
     .slider = Slider{0, 500},
     .rare = true,
     .help = "What a triplet gains once, if it has more supporters than booklet.support_bonus_above."}};

inline const Setting<std::int64_t> supportBonusAbove{
    1,
    {.key = "booklet.support_bonus_above",
     .stage = stages::seeding,
     .label = "Bonus above",
     .group = "Ranking",
     .range = {0, 8},
     .slider = Slider{0, 8},
     .rare = true,
     .help = "A triplet with more supporters than this gains booklet.support_bonus."}};

} // namespace seedbed::settings
