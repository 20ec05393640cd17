#pragma once

#include "compute/dataset/dataset.h"
#include "compute/pipeline/job.h"
#include "compute/stored/result_folder.h"
#include "compute/study/study.h"

namespace seedbed::app {

/// The command line, as it was typed. Each command takes some of these.
struct Options {
    std::vector<std::string> inputs;
    std::vector<std::string> assignments;
    std::string preset;
    std::string device = "auto";
    std::string events;
    std::string out;
    std::vector<std::string> tables;
    std::string trace;
    std::optional<std::int64_t> event; ///< the number of the event that holds `particle`
    std::optional<std::uint64_t> particle;
    std::vector<std::string> varied;
    std::size_t random = 0;
    std::uint64_t seed = 1;
    std::string holdout;
    std::string to;
    std::string word; ///< the positional of a command that takes one word
    std::optional<std::string> shard;
    std::string uhi;
    std::size_t shards = 0;
    std::size_t maxRunning = 0;
    std::vector<std::string> sbatch;
    std::vector<std::string> shardSbatch;
    std::vector<std::string> mergeSbatch;
    bool dryRun = false;
    bool wait = false;
    bool verify = false;
    bool force = false;
    bool json = false;
};

// Each of these throws InputError.

/// The defaults, then the preset, the study files among the inputs, the other inputs, and `--set`.
Study studyFrom(const Options& options);
EventRange eventsFrom(const Options& options, std::size_t eventCount);
/// Reads the A:B that was given to `option`.
EventRange parseEvents(std::string_view option, std::string_view text, std::size_t eventCount);
std::vector<TableId> tablesFrom(const Options& options, Job job);

inline Overwrite overwriteFrom(const Options& options) {
    return options.force ? Overwrite::Yes : Overwrite::No;
}

} // namespace seedbed::app
