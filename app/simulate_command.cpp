#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "app/outputs.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/engine/results/save_example.h"
#include "compute/engine/run/run.h"
#include "compute/input/loading/load.h"

#include <fmt/core.h>

namespace seedbed::app {

void simulate(const Options& options) {
    const Study study = studyFrom(options);
    requireSomeInput(study);
    requireValidInput(study);
    for (const auto& [key, value] : study.changes())
        if (findSetting(key).onlyFor != InputKind::Example && key != settings::inputPaths.key)
            printNotice("warning",
                        fmt::format("{} has no effect here: the files hold the example as it is simulated.", key));
    const std::uint64_t hits = saveExample(study, options.out, overwriteFrom(options), guardOf(options, study),
                                           consoleProgress("wrote", "event"));
    printResult(fmt::format("Wrote {} to {}\n", counted(hits, "hit"), options.out));
}

} // namespace seedbed::app
