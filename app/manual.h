// The manual page, the shell's completion and the manual's reference pages, all made from the definitions that the
// program itself runs on.
#pragma once

#include <string>
#include <vector>

namespace seedbed::app {

/// A setting's declaration, in words.
struct SettingHelp {
    std::string key;
    std::string initial;
    std::string takes;
    std::string help;
    std::vector<std::string> choices;

    std::string paragraph() const { return help + " It takes " + takes + ". Default: " + initial + "."; }
};

/// Every setting, in the order of the pipeline.
std::vector<SettingHelp> describeSettings();

struct OptionHelp {
    std::string name;  ///< "--set", or a positional's "INPUT"
    std::string value; ///< such as "KEY=VALUE" or "acts|traccc"; empty for a flag
    std::string help;
    bool required = false;
    int most = 1; ///< the words that it takes; 0 for no limit

    bool isPositional() const { return !name.starts_with('-'); }
    /// "--set KEY=VALUE", "INPUT..." or "DIR DIR".
    std::string usage() const;
    bool operator==(const OptionHelp&) const = default;
};

struct CommandHelp {
    std::string name; ///< empty for the program without a command
    std::string help;
    std::vector<OptionHelp> options;

    /// The command with its positionals and its required options.
    std::string usage() const;
};

/// The program without a command comes first.
using ProgramHelp = std::vector<CommandHelp>;

std::string manualPage(const ProgramHelp& program);
std::string bashCompletion(const ProgramHelp& program);
/// The end of docs/commands.md.
std::string commandsReference(const ProgramHelp& program);
/// All of docs/settings.md.
std::string settingsReference();

} // namespace seedbed::app
