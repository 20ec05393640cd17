#include "app/manual.h"

#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed::app {
namespace {

/// A bar or a line break would end a cell of a Markdown table.
std::string cell(std::string_view text) {
    return withEachReplaced(withEachReplaced(text, '|', "\\|"), '\n', " ");
}

std::string roff(std::string_view text) {
    std::string escaped = withEachReplaced(text, '\\', "\\e");
    for (const auto& [letter, escape] : {std::pair('-', "\\-"), {'`', "\\(ga"}, {'\'', "\\(aq"}})
        escaped = withEachReplaced(escaped, letter, escape);
    return "\\&" + escaped;
}

std::string roffItem(std::string_view term, std::string_view text) {
    return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(text));
}

/// An option that several commands take alike is described once.
bool isShared(const ProgramHelp& program, const OptionHelp& option) {
    const auto takesIt = [&](const CommandHelp& command) { return std::ranges::count(command.options, option) > 0; };
    return std::ranges::count_if(program, takesIt) > 2;
}

std::vector<OptionHelp> sharedOptions(const ProgramHelp& program) {
    std::vector<OptionHelp> shared;
    for (const CommandHelp& command : program)
        for (const OptionHelp& option : command.options)
            if (isShared(program, option))
                addIfNew(shared, option);
    return shared;
}

struct SortedOptions {
    std::vector<OptionHelp> own;
    std::vector<std::string> sharedNames;
};

SortedOptions sortOptions(const ProgramHelp& program, const CommandHelp& command) {
    SortedOptions sorted;
    for (const OptionHelp& option : command.options) {
        if (!isShared(program, option))
            sorted.own.push_back(option);
        else if (!option.isPositional())
            sorted.sharedNames.push_back(option.name);
    }
    return sorted;
}

std::string optionsTable(std::span<const OptionHelp> options) {
    std::string text = "| argument | meaning |\n|---|---|\n";
    for (const OptionHelp& option : options)
        text += fmt::format("| `{}` | {} |\n", cell(option.usage()), cell(option.help));
    return text;
}

std::string sentence(const std::string& help) {
    return help.ends_with('.') ? help : help + ".";
}

constexpr std::string_view manualEnd = R"(.SH EXIT STATUS
0 when done, 1 if the run failed, 2 for bad input or settings, and 3 if verification found a difference.
.SH FILES
.TP
.I ~/.cache/seedbed
Compiled kernels and parsed input, or under $XDG_CACHE_HOME. It is safe to delete.
.SH EXAMPLES
.nf
seedbed grid example:silicon \-\-set grid.bins=64 \-\-verify \-\-out result
seedbed submit booklet study.toml \-\-shards 50 \-\-out result \-\-sbatch=\-\-time=30
.fi
.SH SEE ALSO
The manual, in share/doc/seedbed under the installation's prefix.
)";

} // namespace

std::string OptionHelp::usage() const {
    if (!isPositional())
        return value.empty() ? name : name + " " + value;
    return most == 0 ? name + "..." : joined(std::vector<std::string>(most, name), " ");
}

std::string CommandHelp::usage() const {
    std::string text = name.empty() ? "seedbed" : "seedbed " + name;
    for (const bool positionals : {true, false})
        for (const OptionHelp& option : options)
            if (option.isPositional() == positionals && (positionals || option.required))
                text += option.required ? " " + option.usage() : " [" + option.usage() + "]";
    return text;
}

std::string manualPage(const ProgramHelp& program) {
    std::string text = fmt::format(".\\\" -*- coding: UTF-8 -*-\n.TH SEEDBED 1 \"\" \"Seedbed {}\"\n.ad l\n.nh\n"
                                   ".SH NAME\nseedbed \\- a workbench for tuning particle-track finding\n"
                                   ".SH SYNOPSIS\n.nf\n",
                                   version());
    for (const CommandHelp& command : program)
        text += roff(command.usage()) + "\n";
    text += ".fi\n.SH COMMANDS\n";
    for (const CommandHelp& command : program) {
        const auto [own, sharedNames] = sortOptions(program, command);
        text += fmt::format(".SS {}\n{}\n", roff(command.usage()), roff(sentence(command.help)));
        if (!sharedNames.empty())
            text += roff(fmt::format("It takes {}.\n", joined(sharedNames)));
        for (const OptionHelp& option : own)
            text += roffItem(option.usage(), option.help);
    }
    text += ".SH OPTIONS\n";
    for (const OptionHelp& option : sharedOptions(program))
        text += roffItem(option.usage(), option.help);
    text += ".SH SETTINGS\n";
    for (const SettingHelp& setting : describeSettings())
        text += roffItem(setting.key, setting.paragraph());
    return text + std::string(manualEnd);
}

std::string commandsReference(const ProgramHelp& program) {
    std::string text = "## Reference\n\n<!-- ./dev docs writes the rest of this page from app/command_line.cpp. -->\n\n"
                       "### Shared arguments\n\n" +
                       optionsTable(sharedOptions(program));
    for (const CommandHelp& command : program) {
        auto [own, sharedNames] = sortOptions(program, command);
        text += fmt::format("\n### `{}`\n\n{}\n", command.usage(), sentence(command.help));
        if (!sharedNames.empty())
            text += fmt::format("It takes `{}`.\n", joined(sharedNames, "`, `"));
        if (!own.empty())
            text += "\n" + optionsTable(own);
    }
    return text;
}

std::string settingsReference() {
    std::string text = "# Settings\n\n<!-- ./dev docs writes this page from the settings' declarations. -->\n\n"
                       "Give a setting with `--set KEY=VALUE`, in a [study file](commands.md#study-files), or in the "
                       "window.\n`seedbed settings [WORD]` prints these in a terminal. Units are mm, GeV, tesla and "
                       "radians.\n";
    std::vector<SettingHelp> settings = describeSettings();
    const auto sectionOf = [](const SettingHelp& setting) { return setting.key.substr(0, setting.key.find('.')); };
    while (!settings.empty()) {
        const std::string section = sectionOf(settings.front());
        const auto isInSection = [&](const SettingHelp& setting) { return sectionOf(setting) == section; };
        text += fmt::format("\n## {}\n\n| key | default | takes | meaning |\n|---|---|---|---|\n", section);
        for (const SettingHelp& setting : settings)
            if (isInSection(setting))
                text += fmt::format("| `{}` | {} | {} | {} |\n", setting.key, cell(setting.initial),
                                    cell(setting.takes), cell(setting.help));
        std::erase_if(settings, isInSection);
    }
    return text;
}

} // namespace seedbed::app
