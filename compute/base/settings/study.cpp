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

Study::State& Study::own() {
    // use_count() alone would not order this thread after one that has just dropped its copy. Releasing `held` does.
    if (const std::shared_ptr<const State> held = m_state; held.use_count() > 2)
        m_state = std::make_shared<State>(*held);
    return *m_state;
}

const Value& Study::value(std::string_view key) const {
    const auto change = changes().find(key);
    return change == changes().end() ? findSetting(key).defaultValue : change->second;
}

Study& Study::setValue(std::string_view key, Value newValue) {
    const SettingInfo& info = findSetting(key);
    if (!suits(info, newValue))
        throw unsuitableValue(info, key, toText(newValue));
    const auto [entry, isNew] = own().given.insert_or_assign(std::string(key), std::move(newValue));
    takeEffect(entry->first, entry->second);
    own().restored.erase(entry->first);
    return *this;
}

Study& Study::restore(std::string_view key, Value savedValue) {
    setValue(key, std::move(savedValue)).own().restored.emplace(key);
    return *this;
}

Study& Study::reset(std::string_view key) {
    const std::string copied(key); // `key` may be the one that is erased
    if (!isGiven(copied)) {
        findSetting(copied); // it throws for an unknown key
        return *this;
    }
    own().given.erase(copied);
    own().restored.erase(copied);
    takeEffect(copied, usualValue(copied));
    return *this;
}

Study& Study::suggest(Values values) {
    if (values == suggested())
        return *this;
    const Values former = std::exchange(own().suggested, std::move(values));
    for (const Values* keys : {&former, &suggested()})
        for (const auto& [key, suggestion] : *keys)
            if (!isGiven(key))
                takeEffect(key, usualValue(key));
    return *this;
}

const Value& Study::usualValue(std::string_view key) const {
    const auto suggestion = suggested().find(key);
    return suggestion == suggested().end() ? findSetting(key).defaultValue : suggestion->second;
}

Study& Study::namePreset(NamedPreset preset) {
    own().preset = std::move(preset);
    return *this;
}

void Study::takeEffect(std::string_view key, const Value& value) {
    if (value == findSetting(key).defaultValue)
        own().changes.erase(std::string(key));
    else
        own().changes.insert_or_assign(std::string(key), value);
}

Study& Study::setText(std::string_view key, std::string_view text) {
    return setValue(key, parseValue(key, text));
}

Study::Values Study::family(const SettingInfo& info) const {
    const std::string_view prefix = info.key.substr(0, info.key.size() - 1);
    Values members;
    for (const auto& [key, member] : changes())
        if (key.starts_with(prefix))
            members.emplace(key.substr(prefix.size()), member);
    return members;
}

std::vector<std::string> differingKeys(const Study& one, const Study& other) {
    std::vector<std::string> keys;
    if (&one.changes() == &other.changes())
        return keys;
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
