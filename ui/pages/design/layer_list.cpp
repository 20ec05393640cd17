#include "ui/pages/design/layer_list.h"

#include "compute/base/core/error.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed::ui {

QString kindOf(const ExampleLayer& layer) {
    return QString(layer.isPassive() ? "passive " : "") + (layer.isDisc() ? "disc" : "barrel");
}

QString layerNumberText(double value) {
    return QString::number(value, 'g', 6).replace('-', u'−');
}

LayerList::LayerList(Document& document) : m_document(document) {
    connect(&document, &Document::changed, this, &LayerList::follow);
    follow();
}

void LayerList::follow() {
    const Study& study = m_document.study();
    if (!differIn({stages::input}, std::exchange(m_followed, study), study))
        return;
    const bool isSimulated = exampleOf(study).has_value();
    const Description before = std::exchange(m_description, isSimulated ? descriptionOf(study) : Description());
    m_faults = isSimulated ? findDescriptionFaults(study) : std::vector<DescriptionFault>();
    if (m_chosen && before.layers.size() != layers().size()) { // it may have another row now
        const auto same = std::ranges::find(layers(), before.layers[*m_chosen].key(), &ExampleLayer::key);
        m_chosen = same == layers().end() ? std::nullopt : std::optional<std::size_t>(same - layers().begin());
    }
    emit changed();
}

const DescriptionFault* LayerList::faultOf(std::size_t row) const {
    const auto found = std::ranges::find_if(
        m_faults, [row](const DescriptionFault& fault) { return fault.row == row || fault.otherRow == row; });
    return found == m_faults.end() ? nullptr : &*found;
}

QString LayerList::describe(std::size_t row) const {
    const ExampleLayer& layer = layers().at(row);
    const QString text = QString("Row %1: %2 at %3 = %4 mm")
                             .arg(row + 1)
                             .arg(kindOf(layer), layer.isDisc() ? "z" : "r", layerNumberText(layer.position));
    const auto before = std::ranges::count_if(
        layers(), [&](const ExampleLayer& other) { return !other.isPassive() && other.key() < layer.key(); });
    return layer.isPassive() ? text : text + QString(", layer %1 on the other pages").arg(before);
}

void LayerList::choose(std::optional<std::size_t> row) {
    if (std::exchange(m_chosen, row) != row)
        emit choiceChanged();
}

void LayerList::setMirroring(bool on) {
    m_mirrors = on;
    emit choiceChanged();
}

std::optional<std::size_t> LayerList::followerOf(std::size_t row) const {
    return m_mirrors ? mirrorOf(layers(), row) : std::nullopt;
}

void LayerList::setValue(std::size_t row, const LayerCell& cell, double value) {
    if (row >= layers().size() || !cell.read(layers()[row]))
        return;
    std::vector<ExampleLayer> edited = layers();
    cell.write(edited[row], value);
    if (const std::optional<std::size_t> twin = followerOf(row))
        cell.write(edited[*twin], &cell == &cellOfPlace(edited[row]) ? -value : value);
    commit(edited);
}

void LayerList::setText(std::size_t row, const LayerCell& cell, QString text) {
    bool isNumber = false;
    const double value = text.replace(u'−', '-').toDouble(&isNumber);
    m_document.endStep();
    if (isNumber && std::isfinite(value))
        setValue(row, cell, value);
    else
        m_document.edit(settings::exampleLayers.key, [&](Study&) {
            throw InputError(fmt::format("Row {}: {} cannot be '{}'", row + 1, cell.name, text.toStdString()),
                             "Give a number");
        });
    m_document.endStep();
}

void LayerList::add(NewLayer kind) {
    std::vector<ExampleLayer> edited = layers();
    const std::size_t row = addLayer(edited, kind, m_chosen);
    commitStep(edited, row);
}

void LayerList::removeChosen() {
    if (!m_chosen)
        return;
    std::vector<ExampleLayer> kept;
    const std::optional<std::size_t> twin = followerOf(*m_chosen);
    for (std::size_t row = 0; row < layers().size(); ++row)
        if (row != m_chosen && row != twin)
            kept.push_back(layers()[row]);
    commitStep(kept, std::min(*m_chosen - (twin && twin < m_chosen), kept.size() - 1));
}

void LayerList::commit(const std::vector<ExampleLayer>& edited) {
    m_document.edit(settings::exampleLayers.key, [&](Study& study) { study = withEditedLayers(study, edited); });
}

void LayerList::commitStep(const std::vector<ExampleLayer>& edited, std::optional<std::size_t> toChoose) {
    m_document.endStep();
    commit(edited);
    m_document.endStep();
    choose(toChoose < layers().size() ? toChoose : std::nullopt);
}

} // namespace seedbed::ui
