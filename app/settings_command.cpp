#include "app/commands.h"
#include "app/console.h"
#include "app/manual.h"
#include "compute/base/core/suggestion.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/run/report_format.h"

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

void listSettings(const Options& options, std::string_view word) {
    std::vector<std::string> keys;
    Json json = jsonHead("settings", {});
    json.erase("inputs");
    std::string text;
    for (const SettingHelp& setting : describeSettings()) {
        keys.push_back(setting.key);
        if (lowerCase(setting.key).find(lowerCase(word)) == std::string::npos)
            continue;
        json["settings"].push_back(
            {{"key", setting.key}, {"default", setting.initial}, {"takes", setting.takes}, {"help", setting.help}});
        text += fmt::format("{}{}\n  {}\n  takes    {}\n  default  {}\n", text.empty() ? "" : "\n", setting.key,
                            setting.help, setting.takes, setting.initial);
    }
    if (text.empty())
        throw InputError(fmt::format("No setting has '{}' in its key", word),
                         suggestion(word, keys, "`seedbed settings` lists them all"));
    printResult(options.json ? jsonText(json) : text);
}

} // namespace seedbed::app
