#include "ui/forms/preset_chooser.h"

#include "compute/base/settings/presets.h"
#include "ui/forms/controls.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/workbench.h"

#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>

namespace seedbed::ui {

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
    const auto apply = [&bench](const Preset& preset) { bench.document().replace(switchedTo(preset, bench.study())); };
    connect(m_list, &QComboBox::activated, this, [apply](int index) { apply(builtInPresets().at(index)); });
    connect(m_offer, &QPushButton::clicked, this, [&bench, apply] { apply(*bench.presets().offered()); });
    connect(&bench, &Workbench::changed, this, &PresetChooser::follow);
    follow();
}

void PresetChooser::follow() {
    const PresetWatch& presets = m_bench.presets();
    m_list->setPlaceholderText(presets.isAtDefaults() ? "Defaults" : "Custom");
    m_list->setCurrentIndex(presets.followed() ? static_cast<int>(presets.followed() - builtInPresets().data()) : -1);
    m_offer->setVisible(presets.offered() && (m_bench.source().data() || m_bench.source().isReading()));
    if (presets.offered())
        m_offer->setText("Use “" + toQt(presets.offered()->title) + "”");
}

} // namespace seedbed::ui
