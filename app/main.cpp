#include "app/commands.h"
#include "app/console.h"
#include "compute/core/machine.h"
#include "compute/sweep/axis.h"

#include <CLI/CLI.hpp>

namespace seedbed::app {
namespace {

void addStudyOptions(CLI::App& command, Options& options) {
    command
        .add_option("INPUT", options.inputs,
                    "Files or folders of hits, a study (.toml), example:silicon or example:tpc")
        ->type_name("");
    command.add_option("--set", options.assignments, "Change a setting; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--preset", options.preset, "A named set of settings, or a file of them")->type_name("NAME");
}

void addDeviceOptions(CLI::App& command, Options& options) {
    command.add_option("--device", options.device, "auto, reference, or a number from `seedbed devices`")
        ->type_name("D");
    command.add_flag("--verify", options.verify, "Also run the reference, and compare exactly");
    command.add_option("--trace", options.trace, "Write device calls, transfers and kernels as a Chrome trace")
        ->type_name("FILE");
}

CLI::Option* addOutOptions(CLI::App& command, Options& options, const std::string& help) {
    command.add_flag("--force", options.force, "Write into a folder that is not empty");
    return command.add_option("--out", options.out, help)->type_name("DIR");
}

void addJsonOption(CLI::App& command, Options& options) {
    command.add_flag("--json", options.json, "Print JSON instead of text");
}

void addEventsOption(CLI::App& command, Options& options) {
    command.add_option("--events", options.events, "Positions A up to but not including B")->type_name("A:B");
}

void addRunOptions(CLI::App& command, Options& options) {
    addStudyOptions(command, options);
    addDeviceOptions(command, options);
    addEventsOption(command, options);
    addOutOptions(command, options, "Write the tables, summary.json and study.toml");
    command.add_option("--tables", options.tables, "Write only these tables")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
    addJsonOption(command, options);
}

void addJobCommand(CLI::App& program, Options& options, Job job, const std::string& help) {
    CLI::App& command = *program.add_subcommand(std::string(nameOf(job)), help);
    addRunOptions(command, options);
    command.callback([&options, job] { runJob(options, job); });
}

void addExplainCommand(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("explain", "Say what stopped each target that was not found");
    addRunOptions(command, options);
    command.add_option("--event", options.event, "Only the event with this number")->type_name("E");
    command.add_option("--particle", options.particle, "Tell one particle's story")->type_name("ID");
    command.callback([&] { explain(options); });
}

void addSweepCommand(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("sweep", "Try many settings, and mark the best trade-offs");
    addStudyOptions(command, options);
    command
        .add_option("--vary", options.varied, "KEY=A,B,C or KEY=FROM:TO:COUNT, with :log for equal ratios; repeatable")
        ->type_name("KEY=VALUES")
        ->allow_extra_args(false)
        ->required();
    CLI::Option* random = command.add_option("--random", options.random, "Draw N points instead of every combination")
                              ->type_name("N")
                              ->check(CLI::Range(std::size_t{1}, mostSweepPoints).description(""));
    command.add_option("--seed", options.seed, "Another draw of the random points")->type_name("N")->needs(random);
    command.add_option("--holdout", options.holdout, "Keep these events out, and score the best points on them")
        ->type_name("A:B");
    addDeviceOptions(command, options);
    addEventsOption(command, options);
    addOutOptions(command, options, "Write sweep.csv, summary.json and study.toml");
    addJsonOption(command, options);
    command.callback([&] { sweepSettings(options); });
}

void addCommands(CLI::App& program, Options& options) {
    CLI::App& devices = *program.add_subcommand("devices", "List the devices, their limits, and why any is unusable");
    addJsonOption(devices, options);
    devices.callback([&] { listDevices(options); });

    CLI::App& info = *program.add_subcommand("info", "Say what was understood of the input");
    addStudyOptions(info, options);
    addJsonOption(info, options);
    info.callback([&] { describeInput(options); });

    addJobCommand(program, options, Job::Grid, "Bin each event's hits, layer by layer, into cells");
    addJobCommand(program, options, Job::Booklet, "Find track seeds, sort them by row, and page them into blocks");
    addJobCommand(program, options, Job::Fold, "Reduce, scan, group and aggregate any table");
    addJobCommand(program, options, Job::Detector,
                  "Place the modules, nominal or misaligned; INPUT may be a geometry file alone");
    addExplainCommand(program, options);
    addSweepCommand(program, options);

    CLI::App& comparison =
        *program.add_subcommand("compare", "Set two results side by side; the first is the reference");
    comparison.add_option("DIR", options.inputs, "Two folders written with --out")
        ->type_name("")
        ->expected(2)
        ->required();
    addJsonOption(comparison, options);
    comparison.callback([&] { compareResults(options); });

    CLI::App& exporting = *program.add_subcommand("export", "Write the triplet cuts for ACTS or traccc");
    addStudyOptions(exporting, options);
    exporting.add_option("--to", options.to, "The program that the cuts are for")->type_name("acts|traccc")->required();
    exporting.callback([&] { exportCuts(options); });

    CLI::App& simulation = *program.add_subcommand("simulate", "Write a built-in example as TrackML-style files");
    addStudyOptions(simulation, options);
    addOutOptions(simulation, options, "The folder to write")->required();
    simulation.callback([&] { simulate(options); });
}

int runCommandLine(int argc, char** argv) {
    Options options;
    CLI::App program("A workbench for tuning particle-track finding. Without a command, it opens the window.",
                     "seedbed");
    program.set_version_flag("--version", "seedbed " + std::string(version()));
    program.require_subcommand(0, 1);
    addStudyOptions(program, options);
    addDeviceOptions(program, options);
    addCommands(program, options);
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : static_cast<int>(Failure::Input);
    }
    if (program.get_subcommands().empty())
        openWindow(options);
    return 0;
}

} // namespace
} // namespace seedbed::app

int main(int argc, char** argv) {
    using namespace seedbed;
    try {
        return app::runCommandLine(argc, argv);
    } catch (const Error& error) {
        app::printNotice("error", error.what());
        return static_cast<int>(error.failure());
    } catch (const std::bad_alloc&) {
        app::printNotice("error", "The machine ran out of memory. Use fewer events at a time.");
    } catch (const std::exception& error) {
        app::printNotice("internal error", error.what());
    }
    return static_cast<int>(Failure::Run);
}
