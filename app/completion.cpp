#include "app/manual.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/pipeline/job.h"
#include "compute/pipeline/stage.h"

#include <fmt/core.h>

#include <set>

namespace seedbed::app {
namespace {

constexpr std::string_view completionScript = R"sh(# Bash completion for seedbed, from `seedbed generate bash`.
_seedbed() {{
  local cur prev words cword offered
  _init_completion -n =: || return
  case $prev in
  --set | --vary)
    case $cur in
{choices}    *=*) return ;;
    *) compopt -o nospace; mapfile -t COMPREPLY < <(compgen -S = -W {keys} -- "$cur"); return ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$offered" -- "${{cur#*=}}")
    return
    ;;
{values}  esac
  if [[ $cur == -* ]]; then
    case ${{words[1]}} in
{options}    esac
  elif ((cword == 1)); then
    offered={commands}
  elif ((cword == 2)); then
    case ${{words[1]}} in
{firstWords}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "${{offered:-example:silicon example:tpc}}" -- "$cur")
  __ltrim_colon_completions "$cur"
  [[ $cur == -* || $cur == example:* || (-n $offered && $cword -gt 1) ]] || _filedir
}}
complete -F _seedbed seedbed
)sh";

std::string wordList(std::span<const std::string> words) {
    return shellQuoted(joined(words, " "));
}

std::string offer(std::string_view pattern, std::span<const std::string> words) {
    return fmt::format("    {}) offered={} ;;\n", pattern, wordList(words));
}

/// What can follow an option: the words of a value such as "acts|traccc", or those that the program knows.
std::vector<std::string> valuesOf(const OptionHelp& option) {
    std::vector<std::string> words;
    if (option.value.find('|') != std::string::npos)
        words = splitOutsideBrackets(option.value, '|');
    if (option.name == "--device")
        words = {"auto", "all", "reference"};
    if (option.name == "--preset")
        for (const Preset& preset : builtInPresets())
            words.push_back(preset.name);
    if (option.name == "--tables")
        for (const TableId table : tablesOf(allStages()))
            words.emplace_back(table.name);
    return words;
}

std::string valueCase(const OptionHelp& option) {
    const std::vector<std::string> words = valuesOf(option);
    if (!words.empty())
        return fmt::format("  {}) mapfile -t COMPREPLY < <(compgen -W {} -- \"$cur\"); return ;;\n", option.name,
                           wordList(words));
    const bool isPath = option.value == "DIR" || option.value.starts_with("FILE");
    return fmt::format("  {}) {}return ;;\n", option.name, isPath ? "_filedir; " : "");
}

} // namespace

std::string bashCompletion(const ProgramHelp& program) {
    std::vector<std::string> keys;
    std::string choices;
    for (const SettingHelp& setting : describeSettings()) {
        keys.push_back(setting.key);
        if (!setting.choices.empty())
            choices += offer(setting.key + "=*", setting.choices);
    }
    std::vector<std::string> commands;
    std::set<std::string> known{"--set", "--vary"};
    std::string values, options, firstWords;
    for (const CommandHelp& command : program) {
        std::vector<std::string> names{"--help"};
        for (const OptionHelp& option : command.options) {
            if (!option.isPositional())
                names.push_back(option.name);
            if (option.isPositional() && !valuesOf(option).empty())
                firstWords += offer(command.name, valuesOf(option));
            else if (!option.isPositional() && !option.value.empty() && known.insert(option.name).second)
                values += valueCase(option);
        }
        options.insert(0, offer(command.name.empty() ? "*" : command.name, names));
        if (!command.name.empty())
            commands.push_back(command.name);
    }
    return fmt::format(completionScript, fmt::arg("choices", choices), fmt::arg("keys", wordList(keys)),
                       fmt::arg("values", values), fmt::arg("options", options),
                       fmt::arg("commands", wordList(commands)), fmt::arg("firstWords", firstWords));
}

} // namespace seedbed::app
