#pragma once

#include "compute/base/settings/setting.h"
#include "compute/stages/tracks/detector_settings.h"

namespace seedbed {
namespace settings {

/// An event of more hits than this is crowded. A TrackML event has about 100,000.
constexpr std::uint32_t crowdedHits = 150'000;

/// From tight to loose, so that each pass meets fewer hits than the one before.
inline SettingRows usualPasses() {
    const auto pass = [](const std::string& pt, const std::string& d0, SettingRow row) {
        const auto times = [](const std::string& factor) { return "\"x" + factor + '"'; };
        row.insert({{"min_pt", times(pt)},
                    {"impact_max", times(d0)},
                    {"cot_theta_max", times("3")},
                    {"delta_r_min", times("0.1")}});
        return row;
    };
    const SettingRow::value_type sparse{"max_free_hits", "200000"};
    const SettingRow::value_type noTwins{"drop_twins", "true"};
    return {
        pass("0.8", "0.33",
             {{"kink_weight", "2"}, {"seeds_per_middle", "4"}, {"min_layers", "7"}, {"min_quality", "12"}, noTwins}),
        pass("0.27", "0.5",
             {{"kink_weight", "3"}, {"seeds_per_middle", "2"}, {"min_layers", "5"}, {"min_quality", "8"}, noTwins}),
        pass("0.24", "3",
             {{"kink_weight", "10"}, {"seeds_per_middle", "3"}, {"min_layers", "4"}, {"min_quality", "3"}, sparse}),
        pass("0.24", "10", {{"kink_weight", "20"}, {"seeds_per_middle", "4"}, sparse})};
}

inline const Setting<SettingRows> trackPasses{
    usualPasses(),
    {.key = "tracks.passes",
     .stage = stages::following,
     .label = "Passes",
     .group = "Passes",
     .help = "Each row seeds and follows the hits that the rows before it left free. Its cells override booklet.* "
             "settings, and those of following, quality and the beam spot, by the last part of their key. A text such "
             "as \"x0.5\" multiplies the setting instead, so that the pass moves with it."}};

inline const Setting<std::optional<std::int64_t>> maxFreeHits{
    std::nullopt,
    {.key = "tracks.max_free_hits",
     .stage = stages::following,
     .label = "Most free hits",
     .group = "Following",
     .range = {.low = 0},
     .whenUnset = "no limit",
     .rare = true,
     .help = "A pass leaves out an event that has more free hits than this, with a warning. The time of a loose pass "
             "goes as their cube."}};

inline const Setting<double> maxChi2{30,
                                     {.key = "tracks.max_chi2",
                                      .stage = stages::following,
                                      .label = "Largest χ² of a hit",
                                      .group = "Following",
                                      .range = {0, 1e6, true},
                                      .slider = Slider{2, 200, true},
                                      .help = "A track takes no hit whose χ² is above this, for two degrees of "
                                              "freedom. It also sets the size of the windows."}};

inline const Setting<std::int64_t> maxHoles{1,
                                            {.key = "tracks.max_holes",
                                             .stage = stages::following,
                                             .label = "Most holes in a row",
                                             .group = "Following",
                                             .range = {0, 1e6},
                                             .slider = Slider{0, 10},
                                             .help = "How many layers in a row a track may cross without a hit."}};

inline const Setting<std::int64_t> hitsPerLayer{
    4,
    {.key = "tracks.hits_per_layer",
     .stage = stages::following,
     .label = "Most hits in a layer",
     .group = "Following",
     .range = {1, 1000},
     .slider = Slider{1, 8},
     .help = "The most hits that a track takes in one layer, where sensors overlap."}};

inline const Setting<double> overlapDepth{
    0.1,
    {.key = "tracks.overlap_depth",
     .stage = stages::following,
     .label = "Depth between sensors",
     .group = "Following",
     .unit = "mm",
     .range = {0, largestDetector},
     .slider = Slider{0, 5},
     .rare = true,
     .help = "Two hits of a track in one layer must differ by more than this in a barrel's r or a disc's z."}};

inline const Setting<std::int64_t> trackBranches{
    2,
    {.key = "tracks.branches",
     .stage = stages::following,
     .label = "Branches",
     .group = "Following",
     .range = {0, 4},
     .slider = Slider{0, 4},
     .help = "On its way in, a track tries the second-best choice too in up to this many layers."}};

inline const Setting<double> branchMargin{
    3,
    {.key = "tracks.branch_margin",
     .stage = stages::following,
     .label = "Branch within",
     .group = "Following",
     .range = {0, 1e6},
     .slider = Slider{0, 20},
     .rare = true,
     .help = "A track branches where the second-best choice gains a quality within this of the best."}};

inline const Setting<bool> dropTwins{
    false,
    {.key = "tracks.drop_twins",
     .stage = stages::following,
     .label = "Drop twins",
     .group = "Following",
     .rare = true,
     .help = "Of the seeds whose ways out end on one hit, only the best is followed in. That suits passes for long "
             "tracks, which have many seeds each."}};

inline const Setting<double> widestWindow{
    60,
    {.key = "tracks.max_window",
     .stage = stages::following,
     .label = "Widest window",
     .group = "Following",
     .unit = "mm",
     .range = {0, largestDetector, true},
     .slider = Slider{1, 200, true},
     .rare = true,
     .help = "However uncertain a track is, it looks no further than this for a hit."}};

inline const Setting<std::int64_t> minLayers{
    3,
    {.key = "tracks.min_layers",
     .stage = stages::following,
     .label = "Least layers",
     .group = "Quality",
     .range = {3, 1e6},
     .slider = Slider{3, 20},
     .help = "A track must have hits in this many layers. A pass can ask for more, and not for fewer."}};

inline const Setting<double> minQuality{0,
                                        {.key = "tracks.min_quality",
                                         .stage = stages::following,
                                         .label = "Least quality",
                                         .group = "Quality",
                                         .range = {-1e6, 1e6},
                                         .slider = Slider{-10, 50},
                                         .help = "The log of the odds that a track is a particle rather than a chance "
                                                 "line-up of hits. A pass can ask for more, and not for less."}};

inline const Setting<double> holeCost{
    3,
    {.key = "tracks.hole_cost",
     .stage = stages::following,
     .label = "Cost of a hole",
     .group = "Quality",
     .range = {0, 1e6},
     .slider = Slider{0, 10},
     .help = "What a hole takes from the quality. It is about minus the log of the layers' inefficiency."}};

inline const Setting<double> edgeCost{0.7,
                                      {.key = "tracks.edge_cost",
                                       .stage = stages::following,
                                       .label = "Cost of a miss at an edge",
                                       .group = "Quality",
                                       .range = {0, 1e6},
                                       .slider = Slider{0, 10},
                                       .rare = true,
                                       .help = "What a hole takes from the quality where the track is so near the edge "
                                               "of a layer that it may have missed the sensors."}};

inline const Setting<double> overlapCost{
    1.5,
    {.key = "tracks.overlap_cost",
     .stage = stages::following,
     .label = "Cost of an overlap",
     .group = "Quality",
     .range = {0, 1e6},
     .slider = Slider{0, 10},
     .rare = true,
     .help = "What each further hit in one layer takes from the quality. It is about minus the "
             "log of the share of a layer's area that overlaps."}};

inline const Setting<double> residualTails{
    10,
    {.key = "tracks.tails",
     .stage = stages::following,
     .label = "Degrees of freedom of the tails",
     .group = "Quality",
     .range = {1, 1000},
     .slider = Slider{1, 100, true},
     .rare = true,
     .help = "Residuals are weighed as Student's t with this many degrees of freedom. Fewer forgive large ones more."}};

} // namespace settings
} // namespace seedbed
