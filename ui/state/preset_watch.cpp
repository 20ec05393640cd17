#include "ui/state/preset_watch.h"

#include "compute/base/settings/presets.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/truth/settings.h"

namespace seedbed::ui {
namespace {

/// A preset stands for a whole grid and all the cuts, also where it leaves them at their defaults.
bool belongsToPresets(const std::string& key) {
    const StageId stage = findSetting(key).stage;
    return stage == stages::grid || stage == stages::seeding ||
           std::ranges::any_of(builtInPresets(), [&](const Preset& preset) { return preset.values.contains(key); });
}

Study withoutPresets(const Study& study) {
    Study bare = study;
    for (const auto& [key, value] : study.given())
        if (belongsToPresets(key))
            bare.reset(key);
    if (!bare.namedPreset().name.empty())
        bare.namePreset({});
    return bare;
}

/// Which particles count is a question put to a preset, and no change to it.
bool findAlike(const Study& one, const Study& other) {
    return std::ranges::all_of(differingKeys(one, other),
                               [](const std::string& key) { return findSetting(key).stage == stages::truth; });
}

bool isMadeFor(const Preset& preset, const std::string& format) {
    return std::ranges::count(preset.fits, format) > 0;
}

} // namespace

Study switchedTo(const Preset& preset, const Study& study) {
    Study switched = withoutPresets(study);
    applyPreset(switched, preset.name);
    return switched;
}

void PresetWatch::follow(const Document& document, const Dataset* data) {
    const Study& study = document.study();
    if (data && data->format != m_format) {
        m_format = data->format;
        m_offered = presetFitting(m_format);
    } else if (m_study && isSameInFull(*m_study, study) && m_study->suggested() == study.suggested()) {
        return;
    }
    m_study = study;
    if (const Preset* named = findPreset(study.namedPreset().name); named && !isMadeFor(*named, m_format))
        m_offered = presetFitting(m_format);
    // Several presets spell out the defaults, and their names would mislead on data that they were not made for.
    m_atDefaults = findAlike(document.suited(withoutPresets(study)), study);
    m_followed = nullptr;
    for (const Preset& preset : builtInPresets()) {
        // The first test rules out most, at a small part of the cost of the second.
        if (!hasValuesOf(study, preset, stages::truth) || !findAlike(document.suited(switchedTo(preset, study)), study))
            continue;
        if ((!m_followed && !m_atDefaults) || isMadeFor(preset, m_format))
            m_followed = &preset;
        if (m_offered == &preset)
            m_offered = nullptr;
    }
}

} // namespace seedbed::ui
