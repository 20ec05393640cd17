#include "app/setting_help.h"

#include "compute/base/settings/value_text.h"

namespace seedbed::app {

std::vector<SettingHelp> describeSettings() {
    std::vector<SettingHelp> described;
    for (const SettingInfo* info : allSettings()) {
        std::string key(info->key);
        if (info->isFamily())
            key.replace(key.size() - 1, 1, "NAME");
        described.push_back({.key = key,
                             .initial = describeValue(*info, info->defaultValue),
                             .takes = describeAllowed(*info),
                             .help = std::string(info->help),
                             .choices = {info->choices.begin(), info->choices.end()}});
        if (info->type == ValueType::Flag)
            described.back().choices = {"true", "false"};
    }
    return described;
}

} // namespace seedbed::app
