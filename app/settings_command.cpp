#include "app/commands.h"
#include "app/console.h"
#include "app/setting_help.h"
#include "compute/core/text.h"
#include "compute/pipeline/report_format.h"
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

void listSettings(const Options& options) {
    std::vector<std::string> keys;
    Json json = jsonHead("settings", {});
    json.erase("inputs");
    std::string text;
    for (const SettingHelp& setting : describeSettings()) {
        keys.push_back(setting.key);
        if (lowerCase(setting.key).find(lowerCase(options.word)) == std::string::npos)
            continue;
        json["settings"].push_back(
            {{"key", setting.key}, {"default", setting.initial}, {"takes", setting.takes}, {"help", setting.help}});
        text += fmt::format("{}{}\n  {}\n  takes    {}\n  default  {}\n", text.empty() ? "" : "\n", setting.key,
                            setting.help, setting.takes, setting.initial);
    }
    if (text.empty())
        throw InputError(fmt::format("No setting has '{}' in its key", options.word),
                         fmt::format("Did you mean {}?", nearest(options.word, keys)));
    printResult(options.json ? jsonText(json) : text);
}

} // namespace seedbed::app
