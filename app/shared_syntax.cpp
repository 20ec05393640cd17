#include "app/shared_syntax.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/study_file.h"

namespace seedbed::app {

void addStudyOptions(CLI::App& command, Options& options) {
    command
        .add_option("INPUT", options.inputs,
                    "Files, folders or archives of hits, a study (.toml), example:silicon or example:tpc")
        ->type_name("");
    command.add_option("--set", options.assignments, "Change a setting; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    std::vector<std::string> presets;
    std::ranges::transform(builtInPresets(), std::back_inserter(presets), &Preset::name);
    command.add_option("--preset", options.preset, "A set of settings: " + joined(presets) + ", or a file of them")
        ->type_name("NAME");
}

void addDeviceOption(CLI::App& command, Options& options) {
    command
        .add_option("--device", options.device,
                    "auto (the best one), all, reference (plain C++), or numbers from `seedbed devices`, such as 0,1")
        ->type_name("D");
}

void addDeviceChoice(CLI::App& command, Options& options) {
    addDeviceOption(command, options);
    command.add_flag("--verify", options.verify, "Also run the reference, and compare exactly");
}

void addDeviceOptions(CLI::App& command, Options& options) {
    addDeviceChoice(command, options);
    command.add_option("--trace", options.trace, "Write device calls, transfers and kernels as a Chrome trace")
        ->type_name("FILE");
}

CLI::Option* addOutOptions(CLI::App& command, Options& options, const std::string& help) {
    command.add_flag("--force", options.force, "Write into a folder that is not empty");
    return command.add_option("--out", options.out, help)->type_name("DIR");
}

void addOfOption(CLI::App& command, Options& options, const std::string& help) {
    command.add_option("--of", options.of, help)
        ->type_name("seeds|tracks")
        ->check(CLI::IsMember({"seeds", "tracks"}).description(""));
}

void addJsonOption(CLI::App& command, Options& options) {
    command.add_flag("--json", options.json, "Print JSON instead of text");
}

void addEventsOption(CLI::App& command, Options& options) {
    command.add_option("--events", options.events, "Positions A up to but not including B")->type_name("A:B");
}

void addTablesOption(CLI::App& command, Options& options) {
    command.add_option("--tables", options.tables, "Write only these tables")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void addUhiOption(CLI::App& command, Options& options) {
    command.add_option("--uhi", options.uhi, "Write the fold's values as histograms in UHI JSON")->type_name("FILE");
}

void addRunOptions(CLI::App& command, Options& options) {
    addStudyOptions(command, options);
    addDeviceOptions(command, options);
    addEventsOption(command, options);
    addOutOptions(command, options, "Write the tables, summary.json and study.toml");
    addTablesOption(command, options);
    addJsonOption(command, options);
}

} // namespace seedbed::app
