#pragma once

#include "compute/core/problem.h"
#include "compute/study/setting.h"

#include <map>

namespace seedbed {

/// All the settings, as a plain value. Every value has its setting's type; validation says whether it makes sense.
class Study {
public:
    using Values = std::map<std::string, Value, std::less<>>;

    template <class T>
    T operator[](const Setting<T>& setting) const {
        return setting.fromValue(value(setting.key));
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

    /// The values that are not their setting's default.
    const Values& changes() const { return m_changes; }
    /// The names and values under a key such as `define.*`.
    Values family(const SettingInfo& info) const;

    bool operator==(const Study&) const = default;

private:
    Values m_changes;
};

std::vector<std::string> differingKeys(const Study& one, const Study& other);

/// Whether they differ in any setting of this stage.
bool differIn(Stage stage, const Study& one, const Study& other);

/// The first stage that must run again to get from one study's results to the other's.
std::optional<Stage> firstChangedStage(const Study& one, const Study& other);

/// The values, in stages up to `last`, that lie outside their declared range or form.
std::vector<Problem> findRangeProblems(const Study& study, Stage last);

} // namespace seedbed
