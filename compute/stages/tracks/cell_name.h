#pragma once

#include "compute/base/settings/setting.h"

#include <string_view>

namespace seedbed {

/// What a row of `tracks.passes` or `tracks.layers` calls the setting: "min_pt" for `booklet.min_pt`.
inline std::string_view cellNameOf(const SettingInfo& info) {
    return info.key.substr(info.key.find('.') + 1);
}

} // namespace seedbed
