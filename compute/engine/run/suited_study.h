// The settings that were not given follow the data.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// As much of a Dataset as decides its defaults.
struct DataTraits {
    std::string format;
    Evidence evidence;
    std::uint64_t mostHits = 0; ///< in one event
    std::shared_ptr<const Preset> ownPreset;
};

inline DataTraits traitsOf(const Dataset& data) {
    return {data.format, data.evidence, data.fullest ? data.fullest->hits.rowCount() : 0, data.ownPreset};
}

/// Suggests the preset that fits the data, unless one was named; the field that the truth shows; and more passes for
/// crowded events.
Study suitedTo(Study study, const DataTraits& data);

/// Whether any data could change it. A study that Seedbed saved names all its values, so none could.
bool dependsOnData(const Study& study);

/// Where the settings that were not given came from.
struct SettingsOrigin {
    std::string preset; ///< its name; empty without one
    std::string presetNote;
    std::optional<double> field; ///< in a job that finds seeds
    std::string fieldNote;
};

SettingsOrigin originOf(const Study& study, const DataTraits& data, bool withSeeds);

/// Names the settings of a named preset that a study file then overrode; nothing if there are none.
std::optional<std::string> overriddenPresetWarning(const Study& study);

} // namespace seedbed
