#pragma once

#include "compute/io/dataset.h"
#include "compute/pipeline/job.h"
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
    bool verify = false;
    bool force = false;
    bool json = false;
};

// Each of these throws InputError.

/// The defaults, then the preset, the study files among the inputs, the other inputs, and `--set`.
Study studyFrom(const Options& options);
EventRange eventsFrom(const Options& options, std::size_t eventCount);
std::vector<TableId> tablesFrom(const Options& options, Job job);

} // namespace seedbed::app
