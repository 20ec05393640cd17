#pragma once

#include "compute/base/core/problem.h"
#include "compute/base/settings/setting.h"

#include <map>
#include <memory>
#include <set>

namespace seedbed {

/// The preset or the file of settings that the user chose. A built-in one keeps away the one that fits the data.
struct NamedPreset {
    std::string name;                    ///< empty if none was
    std::vector<std::string> overridden; ///< the keys that a study file then gave other values
};

/// All the settings, as a plain value. Every value has its setting's type; validation says whether it makes sense.
///
/// A setting has the value that was given, or else the one that the data suggests, or else its default. Copies share
/// their values until one of them changes, so they cost next to nothing.
class Study {
public:
    using Values = std::map<std::string, Value, std::less<>>;

    template <class T>
    T operator[](const Setting<T>& setting) const {
        const auto change = changes().find(setting.key);
        return setting.fromValue(change == changes().end() ? setting.defaultValue : change->second);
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

    /// setValue(), from a study that Seedbed saved. That names all values, so the user may never have chosen this one.
    Study& restore(std::string_view key, Value savedValue);
    /// Whether it was restored, and has not been set since.
    bool isRestored(std::string_view key) const { return m_state->restored.contains(key); }

    /// Takes back the value that was given.
    Study& reset(std::string_view key);

    const Values& given() const { return m_state->given; }
    bool isGiven(std::string_view key) const { return given().contains(key); }

    /// These replace all earlier suggestions.
    Study& suggest(Values values);
    const Values& suggested() const { return m_state->suggested; }
    /// What the setting would be if no value were given.
    const Value& usualValue(std::string_view key) const;

    const NamedPreset& namedPreset() const { return m_state->preset; }
    Study& namePreset(NamedPreset preset);

    /// The values that are not their setting's default.
    const Values& changes() const { return m_state->changes; }
    /// The names and values under a key such as `define.*`.
    Values family(const SettingInfo& info) const;

    /// By their values, wherever those came from.
    bool operator==(const Study& other) const { return m_state == other.m_state || changes() == other.changes(); }

private:
    struct State {
        Values given;
        Values suggested;
        Values changes; ///< follows from those two
        std::set<std::string, std::less<>> restored;
        NamedPreset preset;
    };

    /// The state, which no other study shares from now on.
    State& own();
    void takeEffect(std::string_view key, const Value& value);

    std::shared_ptr<State> m_state = std::make_shared<State>();
};

std::vector<std::string> differingKeys(const Study& one, const Study& other);

/// The stages that use a setting in which they differ.
Stages changedStages(const Study& one, const Study& other);
/// Whether they differ in a setting that one of these stages uses.
bool differIn(const Stages& stages, const Study& one, const Study& other);

/// The values, among these stages' settings, that lie outside their declared range or form.
std::vector<Problem> findRangeProblems(const Study& study, const Stages& stages);

} // namespace seedbed
