#pragma once

#include "compute/analysis/sweep/sweep.h"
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
    std::string holdout;
    std::string of = "seeds";
    std::string out;
    std::vector<std::string> tables;
    std::string trace;
    std::optional<std::string> shard;
    std::string uhi;
    bool verify = false;
    bool force = false;
    bool json = false;

    bool isOfTracks() const { return of == "tracks"; }
};

// Each of these throws InputError.

/// The defaults, then the preset, the study files among the inputs, the other inputs, and `--set`.
Study studyFrom(const Options& options);
EventRange eventsFrom(const Options& options, std::size_t eventCount);

inline Overwrite overwriteFrom(const Options& options) {
    return options.force ? Overwrite::Yes : Overwrite::No;
}

/// Whether it names an example, a file, a folder, or something in an archive.
bool isThere(const std::string& input);

/// Throws InputError if the study names none.
void requireSomeInput(const Study& study);
/// Also suits the study to the data. It shows its progress on the console.
std::shared_ptr<const Dataset> loadInput(Study& study);

/// What a sweep or a tune starts from, so far without its data.
SweepRequest sampleFrom(const Options& options);
/// Adds the data, the events and those that are held out. It first refuses a choice of several devices.
void loadSample(SweepRequest& sample, const Options& options);

} // namespace seedbed::app
