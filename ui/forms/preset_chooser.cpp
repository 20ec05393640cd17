#include "ui/forms/preset_chooser.h"

#include "compute/base/settings/presets.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/seeding/settings.h"
#include "ui/forms/controls.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/workbench.h"

#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>

namespace seedbed::ui {
namespace {

/// A preset stands for a whole grid and all the cuts, also where it leaves them at their defaults.
Study withoutPresets(Study study) {
    for (const SettingInfo* setting : allSettings())
        if (setting->stage == stages::grid || setting->stage == stages::seeding)
            study.reset(setting->key);
    for (const Preset& preset : builtInPresets())
        for (const auto& [key, value] : preset.values)
            study.reset(key);
    return study.namePreset({});
}

Study withPreset(Study study, const Preset& preset) {
    applyPreset(study, preset.name);
    return study;
}

/// This rules out most presets, at a small part of the cost of applying one. The field is the data's to say.
bool hasValuesOf(const Study& study, const Preset& preset) {
    return std::ranges::all_of(preset.values, [&](const auto& entry) {
        return entry.first == settings::field.key || study.value(entry.first) == entry.second;
    });
}

bool isMadeFor(const Preset& preset, const std::string& format) {
    return std::ranges::count(preset.fits, format) > 0;
}

} // namespace

PresetChooser::PresetChooser(Workbench& bench)
    : m_bench(bench), m_list(new QComboBox), m_offer(new QPushButton("Use the preset")) {
    auto* rows = new QFormLayout(this);
    rows->setContentsMargins({});
    rows->addRow("Pre&set", m_list);
    rows->addRow(m_offer);
    m_list->setObjectName("preset");
    m_list->setPlaceholderText("Defaults");
    ignoreStrayWheel(*m_list);
    for (const Preset& preset : builtInPresets())
        m_list->addItem(toQt(preset.title));
    m_offer->setObjectName("presetOffer");
    m_offer->setToolTip("This preset was made for data of this kind.");
    m_offer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto apply = [&bench](const Preset& preset) {
        bench.document().replace(withPreset(withoutPresets(bench.study()), preset));
    };
    connect(m_list, &QComboBox::activated, this, [apply](int index) { apply(builtInPresets().at(index)); });
    connect(m_offer, &QPushButton::clicked, this, [this, apply] { apply(*m_offered); });
    connect(&bench, &Workbench::changed, this, &PresetChooser::follow);
    follow();
}

void PresetChooser::follow() {
    const std::vector<Preset>& presets = builtInPresets();
    if (const auto& opened = m_bench.source().data(); opened && opened->format != m_format) {
        m_format = opened->format;
        m_offered = presetFitting(m_format);
    }
    if (const Preset* named = findPreset(m_bench.study().namedPreset().name); named && !isMadeFor(*named, m_format))
        m_offered = presetFitting(m_format);
    const Document& document = m_bench.document();
    const Study bare = document.suited(withoutPresets(m_bench.study()));
    // Several presets spell out the defaults, and their names would mislead on data that they were not made for.
    const bool atDefaults = bare == m_bench.study();
    int followed = -1;
    for (int i = 0; i < std::ssize(presets); ++i) {
        if (!hasValuesOf(m_bench.study(), presets[i]) ||
            document.suited(withPreset(bare, presets[i])) != m_bench.study())
            continue;
        if ((followed < 0 && !atDefaults) || isMadeFor(presets[i], m_format))
            followed = i;
        if (m_offered == &presets[i])
            m_offered = nullptr;
    }
    m_list->setPlaceholderText(atDefaults ? "Defaults" : "Custom");
    m_list->setCurrentIndex(followed);
    m_offer->setVisible(m_offered != nullptr && (m_bench.source().data() || m_bench.source().isReading()));
    if (m_offered)
        m_offer->setText("Use “" + toQt(m_offered->title) + "”");
}

} // namespace seedbed::ui
