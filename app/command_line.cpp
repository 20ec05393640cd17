
#include "app/commands.h"
#include "app/console.h"
#include "app/manual.h"
#include "app/shared_syntax.h"
#include "compute/analysis/tune/tune.h"
#include "compute/base/core/error.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"
#include "compute/engine/cluster/shard.h"
#include "compute/stages/fold/fold_stage.h"

#include <fmt/core.h>

namespace seedbed::app {
namespace {

void addJobCommand(CLI::App& program, Options& options, const Job& job) {
    CLI::App& command = *program.add_subcommand(std::string(job.name), std::string(job.help));
    addRunOptions(command, options);
    // An empty value, as from a script's unset variable, must be refused and not taken for no shard.
    command
        .add_option_function<std::string>(
            "--shard", [&options](const std::string& text) { options.shard = text; },
            "Run part I of N, from 0, for `seedbed merge`")
        ->type_name("I/N");
    if (job == jobs::fold)
        addUhiOption(command, options);
    command.callback([&options, job] { runJob(options, job); });
}

void addExplainCommand(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("explain", "Say what stopped each target that was not found");
    const auto own = std::make_shared<ExplainOptions>();
    addRunOptions(command, options);
    command.add_option("--event", own->event, "Only the event with this number")->type_name("E");
    command.add_option("--particle", own->particle, "Tell one particle's story")->type_name("ID");
    addOfOption(command, options, "The targets without a seed, which is the default, or those without a track");
    command.callback([&options, own] { explain(options, *own); });
}

void addMeasureCommand(CLI::App& program, Options& options) {
    CLI::App& command =
        *program.add_subcommand("measure", "Estimate the resolutions, material, beam spot and field, as a study file");
    const auto from = std::make_shared<std::string>("auto");
    addStudyOptions(command, options);
    command.add_option("--from", *from, "truth, tracks (those that are found), or auto (the truth, if there is any)")
        ->type_name("SOURCE")
        ->check(CLI::IsMember({"auto", "truth", "tracks"}).description(""));
    addDeviceOption(command, options);
    addEventsOption(command, options);
    addJsonOption(command, options);
    command.callback([&options, from] { measure(options, *from); });
}

void addDesignCommand(CLI::App& program, Options& options) {
    CLI::App& command =
        *program.add_subcommand("design", "Describe the input's detector and particles, as a study file to simulate");
    addStudyOptions(command, options);
    command.callback([&options] { describeDetector(options); });
}

void addSweepCommand(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("sweep", "Try many settings, and mark the best trade-offs");
    const auto own = std::make_shared<SweepOptions>();
    addStudyOptions(command, options);
    command.add_option("--vary", own->varied, "KEY=A,B,C or KEY=FROM:TO:COUNT, with :log for equal ratios; repeatable")
        ->type_name("KEY=VALUES")
        ->allow_extra_args(false)
        ->required();
    addOfOption(command, options, "Judge each point by its seeds, which is the default, or by its tracks");
    CLI::Option* random = command.add_option("--random", own->random, "Draw N points instead of every combination")
                              ->type_name("N")
                              ->check(CLI::Range(std::size_t{1}, mostSweepPoints).description(""));
    command.add_option("--random-seed", own->randomSeed, "Another draw of the random points")
        ->type_name("N")
        ->needs(random);
    command.add_option("--holdout", options.holdout, "Keep these events out, and score the best points on them")
        ->type_name("A:B");
    addDeviceOptions(command, options);
    addEventsOption(command, options);
    addOutOptions(command, options, "Write sweep.csv, summary.json and study.toml");
    addJsonOption(command, options);
    command.callback([&options, own] { sweepSettings(options, *own); });
}

void addTuneCommand(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("tune", "Search for the settings that best meet a goal");
    const auto own = std::make_shared<TuneOptions>(TuneOptions{.trials = usualTrials});
    addStudyOptions(command, options);
    command.add_option("--maximize", own->maximized, "An expression over the summary's fields")->type_name("EXPR");
    command.add_option("--minimize", own->minimized, "The same, to make small")->type_name("EXPR");
    command.add_option("--goal", own->goal, "A ready goal: efficient, lean, fast, acts, or for tracks trackml")
        ->type_name("NAME");
    command.add_option("--require", own->requirements, "What must hold, as in 'efficiency >= 0.98'; repeatable")
        ->type_name("EXPR")
        ->allow_extra_args(false);
    command.add_option("--vary", own->varied, "KEY=LOW:HIGH, KEY=A,B,C or KEY; repeatable. Without it, the cuts vary")
        ->type_name("KEY=RANGE")
        ->allow_extra_args(false);
    addOfOption(command, options, "Tune the seeds, which is the default, or the tracks");
    command.add_option("--trials", own->trials, fmt::format("How many in all; {} by default", usualTrials))
        ->type_name("N")
        ->check(CLI::Range(std::size_t{1}, mostSweepPoints).description(""));
    command.add_option("--random-seed", own->randomSeed, "Another search")->type_name("N");
    command
        .add_option("--holdout", options.holdout, "Check the best on these events, or on none; by default on a quarter")
        ->type_name("A:B");
    addDeviceOptions(command, options);
    addEventsOption(command, options);
    CLI::Option* out = addOutOptions(command, options, "Write trials.csv, best.toml, summary.json and study.toml");
    command.add_flag("--continue", own->continues, "Go on with the tune in --out")->needs(out);
    addJsonOption(command, options);
    command.callback([&options, own] { tuneSettings(options, *own); });
}

void addReportCommand(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("report", "Print a study's figures, plots and settings as a PDF");
    const auto own = std::make_shared<ReportOptions>();
    addStudyOptions(command, options);
    addDeviceOptions(command, options);
    addEventsOption(command, options);
    command.add_option("--event", own->event, "Picture the event with this number, not the first")->type_name("E");
    addOfOption(command, options, "With tracks, a section on those comes first");
    command.add_option("--out", options.out, "The PDF to write")->type_name("FILE")->required();
    command.add_option("--title", own->title, "In place of the input's name")->type_name("TEXT");
    command.add_option("--note", own->note, "A paragraph under the title")->type_name("TEXT");
    command.add_option("--layout", own->layout, "The paper layout")->type_name("pages|grid|booklet|fold");
    command.add_option("--paper", own->paper, "A4 (the default), A3, Letter, or mm as in 200x280")->type_name("SIZE");
    command.add_option("--page-size", own->pageSize, "The size of a page on the sheet")->type_name("SIZE");
    command.add_option("--margin", own->margin, "The blank rim of a sheet")->type_name("MM");
    command.add_option("--pages", own->pages, "Only these pages, such as 1,4,9-11")->type_name("LIST");
    command.add_flag("--two-sided", own->twoSided, "Give each page of a grid the next on its back");
    command.add_option("--panels", own->panels, "2, 3 or 4 on each side of a leaflet")->type_name("N");
    command.callback([&options, own] { writeReport(options, *own); });
}

CommandHelp helpOf(const CLI::App& command, const std::string& name) {
    CommandHelp help{name, command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
        const int most = option->get_items_expected_max();
        if (option != command.get_help_ptr())
            help.options.push_back({.name = option->get_name(),
                                    .value = most == 0 ? "" : option->get_type_name(),
                                    .help = option->get_description(),
                                    .required = option->get_required(),
                                    .most = most < CLI::detail::expected_max_vector_size ? most : 0});
    }
    return help;
}

void printGenerated(const CLI::App& program, const std::string& what) {
    ProgramHelp help{helpOf(program, "")};
    for (const CLI::App* command : program.get_subcommands({}))
        help.push_back(helpOf(*command, command->get_name()));
    printResult(what == "man"        ? manualPage(help)
                : what == "bash"     ? bashCompletion(help)
                : what == "commands" ? commandsReference(help)
                                     : settingsReference());
}

/// A positional that is one of a few words.
CLI::Option* addChoice(CLI::App& command, const std::string& name, const std::vector<std::string>& words,
                       const std::string& help) {
    return command.add_option(name, help)
        ->type_name(joined(words, "|"))
        ->check(CLI::IsMember(words).description(""))
        ->required();
}

void addSubmitCommand(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("submit", "Run a command as a Slurm job array, then merge its shards");
    const auto own = std::make_shared<SubmitOptions>();
    std::vector<std::string> jobs;
    for (const Job& each : allJobs())
        jobs.emplace_back(each.name);
    const CLI::Option* job = addChoice(command, "COMMAND", jobs, "What each shard runs: " + joined(jobs));
    addStudyOptions(command, options);
    const CLI::Validator shardCount = CLI::Range(std::size_t{1}, mostShards).description("");
    command.add_option("--shards", own->shards, "How many parts to cut the events into")
        ->type_name("N")
        ->check(shardCount)
        ->required();
    command.add_option("--max-running", own->maxRunning, "Run at most N shards at a time")
        ->type_name("N")
        ->check(shardCount);
    const auto addSbatch = [&](const std::string& name, std::vector<std::string>& words, const std::string& help) {
        command.add_option(name, words, help)->type_name("OPTION")->allow_extra_args(false);
    };
    addSbatch("--sbatch", own->sbatch, "Pass an option to sbatch, as in --sbatch=--time=30; repeatable");
    addSbatch("--shard-sbatch", own->shardSbatch, "The same, for the shards alone");
    addSbatch("--merge-sbatch", own->mergeSbatch, "The same, for the merge alone");
    CLI::Option* dryRun = command.add_flag("--dry-run", own->dryRun, "Show the scripts, and submit nothing");
    command.add_flag("--wait", own->wait, "Wait for the merge, and print its summary")->excludes(dryRun);
    addDeviceChoice(command, options);
    addEventsOption(command, options);
    addOutOptions(command, options, "The folder for the result, the shards and their logs")->required();
    addTablesOption(command, options);
    addJsonOption(command, options);
    dryRun->excludes("--json");
    command.callback([&options, own, job] { submitJob(options, findJob(job->as<std::string>()), *own); });
}

void addMergeCommand(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("merge", "Join the shards of a run into the result of the whole");
    command.add_option("DIR", options.inputs, "Folders written with --shard, or folders that hold them")
        ->type_name("")
        ->required();
    addOutOptions(command, options, "Write the tables, summary.json and study.toml")->required();
    addUhiOption(command, options);
    addJsonOption(command, options);
    command.callback([&] { mergeResults(options); });
}

void addManualCommands(CLI::App& program, Options& options) {
    CLI::App& settings = *program.add_subcommand("settings", "List the settings, with their defaults and meanings");
    const CLI::Option* word = settings.add_option("WORD", "Only those whose key has this in it")->type_name("");
    addJsonOption(settings, options);
    settings.callback([&options, word] { listSettings(options, word->as<std::string>()); });

    CLI::App& generate = *program.add_subcommand("generate", "Print the manual page or the shell's completion");
    const CLI::Option* what = addChoice(generate, "WHAT", {"man", "bash", "commands", "settings"},
                                        "man, bash, or the Markdown reference of the commands or settings");
    generate.callback([&program, what] { printGenerated(program, what->as<std::string>()); });
}

void addInspectingCommands(CLI::App& program, Options& options) {
    CLI::App& devices = *program.add_subcommand("devices", "List the devices, their limits, and why any is unusable");
    addJsonOption(devices, options);
    const CLI::Option* test =
        devices.add_flag("--test")->description("Run every self-test again, on each usable device");
    devices.callback([&options, test] { listDevices(options, test->count() > 0); });

    CLI::App& info = *program.add_subcommand("info", "Say what was understood of the input");
    addStudyOptions(info, options);
    addJsonOption(info, options);
    info.callback([&] { describeInput(options); });
}

void addCommands(CLI::App& program, Options& options) {
    addInspectingCommands(program, options);
    for (const Job& job : allJobs())
        addJobCommand(program, options, job);
    addExplainCommand(program, options);
    addMeasureCommand(program, options);
    addDesignCommand(program, options);
    addSweepCommand(program, options);
    addTuneCommand(program, options);
    addReportCommand(program, options);

    CLI::App& comparison = *program.add_subcommand("compare", "Set results side by side; the first is the reference");
    comparison.add_option("DIR", options.inputs, "Two or more folders written with --out")
        ->type_name("")
        ->expected(2, -1)
        ->required();
    addJsonOption(comparison, options);
    comparison.callback([&] { compareResults(options); });

    CLI::App& exporting = *program.add_subcommand("export", "Write the triplet cuts for ACTS or traccc");
    addStudyOptions(exporting, options);
    const CLI::Option* target =
        exporting.add_option("--to", "The program that the cuts are for")->type_name("acts|traccc")->required();
    exporting.callback([&options, target] { exportCuts(options, target->as<std::string>()); });

    CLI::App& importing = *program.add_subcommand("import", "Write an ACTS seeding configuration as a study");
    const CLI::Option* dumped =
        importing.add_option("FILE", "The configuration, dumped from Python as JSON")->type_name("")->required();
    importing.callback([dumped] { importCuts(dumped->as<std::string>()); });

    CLI::App& simulation = *program.add_subcommand("simulate", "Write a built-in example as TrackML-style files");
    addStudyOptions(simulation, options);
    addOutOptions(simulation, options, "The folder to write")->required();
    simulation.callback([&] { simulate(options); });

    addSubmitCommand(program, options);
    addMergeCommand(program, options);
    addManualCommands(program, options);
}

/// The window's own options fill the same fields as a command's, which would overwrite them unseen.
void refuseWordsOutsideCommand(const CLI::App& program) {
    for (const CLI::App* command : program.get_subcommands())
        for (const CLI::Option* option : program.get_options())
            if (option->count() > 0)
                throw InputError(fmt::format("'{}' is not among the arguments of `seedbed {}`",
                                             option->get_positional() ? option->results().front() : option->get_name(),
                                             command->get_name()),
                                 "Name the command first, and give it only what its --help lists");
}

} // namespace

int runCommandLine(int argc, char** argv) {
    Options options;
    CLI::App program("A workbench for tuning particle-track finding. Without a command, it opens the window.",
                     "seedbed");
    program.set_version_flag("--version", "seedbed " + std::string(version()), "Print the version");
    program.require_subcommand(0, 1);
    addStudyOptions(program, options);
    addDeviceOptions(program, options);
    addCommands(program, options);
    for (CLI::App* command : program.get_subcommands({}))
        command->preparse_callback([](std::size_t) { watchForInterruption(); });
    program.parse_complete_callback([&program] { refuseWordsOutsideCommand(program); });
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : static_cast<int>(Failure::Input);
    }
    if (program.get_subcommands().empty())
        openWindow(options);
    return 0;
}

} // namespace seedbed::app
