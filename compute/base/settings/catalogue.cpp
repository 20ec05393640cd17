// A setting declares itself as its header is initialised. Including every such header here means that a program knows
// all the keys, whichever stages it links.
#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/base/expression/settings.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/run_settings.h"
#include "compute/base/settings/setting.h"
#include "compute/stages/blocks/settings.h"
#include "compute/stages/fold/settings.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/misalign/settings.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

std::vector<const SettingInfo*>& catalogue() {
    static std::vector<const SettingInfo*> declared;
    return declared;
}

bool answersTo(const SettingInfo& info, std::string_view key) {
    if (!info.isFamily())
        return info.key == key;
    const std::string_view prefix = info.key.substr(0, info.key.size() - 1);
    return key.starts_with(prefix) && key.size() > prefix.size();
}

} // namespace

void detail::declare(const SettingInfo& info) {
    // Headers are initialised in link order, which must not show in forms or files.
    const auto order = [](const SettingInfo* setting) {
        return std::pair(setting->stage, setting->key.substr(0, setting->key.find('.')));
    };
    catalogue().insert(std::ranges::upper_bound(catalogue(), order(&info), {}, order), &info);
}

const std::vector<const SettingInfo*>& allSettings() {
    return catalogue();
}

const SettingInfo& findSetting(std::string_view key) {
    for (const SettingInfo* info : allSettings())
        if (answersTo(*info, key))
            return *info;
    std::vector<std::string> keys;
    for (const SettingInfo* info : allSettings())
        keys.emplace_back(info->key);
    throw InputError(fmt::format("There is no setting '{}'", key), fmt::format("Did you mean {}?", nearest(key, keys)));
}

} // namespace seedbed
