#pragma once

#include "compute/study/setting.h"

#include <toml++/toml.h>

namespace seedbed {

/// The node as a value of the setting's type; nothing if it has another.
std::optional<Value> fromToml(const SettingInfo& info, const toml::node& node);

} // namespace seedbed
