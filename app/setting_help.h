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

} // namespace seedbed::app
