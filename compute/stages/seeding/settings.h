#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed::stages {
inline constexpr StageId seeding{"seeding"};
} // namespace seedbed::stages

namespace seedbed {

enum class Method { Triplets, Links };

namespace settings {

/// Lengths, momenta and fields end here, which keeps their squares and products within a float.
constexpr double largestCut = 1e6;

/// In mm². The cuts allow a variance only once, so this is a whole pixel of 50 µm: 3.5 times its resolution.
constexpr double pixelVariance = 0.0025;

inline const Setting<Method> bookletMethod{Method::Triplets,
                                           {.key = "booklet.method",
                                            .stage = stages::seeding,
                                            .label = "Method",
                                            .group = "Method",
                                            .choices = {"triplets", "links"},
                                            .help = "Triplets fits a helix through three hits, as ACTS does. Links "
                                                    "chains hits over many rows, as ALICE's TPC tracker does."}};

inline const Setting<double> minPt{0.5,
                                   {.key = "booklet.min_pt",
                                    .stage = stages::seeding,
                                    .label = "Least pT",
                                    .group = "Tracks to look for",
                                    .unit = "GeV",
                                    .range = {1e-6, largestCut},
                                    .slider = Slider{0.1, 10, true},
                                    .help = "The lowest pT to look for. Lowering it widens the φ window and the "
                                            "scattering allowed, and so costs time."}};

inline const Setting<double> field{
    2,
    {.key = "booklet.field",
     .stage = stages::seeding,
     .label = "Magnetic field",
     .group = "Tracks to look for",
     .unit = "T",
     .range = {-largestCut, largestCut},
     .slider = Slider{0, 5},
     .help =
         "The field along z, which turns curvature into pT. Its sign gives the charge, and 0 means straight lines."}};

inline const Setting<double> impactMax{3,
                                       {.key = "booklet.impact_max",
                                        .stage = stages::seeding,
                                        .label = "Largest d0",
                                        .group = "Tracks to look for",
                                        .unit = "mm",
                                        .range = {0, largestCut},
                                        .slider = Slider{0.1, 30, true},
                                        .help = "How far from the beam a track may pass, across it."}};

inline const Setting<double> vertexZMin{-250,
                                        {.key = "booklet.vertex_z_min",
                                         .stage = stages::seeding,
                                         .label = "Least vertex z",
                                         .group = "Tracks to look for",
                                         .unit = "mm",
                                         .range = {-infinity, infinity},
                                         .slider = Slider{-500, 0},
                                         .help = "The line through a pair must meet the beam at or above this z."}};

inline const Setting<double> vertexZMax{250,
                                        {.key = "booklet.vertex_z_max",
                                         .stage = stages::seeding,
                                         .label = "Largest vertex z",
                                         .group = "Tracks to look for",
                                         .unit = "mm",
                                         .range = {-infinity, infinity},
                                         .slider = Slider{0, 500},
                                         .help = "The line through a pair must meet the beam at or below this z."}};

inline const Setting<double> cotThetaMax{
    10.01788,
    {.key = "booklet.cot_theta_max",
     .stage = stages::seeding,
     .label = "Largest cot θ",
     .group = "Tracks to look for",
     .range = {0, largestCut},
     .slider = Slider{0.5, 30, true},
     .help =
         "The steepest pair, as |Δz| / Δr. It is sinh of the largest |η|: 6.05 for 2.5, 10.02 for 3 and 27.29 for 4."}};

inline const Setting<double> rMax{200,
                                  {.key = "booklet.r_max",
                                   .stage = stages::seeding,
                                   .label = "Hits within r",
                                   .group = "Pairs",
                                   .unit = "mm",
                                   .range = {0, infinity, true},
                                   .slider = Slider{50, 1200, true},
                                   .help = "Only hits closer to the beam than this take part."}};

inline const Setting<double> middleRMin{0,
                                        {.key = "booklet.middle_r_min",
                                         .stage = stages::seeding,
                                         .label = "Least middle r",
                                         .group = "Pairs",
                                         .unit = "mm",
                                         .range = {0, largestCut},
                                         .slider = Slider{0, 300},
                                         .help = "The least r of a middle hit."}};

inline const Setting<double> middleRMax{infinity,
                                        {.key = "booklet.middle_r_max",
                                         .stage = stages::seeding,
                                         .label = "Largest middle r",
                                         .group = "Pairs",
                                         .unit = "mm",
                                         .range = {0, infinity},
                                         .slider = Slider{0, 300},
                                         .help = "The largest r of a middle hit."}};

inline const Setting<double> deltaRMin{20,
                                       {.key = "booklet.delta_r_min",
                                        .stage = stages::seeding,
                                        .label = "Least Δr",
                                        .group = "Pairs",
                                        .unit = "mm",
                                        .range = {1e-6, largestCut},
                                        .slider = Slider{1, 100, true},
                                        .help = "The least difference in r between the two hits of a pair."}};

inline const Setting<double> deltaRMax{100,
                                       {.key = "booklet.delta_r_max",
                                        .stage = stages::seeding,
                                        .label = "Largest Δr",
                                        .group = "Pairs",
                                        .unit = "mm",
                                        .range = {0, infinity, true},
                                        .slider = Slider{10, 500, true},
                                        .help = "The largest difference in r between the two hits of a pair."}};

inline const Setting<double> deltaZMax{infinity,
                                       {.key = "booklet.delta_z_max",
                                        .stage = stages::seeding,
                                        .label = "Largest Δz",
                                        .group = "Pairs",
                                        .unit = "mm",
                                        .range = {0, infinity},
                                        .slider = Slider{10, 2000, true},
                                        .rare = true,
                                        .help = "The largest difference in z between the two hits of a pair."}};

inline const Setting<std::optional<double>> bottomDeltaRMin{
    std::nullopt,
    {.key = "booklet.bottom_delta_r_min",
     .stage = stages::seeding,
     .label = "Least bottom Δr",
     .group = "Pairs",
     .unit = "mm",
     .range = {1e-6, largestCut},
     .whenUnset = "as Least Δr",
     .rare = true,
     .help = "The least difference in r between the middle and the bottom hit."}};

inline const Setting<std::optional<double>> bottomDeltaRMax{
    std::nullopt,
    {.key = "booklet.bottom_delta_r_max",
     .stage = stages::seeding,
     .label = "Largest bottom Δr",
     .group = "Pairs",
     .unit = "mm",
     .range = {0, infinity, true},
     .whenUnset = "as Largest Δr",
     .rare = true,
     .help = "The largest difference in r between the middle and the bottom hit."}};

inline const Setting<std::optional<double>> topDeltaRMin{
    std::nullopt,
    {.key = "booklet.top_delta_r_min",
     .stage = stages::seeding,
     .label = "Least top Δr",
     .group = "Pairs",
     .unit = "mm",
     .range = {1e-6, largestCut},
     .whenUnset = "as Least Δr",
     .rare = true,
     .help = "The least difference in r between the middle and the top hit."}};

inline const Setting<std::optional<double>> topDeltaRMax{
    std::nullopt,
    {.key = "booklet.top_delta_r_max",
     .stage = stages::seeding,
     .label = "Largest top Δr",
     .group = "Pairs",
     .unit = "mm",
     .range = {0, infinity, true},
     .whenUnset = "as Largest Δr",
     .rare = true,
     .help = "The largest difference in r between the middle and the top hit."}};

inline const Setting<double> sigmaScattering{
    5,
    {.key = "booklet.sigma_scattering",
     .stage = stages::seeding,
     .label = "Scattering allowed",
     .group = "Triplets",
     .unit = "σ",
     .range = {0, largestCut},
     .slider = Slider{0.5, 50, true},
     .help = "How far a triplet may kink in the r–z plane, in widths of multiple scattering at its own pT. Without a "
             "field it holds in both planes, at the least pT."}};

inline const Setting<double> radiationLength{
    0.05,
    {.key = "booklet.radiation_length",
     .stage = stages::seeding,
     .label = "Assumed material",
     .group = "Triplets",
     .unit = "X₀",
     .range = {1e-6, 100},
     .slider = Slider{0.001, 1, true},
     .help = "The thickness that the scattering cut allows for between two hits, in radiation lengths. More only "
             "loosens that cut, and no hit moves. To see what material does to tracks, change a layer on the Design "
             "page, or in example.layers."}};

inline const Setting<double> varianceR{
    pixelVariance,
    {.key = "booklet.variance_r",
     .stage = stages::seeding,
     .label = "Variance of r",
     .group = "Triplets",
     .unit = "mm²",
     .range = {0, largestCut},
     .rare = true,
     .help =
         "The variance of every hit's r, unless the input has a var_r column. The default is (50 µm)², one pixel."}};

inline const Setting<double> varianceZ{
    pixelVariance,
    {.key = "booklet.variance_z",
     .stage = stages::seeding,
     .label = "Variance of z",
     .group = "Triplets",
     .unit = "mm²",
     .range = {0, largestCut},
     .rare = true,
     .help =
         "The variance of every hit's z, unless the input has a var_z column. The default is (50 µm)², one pixel."}};

inline const Setting<std::int64_t> seedsPerMiddle{
    2,
    {.key = "booklet.seeds_per_middle",
     .stage = stages::seeding,
     .label = "Seeds per middle hit",
     .group = "Ranking",
     .range = {1, 1e9},
     .slider = Slider{1, 20},
     .help =
         "How many triplets each middle hit keeps as seeds. Those with more supporters and a smaller d0 come first."}};

inline const Setting<double> kinkWeight{
    0,
    {.key = "booklet.kink_weight",
     .stage = stages::seeding,
     .label = "Weight of a kink",
     .group = "Ranking",
     .range = {0, largestCut},
     .slider = Slider{0, 50},
     .rare = true,
     .help = "What a triplet loses for the largest kink allowed, as it loses 1 for each mm of d0. A smaller kink costs "
             "by its square."}};

inline const Setting<double> supportWeight{
    200,
    {.key = "booklet.support_weight",
     .stage = stages::seeding,
     .label = "Weight of a supporter",
     .group = "Ranking",
     .range = {0, largestCut},
     .slider = Slider{0, 500},
     .rare = true,
     .help = "What a triplet gains for each supporter: a triplet with the same bottom and middle hit, a like curvature "
             "and a top hit at another r."}};

inline const Setting<double> supportCurvature{
    3e-5,
    {.key = "booklet.support_curvature",
     .stage = stages::seeding,
     .label = "Supporter's curvature within",
     .group = "Ranking",
     .unit = "1/mm",
     .range = {0, largestCut},
     .slider = Slider{1e-6, 1e-3, true},
     .rare = true,
     .help = "How far a supporter's signed inverse diameter may differ from the triplet's."}};

inline const Setting<double> supportDeltaR{
    5,
    {.key = "booklet.support_delta_r",
     .stage = stages::seeding,
     .label = "Least Δr of a supporter",
     .group = "Ranking",
     .unit = "mm",
     .range = {0, largestCut},
     .slider = Slider{0, 50},
     .rare = true,
     .help = "How far in r a supporter's top hit must be from the triplet's and from those of the other supporters."}};

inline const Setting<std::int64_t> supportLimit{2,
                                                {.key = "booklet.support_limit",
                                                 .stage = stages::seeding,
                                                 .label = "Most supporters",
                                                 .group = "Ranking",
                                                 .range = {0, 8},
                                                 .slider = Slider{0, 8},
                                                 .rare = true,
                                                 .help = "No more supporters than this are counted."}};

inline const Setting<std::int64_t> rowGap{
    2,
    {.key = "booklet.row_gap",
     .stage = stages::seeding,
     .label = "Row gap",
     .group = "Links",
     .range = {1, 1e6},
     .slider = Slider{1, 8},
     .help = "A hit looks for its neighbours this many layers below and above its own."}};

inline const Setting<double> linkPhi{0.1,
                                     {.key = "booklet.link_phi",
                                      .stage = stages::seeding,
                                      .label = "φ window",
                                      .group = "Links",
                                      .unit = "rad",
                                      .range = {0, largestCut},
                                      .slider = Slider{0.005, 1, true},
                                      .help = "How far in φ a neighbour may be from the hit."}};

inline const Setting<double> linkReach{
    25,
    {.key = "booklet.link_reach",
     .stage = stages::seeding,
     .label = "Reach",
     .group = "Links",
     .unit = "mm",
     .range = {0, infinity},
     .slider = Slider{1, 200, true},
     .help = "How far a neighbour may be from the hit, along the axis of the hit's layer."}};

inline const Setting<double> linkKink{0.02,
                                      {.key = "booklet.link_kink",
                                       .stage = stages::seeding,
                                       .label = "Largest kink",
                                       .group = "Links",
                                       .unit = "rad",
                                       .range = {0, largestCut},
                                       .slider = Slider{0.001, 0.5, true},
                                       .help = "The largest kink at a linked hit: the length of the difference between "
                                               "the unit directions before and after it."}};

} // namespace settings
} // namespace seedbed
