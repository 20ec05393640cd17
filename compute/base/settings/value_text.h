#pragma once

#include "compute/base/core/error.h"
#include "compute/base/settings/setting.h"

namespace seedbed {

/// Splits "a, f(b, c)" at the separators outside brackets and quotes.
std::vector<std::string> splitOutsideBrackets(std::string_view text, char separator);

/// Reads a value by its key's type, as TOML. Text needs no quotes, a list needs no brackets, and an optional setting
/// takes "auto" or nothing. Throws InputError.
Value parseValue(std::string_view key, std::string_view text);

/// The value as a user would type it; parseValue reads it back.
std::string toText(const Value& value);
std::string toToml(const Value& value);
/// The name, in quotes if it needs them.
std::string tomlKey(const std::string& name);

/// For a reader: what an unset value stands for, "none" for an empty one, or else its text.
std::string describeValue(const SettingInfo& info, const Value& value);

/// Its number, its list of numbers, or none.
std::vector<double> numbersIn(const Value& value);

/// What the setting takes, such as "a whole number from 1 to 1024".
std::string describeAllowed(const SettingInfo& info);

InputError unsuitableValue(const SettingInfo& info, std::string_view key, std::string_view text);

} // namespace seedbed
