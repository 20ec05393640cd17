#include "ui/pages/grid/sensor_bar.h"

#include "compute/stages/misalign/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/document.h"

#include <QCheckBox>
#include <QDoubleSpinBox>

#include <cmath>

namespace seedbed::ui {
namespace {

void giveEfficiency(Document& document, const SensorKey& sensor, double efficiency) {
    document.setValue(settings::inputSensors.key,
                      withOwnEfficiency(document.study()[settings::inputSensors], sensor, efficiency));
}

} // namespace

class SensorBar::Switch : public QWidget {
public:
    Switch(SensorBar& bar, const QString& noun, const QString& shortcut)
        : m_document(bar.m_document),
          m_isOn(named(noun + "On", "The " + noun + " is on", new QCheckBox)),
          m_percent(named(noun + "Efficiency", "Efficiency of the " + noun, new QDoubleSpinBox)) {
        m_isOn->setToolTip(
            plainTip("Switched off, the " + noun + " loses its hits and keeps its material. " + shortcut));
        m_percent->setToolTip(plainTip("The share of its hits that the " + noun + " records."));
        m_percent->setRange(0, 100);
        m_percent->setDecimals(1);
        m_percent->setKeyboardTracking(false);
        rowIn(this, {m_isOn, m_percent})->setContentsMargins({});
        connect(m_isOn, &QCheckBox::clicked, this, [this, &bar] { bar.toggle(m_sensor); });
        connect(m_percent, &QDoubleSpinBox::valueChanged, this,
                [this](double percent) { giveEfficiency(m_document, m_sensor, std::round(10 * percent) / 1000); });
        connect(m_percent, &QDoubleSpinBox::editingFinished, &m_document, &Document::endStep);
        hide();
    }

    void choose(const SensorKey& sensor, const QString& name, const QString& suffix) {
        if (std::exchange(m_sensor, sensor) != sensor)
            m_document.endStep();
        m_isOn->setText(name + " on");
        if (m_percent->suffix() != suffix)
            m_percent->setSuffix(suffix);
        follow();
        show();
    }

    void follow() {
        const double efficiency = ownEfficiencyOf(m_document.study()[settings::inputSensors], m_sensor);
        const QSignalBlocker quiet(m_percent);
        m_isOn->setChecked(efficiency > 0);
        if (std::abs(m_percent->value() - 100 * efficiency) > 0.05) // or it would undo what is being typed
            m_percent->setValue(100 * efficiency);
    }

private:
    Document& m_document;
    QCheckBox* m_isOn;
    QDoubleSpinBox* m_percent;
    SensorKey m_sensor;
};

SensorBar::SensorBar(Document& document)
    : m_document(document),
      m_layer(new Switch(*this, "layer", "A double click on its picture switches it too.")),
      m_module(new Switch(*this, "module", "A click on the map with Ctrl switches it too.")) {
    QToolButton* allOn = named("allOn", flatButton("All on", "Switch all layers and modules on"));
    allOn->setToolTip("Empty input.sensors, which the Detector panel lists.");
    m_allOn = allOn;
    QBoxLayout* row = rowIn(this, {m_layer, m_module});
    row->setContentsMargins(6, 0, 6, 2);
    row->setSpacing(18);
    row->addStretch();
    row->addWidget(allOn);
    // Like a caption, it must not widen its view.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(allOn, &QToolButton::clicked, this, [this] { m_document.reset(settings::inputSensors); });
    connect(&document, &Document::changed, this, &SensorBar::follow);
    follow();
}

void SensorBar::choose(std::uint32_t number, LayerKey layer, std::optional<SensorKey> module) {
    const QString suffix = module ? "%" : "% efficient"; // two of those would not fit beside a panel
    m_layer->choose({layer}, QString("Layer %1").arg(number), suffix);
    if (module)
        m_module->choose(*module, QString("Module %1").arg(*module->moduleId), suffix);
    else
        m_module->hide();
}

void SensorBar::toggle(const SensorKey& sensor) {
    const bool isOn = ownEfficiencyOf(m_document.study()[settings::inputSensors], sensor) > 0;
    m_document.endStep();
    giveEfficiency(m_document, sensor, isOn ? 0 : 1);
    m_document.endStep();
}

void SensorBar::follow() {
    m_layer->follow();
    m_module->follow();
    m_allOn->setEnabled(!m_document.study()[settings::inputSensors].empty());
}

} // namespace seedbed::ui
