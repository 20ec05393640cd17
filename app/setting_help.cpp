#include "app/setting_help.h"

#include "compute/study/value_text.h"

namespace seedbed::app {
namespace {

std::string defaultInWords(const SettingInfo& info) {
    if (std::holds_alternative<Unset>(info.defaultValue))
        return std::string(info.whenUnset);
    const std::string text = toText(info.defaultValue);
    return text.empty() || text == "[]" ? "none" : text;
}

} // namespace

std::vector<SettingHelp> describeSettings() {
    std::vector<SettingHelp> described;
    for (const SettingInfo* info : allSettings()) {
        std::string key(info->key);
        if (key.ends_with('*'))
            key.replace(key.size() - 1, 1, "NAME");
        described.push_back({.key = key,
                             .initial = defaultInWords(*info),
                             .takes = describeAllowed(*info),
                             .help = std::string(info->help),
                             .choices = {info->choices.begin(), info->choices.end()}});
        if (info->type == ValueType::Flag)
            described.back().choices = {"true", "false"};
    }
    return described;
}

} // namespace seedbed::app
