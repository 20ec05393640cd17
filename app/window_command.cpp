#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "app/outputs.h"
#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/base/device/device_info.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/engine/results/stored_result.h"
#include "ui/shell/run_window.h"

#include <fmt/core.h>

#include <cstdlib>

namespace seedbed::app {
namespace {

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value && *value;
    });
}

/// A result folder gets a tab of its own. The pages get its study, if the data is still where it was.
std::string takeResultFolder(std::vector<std::string>& inputs) {
    if (inputs.size() != 1 || !isResultFolder(inputs.front()))
        return {};
    const std::filesystem::path folder = inputs.front();
    readSummary(folder);
    inputs.clear();
    if (std::ranges::all_of(readStoredStudy(folder)[settings::inputPaths], isThere))
        inputs.push_back(folder / studyFileName);
    return folder;
}

} // namespace

void openWindow(const Options& options) {
    Options rest = options;
    const std::string result = takeResultFolder(rest.inputs);
    // A mistyped command would otherwise open a window.
    for (const std::string& input : rest.inputs)
        if (!isThere(input))
            throw InputError(fmt::format("'{}' is no command, file or folder", input), "See `seedbed --help`");
    const Study study = studyFrom(rest);
    requireRoomForFiles(options, guardOf(rest, study));
    if (!hasDisplay())
        throw Error(Failure::Run, "There is no display for the window. Connect with `ssh -X`, or use a command that "
                                  "needs none, such as `seedbed grid INPUT`.");
    const std::string file = result.empty() && std::ranges::count_if(rest.inputs, isStudyFile) == 1
                                 ? *std::ranges::find_if(rest.inputs, isStudyFile)
                                 : "";
    prepareDrivers();
    watchForInterruption();
    withTraceFile(options.trace, [&](std::shared_ptr<Trace> trace) {
        ui::runWindow({study, options.device, options.verify, std::move(trace), file, result}, interruption());
    });
}

} // namespace seedbed::app
