#include "ui/state/scenario_list.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "ui/kit/basics/plain_text.h"

namespace seedbed::ui {
namespace {

bool isSameScenario(const PreviewInput& one, const PreviewInput& other) {
    return one.study == other.study && (!one.data || !other.data || one.data == other.data);
}

} // namespace

std::vector<Pin> pinsOf(const std::vector<Scenario>& scenarios) {
    return mapped(scenarios, [](const Scenario& scenario) { return Pin{scenario.name, {scenario.study}}; });
}

std::vector<Scenario> ScenarioList::scenarios() const {
    return mapped(m_pins, [](const Pin& pin) { return Scenario{pin.name, pin.input.study}; });
}

void ScenarioList::add(Pin pin) {
    insert(std::move(pin), m_pins.size());
}

void ScenarioList::insert(Pin pin, std::size_t index) {
    if (pin.input.data && pin.input.data->firstLook) // which has only the first file
        pin.input.data.reset();
    if (std::ranges::any_of(m_pins, [&](const Pin& other) { return isSameScenario(pin.input, other.input); }))
        return;
    pin.name = freeName(pin.name);
    m_pins.insert(m_pins.begin() + std::min(index, m_pins.size()), std::move(pin));
    emit changed();
}

void ScenarioList::rename(std::size_t index, const std::string& name) {
    if (const std::string wanted(trimmed(name)); !wanted.empty() && wanted != m_pins.at(index).name) {
        m_pins[index].name.clear();
        m_pins[index].name = freeName(wanted);
    }
    emit changed();
}

void ScenarioList::makeReference(std::size_t index) {
    std::rotate(m_pins.begin(), m_pins.begin() + index, m_pins.begin() + index + 1);
    emit changed();
}

void ScenarioList::carryOver(const Study& before, const Study& after) {
    for (Pin& pin : m_pins) {
        Study study = pin.input.study;
        for (const std::string& key : differingKeys(before, after))
            if ((!study.isGiven(key) && !before.isGiven(key)) || study.value(key) == before.value(key))
                after.isGiven(key) ? study.setValue(key, after.value(key)) : study.reset(key);
        if (differIn({stages::input}, study, pin.input.study))
            pin.input = {}; // its data is to be read anew
        pin.input.study = study;
    }
    emit changed();
}

void ScenarioList::remove(std::size_t index) {
    const Pin pin = m_pins.at(index);
    // The list may have changed in other ways by the time that this is undone or redone.
    const auto takeOut = [this, pin] {
        std::erase_if(m_pins, [&](const Pin& other) { return isSameScenario(pin.input, other.input); });
        emit changed();
    };
    m_document.perform("removing “" + toQt(pin.name) + "”", {takeOut, [this, pin, index] { insert(pin, index); }});
}

void ScenarioList::replace(std::vector<Pin> pins) {
    m_pins = std::move(pins);
    emit changed();
}

std::string ScenarioList::freeName(const std::string& wanted) const {
    std::string name = wanted;
    for (int number = 2; std::ranges::count(m_pins, name, &Pin::name) > 0; ++number)
        name = wanted + " " + std::to_string(number);
    return name;
}

} // namespace seedbed::ui
