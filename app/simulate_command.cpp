#include "app/commands.h"
#include "app/console.h"
#include "app/input.h"
#include "compute/core/text.h"
#include "compute/dataset/settings.h"
#include "compute/formats/example.h"
#include "compute/loading/load.h"
#include "compute/pipeline/run.h"

#include <fmt/core.h>

namespace seedbed::app {

void simulate(const Options& options) {
    const Study study = studyFrom(options);
    requireSomeInput(study);
    requireValidInput(study);
    requireResultFolder(options.out, overwriteFrom(options));
    for (const auto& [key, value] : study.changes())
        if (findSetting(key).onlyFor != InputKind::Example && key != settings::inputPaths.key)
            printNotice("warning",
                        fmt::format("{} has no effect here: the files hold the example as it is simulated.", key));
    const std::uint64_t hits = writeExample(study, options.out, consoleProgress("wrote", "event"));
    printResult(fmt::format("Wrote {} to {}\n", counted(hits, "hit"), options.out));
}

} // namespace seedbed::app
