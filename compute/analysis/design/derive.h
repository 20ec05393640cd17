// Makes a description of the detector and the collisions behind some data, as a start for a design.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {

struct DerivedDesign {
    Study study; ///< of an example that has the description, with the former study's `run.*` and `truth.*` settings
    std::vector<std::string> notes; ///< whole sentences, on where the values come from and what they leave out
};

/// From the first events, or from a geometry alone. The study is the data's, suited to it. Throws InputError if the
/// detector cannot be described, SettingError for bad tracking settings, and Cancelled if asked to stop.
DerivedDesign deriveDesign(const Dataset& data, const Study& study, const std::stop_token& stop = {});

/// The description as a study file, with the notes as comments.
std::string studyFileText(const DerivedDesign& design);

} // namespace seedbed
