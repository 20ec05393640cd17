#pragma once

#include "compute/base/settings/setting.h"

#include <toml++/toml.h>

namespace seedbed {

constexpr std::size_t mostKeyParts = 16;

/// The first line with a dotted key of more parts. The TOML library limits only brackets, and would exhaust the stack.
std::optional<std::size_t> lineOfDeepKey(std::string_view text);

/// The node as a value of the setting's type; nothing if it has another.
std::optional<Value> fromToml(const SettingInfo& info, const toml::node& node);

} // namespace seedbed
