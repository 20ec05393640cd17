#pragma once

#include "compute/base/settings/study.h"
#include "compute/engine/results/result_folder.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed::app {

/// The options that several commands take, as they were typed.
struct Options {
    std::vector<std::string> inputs;
    std::vector<std::string> assignments;
    std::string preset;
    std::string device = "auto";
    std::string events;
    std::string out;
    std::vector<std::string> tables;
    std::string trace;
    std::optional<std::string> shard;
    std::string uhi;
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

inline Overwrite overwriteFrom(const Options& options) {
    return options.force ? Overwrite::Yes : Overwrite::No;
}

/// Whether it names an example, a file, a folder, or something in an archive.
bool isThere(const std::string& input);

/// Throws InputError if the study names none.
void requireSomeInput(const Study& study);
/// Also suits the study to the data. It shows its progress on the console.
std::shared_ptr<const Dataset> loadInput(Study& study);

} // namespace seedbed::app
