#include "compute/base/core/error.h"
#include "compute/base/core/suggestion.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/setting.h"

#include <fmt/core.h>

#include <unordered_map>

namespace seedbed {
namespace {

struct Catalogue {
    std::vector<StageId> stages;
    std::vector<const SettingInfo*> settings;
    std::unordered_map<std::string_view, const SettingInfo*> byKey;
};

Catalogue& catalogue() {
    static Catalogue declared;
    return declared;
}

/// Headers are initialised in link order, which must not show in forms or files.
auto placeOf(const SettingInfo* setting) {
    return std::tuple(rankOf(setting->stage), setting->stage, setting->key.substr(0, setting->key.find('.')));
}

bool isInFamily(std::string_view key, const SettingInfo& info) {
    const std::string_view prefix = info.key.substr(0, info.key.size() - 1);
    return info.isFamily() && key.starts_with(prefix) && key.size() > prefix.size();
}

} // namespace

void detail::declare(const SettingInfo& info) {
    std::vector<const SettingInfo*>& settings = catalogue().settings;
    settings.insert(std::ranges::upper_bound(settings, placeOf(&info), {}, placeOf), &info);
    catalogue().byKey.emplace(info.key, &info);
}

void detail::orderStages(std::vector<StageId> order) {
    catalogue().stages = std::move(order);
    std::ranges::stable_sort(catalogue().settings, {}, placeOf);
}

std::size_t rankOf(StageId stage) {
    return std::ranges::find(catalogue().stages, stage) - catalogue().stages.begin();
}

const std::vector<const SettingInfo*>& allSettings() {
    return catalogue().settings;
}

const SettingInfo& findSetting(std::string_view key) {
    if (const auto found = catalogue().byKey.find(key); found != catalogue().byKey.end())
        return *found->second;
    for (const SettingInfo* info : allSettings())
        if (isInFamily(key, *info))
            return *info;
    std::vector<std::string> keys;
    for (const SettingInfo* info : allSettings())
        keys.emplace_back(info->key);
    throw InputError(fmt::format("There is no setting '{}'", key),
                     suggestion(key, keys, "`seedbed settings` lists them all"));
}

} // namespace seedbed
