#pragma once

#include "compute/base/settings/study.h"

namespace seedbed {

namespace stages {
inline constexpr StageId outsideSeeds{"outside_seeds"};
inline constexpr StageId outsideTracks{"outside_tracks"};
} // namespace stages

namespace settings {

inline const Setting<std::vector<std::string>> inputSeeds{
    {},
    {.key = "input.seeds",
     .stage = stages::outsideSeeds,
     .label = "Seeds from",
     .group = "Other programs' results",
     .role = TextRole::Path,
     .ofFiles = true,
     .help = "Files or a folder of another program's seeds, which are judged and followed in place of Seedbed's own."}};

inline const Setting<bool> inputCheckResults{
    true,
    {.key = "input.check_results",
     .stage = stages::outsideSeeds,
     .label = "Check the results",
     .group = "Other programs' results",
     .rare = true,
     .help = "Refuse seeds and tracks that seem to be of another event, since their hits lie elsewhere or on no smooth "
             "path. Turn it off to score a random baseline."}};

inline const Setting<std::vector<std::string>> inputTracks{
    {},
    {.key = "input.tracks",
     .stage = stages::outsideTracks,
     .label = "Tracks from",
     .group = "Other programs' results",
     .role = TextRole::Path,
     .ofFiles = true,
     .help = "Files or a folder of another program's tracks, which are fitted and judged in place of Seedbed's own."}};

} // namespace settings

/// The setting's paths, without the empty ones that a cleared field leaves.
inline std::vector<std::string> outsidePaths(const Study& study, const Setting<std::vector<std::string>>& setting) {
    std::vector<std::string> paths = study[setting];
    std::erase(paths, std::string());
    return paths;
}

inline bool hasOutsideSeeds(const Study& study) {
    return !outsidePaths(study, settings::inputSeeds).empty();
}

inline bool hasOutsideTracks(const Study& study) {
    return !outsidePaths(study, settings::inputTracks).empty();
}

inline bool hasOutsideResults(const Study& study) {
    return hasOutsideSeeds(study) || hasOutsideTracks(study);
}

/// Booklet's own seeds say nothing of such tracks, so they are not made.
inline bool hasTracksWithoutSeeds(const Study& study) {
    return hasOutsideTracks(study) && !hasOutsideSeeds(study);
}

/// Why no loss of the seeds, or of the tracks, can be explained; empty if Seedbed's own search made them.
inline std::string whyLossesAreUnknown(const Study& study, bool ofTracks) {
    if (ofTracks && hasOutsideTracks(study))
        return "The tracks come from input.tracks, and only the program that made them knows why it lost a particle";
    if (hasOutsideSeeds(study))
        return "The seeds come from input.seeds, and only the program that made them knows why it lost a particle";
    return {};
}

} // namespace seedbed
