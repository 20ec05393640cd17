// Each command prints its result, and throws an Error if it fails. A struct beside one holds the options that it alone
// takes.
#pragma once

#include "app/options.h"
#include "compute/engine/run/run.h"
#include "compute/pipeline/job.h"

namespace seedbed::app {

/// Parses the arguments, runs the command that they name, and returns the exit status. Throws what the command throws.
int runCommandLine(int argc, char** argv);

void openWindow(const Options& options);
/// With `test`, it first runs each one's self-tests afresh.
void listDevices(const Options& options, bool test);
void describeInput(const Options& options);
void runJob(const Options& options, const Job& job);
/// The shards' folders are the inputs.
void mergeResults(const Options& options);
/// The result folders are the inputs.
void compareResults(const Options& options);
void exportCuts(const Options& options, std::string_view target);
void importCuts(const std::string& file);
void simulate(const Options& options);
/// Only those whose key has the word in it.
void listSettings(const Options& options, std::string_view word);
/// From "truth", from "tracks", or else from the truth if there is any.
void measure(const Options& options, std::string_view from);
/// As a study file of an example.
void describeDetector(const Options& options);

struct ExplainOptions {
    std::optional<std::int64_t> event;
    std::optional<std::uint64_t> particle;
};
void explain(const Options& options, const ExplainOptions& own);

struct SweepOptions {
    std::vector<std::string> varied;
    std::size_t random = 0;
    std::uint64_t randomSeed = 1;
};
void sweepSettings(const Options& options, const SweepOptions& own);

struct TuneOptions {
    std::string goal;
    std::string maximized;
    std::string minimized;
    std::vector<std::string> requirements;
    std::vector<std::string> varied;
    std::size_t trials = 0;
    std::uint64_t randomSeed = 1;
    bool continues = false;
};
void tuneSettings(Options options, const TuneOptions& own);

struct ReportOptions {
    std::optional<std::int64_t> event;
    std::string title;
    std::string note;
    std::string layout = "pages";
    std::string paper = "A4";
    std::string pageSize = "auto";
    std::optional<double> margin;
    std::string pages;
    bool twoSided = false;
    std::optional<int> panels;
};
void writeReport(const Options& options, const ReportOptions& own);

struct SubmitOptions {
    std::size_t shards = 0;
    std::size_t maxRunning = 0;
    std::vector<std::string> sbatch;
    std::vector<std::string> shardSbatch;
    std::vector<std::string> mergeSbatch;
    bool dryRun = false;
    bool wait = false;
};
void submitJob(const Options& options, const Job& job, const SubmitOptions& own);

using JobRunner = std::function<Result(const RunRequest&, std::span<const Device>, const Progress&)>;

/// runJob, for a command that puts something else in the place of run().
void runJobWith(const Options& options, const Job& job, const JobRunner& runner);

} // namespace seedbed::app
