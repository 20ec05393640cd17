#include "ui/state/scenario_list.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"

namespace seedbed::ui {

std::vector<Pin> pinsOf(const std::vector<Scenario>& scenarios) {
    return mapped(scenarios, [](const Scenario& scenario) { return Pin{scenario.name, {scenario.study}}; });
}

std::vector<Scenario> ScenarioList::scenarios() const {
    return mapped(m_pins, [](const Pin& pin) { return Scenario{pin.name, pin.input.study}; });
}

void ScenarioList::add(Pin pin) {
    const auto isSame = [&](const Pin& other) {
        return other.input.study == pin.input.study &&
               (!other.input.data || !pin.input.data || other.input.data == pin.input.data);
    };
    if (pin.input.data && pin.input.data->firstLook) // which has only the first file
        pin.input.data.reset();
    if (std::ranges::any_of(m_pins, isSame))
        return;
    pin.name = freeName(pin.name);
    m_pins.push_back(std::move(pin));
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
    m_pins.erase(m_pins.begin() + index);
    emit changed();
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
