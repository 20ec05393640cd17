// How titles and captions speak of a study.
#pragma once

#include "compute/base/settings/study.h"

namespace seedbed::ui {

/// The last part of the first path: "trackml", or "event1.csv and 2 more".
std::string nameOfPaths(const std::vector<std::string>& paths);
/// That of the input.
std::string inputName(const Study& study);
/// The same for the other program's results that the seeds, or else the tracks, come from; empty if they are its own.
std::string outsideName(const Study& study, bool ofSeeds);
/// A sentence on where the seeds come from, for a study that has outside ones.
std::string outsideSeedsNote(const Study& study);

/// What the study does to the hits before any page sees them: any of "misaligned", "smeared", "with lost hits" and
/// "filtered".
std::vector<std::string> alterationsOf(const Study& study);

/// The same with the filter spelt out, for the line under a figure.
std::vector<std::string> selectionOf(const Study& study);
/// "trackml, event 7 · misaligned · hits where r < 200".
std::string sampleLine(const Study& study, const std::string& events);

} // namespace seedbed::ui
