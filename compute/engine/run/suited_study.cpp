#include "compute/engine/run/suited_study.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/presets.h"
#include "compute/engine/run/suited_example.h"
#include "compute/input/simulate/straight_lines.h"
#include "compute/stages/misalign/recorded_description.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/detector_settings.h"
#include "compute/stages/tracks/field_map.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

/// Nothing unless the data is an example, and the study describes it without a fault.
std::optional<Description> soundDescription(const Study& study, const DataTraits& data) {
    const bool isSound = exampleOf(study) == data.format && findRangeProblems(study, {stages::input}).empty() &&
                         findDescriptionFaults(study).empty();
    return isSound ? std::optional(descriptionOf(study)) : std::nullopt;
}

/// Null if none fits.
const Preset* presetOfData(const DataTraits& data, const std::optional<Description>& description) {
    if (description)
        return &presetSuiting(*description);
    return data.ownPreset ? data.ownPreset.get() : presetFitting(data.format);
}

/// A preset of seeding cuts alone leaves the detector to the one that fits the data.
bool leavesDetectorOpen(const Preset& preset) {
    return trackingValuesOf(preset).empty();
}

/// Those of the named preset, or else of the one that fits the data.
Study::Values presetValuesFor(const Study& study, const DataTraits& data,
                              const std::optional<Description>& description) {
    const Preset* ofData = presetOfData(data, description);
    Preset fitting = ofData ? *ofData : Preset();
    if (description)
        suggestFor(asRecorded(*description, study), fitting.values);
    const Preset* named = findPreset(study.namedPreset().name);
    if (!named || named->name == fitting.name)
        return fitting.values;
    Study::Values values = named->values;
    if (leavesDetectorOpen(*named))
        values.merge(trackingValuesOf(fitting));
    // Like an example, its files keep their detector under a preset that brings no other.
    if (data.ownPreset && !named->values.contains(settings::trackLayers.key))
        for (const auto& [key, value] : data.ownPreset->values)
            if (key == settings::trackLayers.key || key == settings::passiveLayers.key || key == settings::field.key)
                values[key] = value;
    return values;
}

void suggestFieldOfMap(const Study& study, Study::Values& suggested) {
    if (!study[settings::fieldMapFile].empty())
        suggested[std::string(settings::fieldShape.key)] = settings::fieldShape.toValue(FieldShape::Map);
    if (const std::optional<double> tesla = teslaOfMap(study))
        suggested[std::string(settings::field.key)] = *tesla;
}

/// The roundest that the measurement allows, so that it does not change with the events at hand.
double fieldToUse(const MeasuredField& measured, double expected) {
    // A preset's 0 says that the detector has no magnet, whatever stray field reaches it.
    if (expected == 0 || measured.allows(expected) || !measured.isPlausible())
        return expected;
    if (!measured.isSharp()) // a few tracks can still show the sign
        return measured.allows(-expected) && std::abs(measured.tesla) > 2 * measured.error ? -expected : expected;
    MeasuredField withinOneError = measured;
    withinOneError.error /= 3;
    if (measured.allows(0))
        return 0;
    if (const double round = std::round(measured.tesla * 2) / 2; withinOneError.allows(round))
        return round;
    const double scale = std::abs(measured.tesla) < 1 ? 100 : 10;
    return std::round(measured.tesla * scale) / scale;
}

std::string fieldNoteOf(const Study& study, const std::optional<MeasuredField>& measured) {
    if (study.isGiven(settings::field.key))
        return "as set";
    if (exampleOf(study))
        return "as simulated";
    if (teslaOfMap(study) == fieldOf(study))
        return "as the map has it";
    if (!measured)
        return "assumed, since the truth does not show it";
    if (fieldOf(study) == 0 && !measured->allows(0))
        return "as the preset has it";
    if (!measured->isSharp())
        return fmt::format("assumed; the true tracks show only {:.2f} ± {:.2f} T", measured->tesla, measured->error);
    return measured->hasSign || fieldOf(study) == 0 ? "as the true tracks bend"
                                                    : "as the true tracks bend; no stated charges show its sign";
}

std::string presetNoteOf(const Preset& preset, const Study& study) {
    std::vector<std::string> own;
    for (const auto& [key, value] : preset.values)
        if (study.isGiven(key) && study.value(key) != value)
            own.push_back(key);
    return (study.namedPreset().name == preset.name ? "as named" : "which fits the data") +
           (own.empty() ? "" : ", but with your own " + joined(own));
}

} // namespace

Study suitedTo(Study study, const DataTraits& data) {
    const std::optional<Description> description = soundDescription(study, data);
    Study::Values suggested = presetValuesFor(study, data, description);
    suggestFieldOfMap(study, suggested);
    const auto usualField = [&] {
        const auto ofPreset = suggested.find(settings::field.key);
        return std::get<double>(ofPreset == suggested.end() ? settings::field.defaultValue : ofPreset->second);
    };
    if (description)
        suggested[std::string(settings::field.key)] = description->field;
    else if (const std::optional<MeasuredField>& measured = data.evidence.field)
        suggested[std::string(settings::field.key)] = fieldToUse(*measured, usualField());
    if (data.evidence.estimatesMomenta && fieldOf(study.suggest(suggested)) == 0)
        suggested[std::string(settings::truthMinPt.key)] = 0.0; // a straight track does not show its pT
    const double hits = description ? expectedHits(*description) : static_cast<double>(data.mostHits);
    if (hits > settings::crowdedHits && study.suggest(suggested)[settings::bookletMethod] == Method::Triplets)
        suggested[std::string(settings::trackPasses.key)] =
            withThinningPasses(Study().suggest(suggested)[settings::trackPasses]);
    study.suggest(std::move(suggested));
    return study;
}

bool dependsOnData(const Study& study) {
    const auto isOpen = [&](const auto& entry) { return !study.isGiven(entry.first); };
    const Preset* named = findPreset(study.namedPreset().name);
    return !study.isGiven(settings::field.key) || !study.isGiven(settings::trackPasses.key) ||
           ((!named || leavesDetectorOpen(*named)) && std::ranges::any_of(builtInPresets(), [&](const Preset& preset) {
                return std::ranges::any_of(preset.values, isOpen);
            }));
}

SettingsOrigin originOf(const Study& study, const DataTraits& data, bool withSeeds) {
    SettingsOrigin origin;
    const Preset* named = findPreset(study.namedPreset().name);
    const Preset* fitting = presetOfData(data, soundDescription(study, data));
    if (const Preset* preset = named ? named : fitting)
        origin = {preset->name, presetNoteOf(*preset, study)};
    if (!withSeeds)
        return origin;
    if (named && leavesDetectorOpen(*named) && fitting && !leavesDetectorOpen(*fitting))
        origin.presetNote += "; tracks.* and field.* are those of " + fitting->name;
    origin.field = study[settings::field];
    origin.fieldNote = fieldNoteOf(study, data.evidence.field);
    return origin;
}

std::optional<std::string> overriddenPresetWarning(const Study& study) {
    auto [name, overridden] = study.namedPreset();
    if (const Preset* preset = findPreset(name))
        std::erase_if(overridden, [&](const std::string& key) {
            return !preset->values.contains(key) || preset->values.at(key) == study.value(key);
        });
    if (overridden.empty())
        return std::nullopt;
    return fmt::format("The study overrides these settings of the preset {}: {}. To use the preset's, take them out of "
                       "the study, or give them with --set.",
                       name, joined(overridden));
}

} // namespace seedbed
