#pragma once

#include "compute/base/core/problem.h"
#include "compute/base/settings/setting.h"

#include <map>

namespace seedbed {

/// The preset or the file of settings that the user chose. A built-in one keeps away the one that fits the data.
struct NamedPreset {
    std::string name;                    ///< empty if none was
    std::vector<std::string> overridden; ///< the keys that a study file then gave other values
};

/// All the settings, as a plain value. Every value has its setting's type; validation says whether it makes sense.
///
/// A setting has the value that was given, or else the one that the data suggests, or else its default.
class Study {
public:
    using Values = std::map<std::string, Value, std::less<>>;

    template <class T>
    T operator[](const Setting<T>& setting) const {
        const auto change = m_changes.find(setting.key);
        return setting.fromValue(change == m_changes.end() ? setting.defaultValue : change->second);
    }
    template <class T>
    Study& set(const Setting<T>& setting, const std::type_identity_t<T>& typed) {
        return setValue(setting.key, setting.toValue(typed));
    }

    const Value& value(std::string_view key) const;
    /// Throws InputError for an unknown key, another type, or a word that is not among the choices.
    Study& setValue(std::string_view key, Value newValue);
    /// Reads the text as `--set` does. Throws InputError.
    Study& setText(std::string_view key, std::string_view text);

    /// Takes back the value that was given.
    Study& reset(std::string_view key);

    const Values& given() const { return m_given; }
    bool isGiven(std::string_view key) const { return m_given.contains(key); }

    /// These replace all earlier suggestions.
    Study& suggest(Values values);
    const Values& suggested() const { return m_suggested; }
    /// What the setting would be if no value were given.
    const Value& usualValue(std::string_view key) const;

    const NamedPreset& namedPreset() const { return m_preset; }
    Study& namePreset(NamedPreset preset);

    /// The values that are not their setting's default.
    const Values& changes() const { return m_changes; }
    /// The names and values under a key such as `define.*`.
    Values family(const SettingInfo& info) const;

    /// By their values, wherever those came from.
    bool operator==(const Study& other) const { return m_changes == other.m_changes; }

private:
    void takeEffect(std::string_view key, const Value& value);

    Values m_given;
    Values m_suggested;
    Values m_changes; ///< follows from those two
    NamedPreset m_preset;
};

std::vector<std::string> differingKeys(const Study& one, const Study& other);

/// The stages that use a setting in which they differ.
Stages changedStages(const Study& one, const Study& other);
/// Whether they differ in a setting that one of these stages uses.
bool differIn(const Stages& stages, const Study& one, const Study& other);

/// The values, among these stages' settings, that lie outside their declared range or form.
std::vector<Problem> findRangeProblems(const Study& study, const Stages& stages);

} // namespace seedbed
