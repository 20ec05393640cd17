#include "app/options.h"

#include "app/console.h"
#include "compute/base/core/error.h"
#include "compute/base/core/number_text.h"
#include "compute/base/core/text.h"
#include "compute/base/device/device_info.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/base/settings/study_file.h"
#include "compute/engine/run/saved_example.h"
#include "compute/engine/run/suited_study.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/loading/load.h"

#include <fmt/core.h>

namespace seedbed::app {
namespace {

std::optional<std::size_t> parsePosition(std::string_view text, std::size_t ifEmpty) {
    return text.empty() ? ifEmpty : parseCount(text);
}

/// Reads the A:B that was given to `option`.
EventRange parseEvents(std::string_view option, std::string_view text, std::size_t eventCount) {
    const std::size_t colon = text.find(':');
    const auto first = parsePosition(text.substr(0, colon), 0);
    const auto end = parsePosition(text.substr(colon + 1), eventCount);
    if (colon == std::string_view::npos || !first || !end)
        throw InputError(fmt::format("{} cannot be '{}'", option, text),
                         "Give A:B, for positions A up to but not including B");
    if (*first >= *end || *end > eventCount)
        throw InputError(fmt::format("{} {} is no run of the input's {}", option, text, counted(eventCount, "event")),
                         fmt::format("Give positions within 0:{}, not event numbers", eventCount));
    return {*first, *end};
}

} // namespace

Study studyFrom(const Options& options) {
    Study study;
    if (!options.preset.empty())
        applyPreset(study, options.preset);
    std::vector<std::string> paths;
    for (const std::string& input : options.inputs) {
        if (isStudyFile(input))
            applyStudyFile(study, input);
        else
            paths.push_back(input);
    }
    if (!paths.empty())
        study.set(settings::inputPaths, paths);
    const auto namesInput = [](std::string_view text) { return trimmed(text).starts_with(settings::inputPaths.key); };
    if (std::ranges::none_of(options.assignments, namesInput))
        study = withDesignFollowed(study);
    for (const std::string_view assignment : options.assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string_view::npos)
            throw InputError(fmt::format("--set {} has no value", assignment), "Write --set KEY=VALUE");
        study.setText(trimmed(assignment.substr(0, equals)), assignment.substr(equals + 1));
    }
    return study;
}

EventRange eventsFrom(const Options& options, std::size_t eventCount) {
    return options.events.empty() ? EventRange{0, eventCount} : parseEvents("--events", options.events, eventCount);
}

bool isThere(const std::string& input) {
    return isExample(input) || inputExists(input);
}

void requireSomeInput(const Study& study) {
    if (study[settings::inputPaths].empty())
        throw InputError("There is no input", "Name a file or folder of hits, a study, example:silicon or example:tpc");
}

std::shared_ptr<const Dataset> loadInput(Study& study) {
    requireSomeInput(study);
    std::shared_ptr<const Dataset> data = loadDataset(study, consoleProgress("read", "file"));
    study = suitedTo(study, traitsOf(*data));
    return data;
}

SweepRequest sampleFrom(const Options& options) {
    return {.study = studyFrom(options),
            .verify = options.verify,
            .of = options.isOfTracks() ? &products::tracks : &products::seeds};
}

void loadSample(SweepRequest& sample, const Options& options) {
    chooseDevice(options.device);
    sample.data = loadInput(sample.study);
    sample.events = eventsFrom(options, sample.data->events.size());
    if (!options.holdout.empty())
        sample.holdout = parseEvents("--holdout", options.holdout, sample.data->events.size());
}

} // namespace seedbed::app
