#include "compute/base/settings/study.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace seedbed {
namespace {

bool suits(const SettingInfo& info, const Value& value) {
    if (std::holds_alternative<Unset>(value))
        return info.optional;
    if (value.index() != static_cast<std::size_t>(info.type))
        return false;
    if (const auto* numbers = std::get_if<std::vector<double>>(&value))
        return info.parts.empty() || numbers->size() == info.parts.size();
    return info.choices.empty() || std::ranges::count(info.choices, std::get<std::string>(value)) > 0;
}

bool isInRange(const SettingInfo& info, const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value); text && info.role == TextRole::Bytes) {
        const std::optional<std::uint64_t> bytes = parseBytes(*text);
        return bytes && static_cast<double>(*bytes) >= info.range.low;
    }
    return std::ranges::all_of(numbersIn(value), [range = info.range](double number) {
        // Kernels take reals as floats, where a larger one would turn infinite in silence.
        const bool fitsFloat = std::isinf(number) || std::abs(number) <= std::numeric_limits<float>::max();
        return fitsFloat && (range.aboveLow ? number > range.low : number >= range.low) && number <= range.high;
    });
}

} // namespace

const Value& Study::value(std::string_view key) const {
    const auto change = m_changes.find(key);
    return change == m_changes.end() ? findSetting(key).defaultValue : change->second;
}

Study& Study::setValue(std::string_view key, Value newValue) {
    const SettingInfo& info = findSetting(key);
    if (!suits(info, newValue))
        throw unsuitableValue(info, key, toText(newValue));
    const auto [given, isNew] = m_given.insert_or_assign(std::string(key), std::move(newValue));
    takeEffect(given->first, given->second);
    return *this;
}

Study& Study::reset(std::string_view key) {
    const std::string own(key); // `key` may be the one that is erased
    takeEffect(own, usualValue(own));
    m_given.erase(own);
    return *this;
}

Study& Study::suggest(Values values) {
    const Values former = std::exchange(m_suggested, std::move(values));
    for (const Values* keys : {&former, &std::as_const(m_suggested)})
        for (const auto& [key, suggestion] : *keys)
            if (!isGiven(key))
                takeEffect(key, usualValue(key));
    return *this;
}

const Value& Study::usualValue(std::string_view key) const {
    const auto suggestion = m_suggested.find(key);
    return suggestion == m_suggested.end() ? findSetting(key).defaultValue : suggestion->second;
}

Study& Study::namePreset(NamedPreset preset) {
    m_preset = std::move(preset);
    return *this;
}

void Study::takeEffect(std::string_view key, const Value& value) {
    if (value == findSetting(key).defaultValue)
        m_changes.erase(std::string(key));
    else
        m_changes.insert_or_assign(std::string(key), value);
}

Study& Study::setText(std::string_view key, std::string_view text) {
    return setValue(key, parseValue(key, text));
}

Study::Values Study::family(const SettingInfo& info) const {
    const std::string_view prefix = info.key.substr(0, info.key.size() - 1);
    Values members;
    for (const auto& [key, member] : m_changes)
        if (key.starts_with(prefix))
            members.emplace(key.substr(prefix.size()), member);
    return members;
}

std::vector<std::string> differingKeys(const Study& one, const Study& other) {
    std::vector<std::string> keys;
    for (const auto& [key, value] : one.changes())
        if (value != other.value(key))
            keys.push_back(key);
    for (const auto& [key, value] : other.changes())
        if (!one.changes().contains(key))
            keys.push_back(key);
    std::ranges::sort(keys);
    return keys;
}

Stages changedStages(const Study& one, const Study& other) {
    Stages changed;
    for (const std::string& key : differingKeys(one, other)) {
        const SettingInfo& info = findSetting(key);
        changed.insert(info.stage);
        for (const SettingInfo* user : allSettings())
            if (user->refersTo == info.key && other.changes().contains(user->key))
                changed.insert(user->stage);
    }
    return changed;
}

bool differIn(const Stages& stages, const Study& one, const Study& other) {
    return std::ranges::any_of(changedStages(one, other), [&](StageId stage) { return stages.contains(stage); });
}

std::vector<Problem> findRangeProblems(const Study& study, const Stages& stages) {
    std::vector<Problem> problems;
    for (const auto& [key, value] : study.changes())
        if (const SettingInfo& info = findSetting(key); stages.contains(info.stage) && !isInRange(info, value))
            problems.push_back(
                {key, fmt::format("{} is out of range. Give {}.", toText(value), describeAllowed(info))});
    return problems;
}

} // namespace seedbed
