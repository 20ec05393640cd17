#include "app/commands.h"
#include "app/console.h"
#include "compute/core/error.h"
#include "compute/export/export.h"
#include "compute/files/input_tree.h"

#include <filesystem>

namespace seedbed::app {

void exportCuts(const Options& options) {
    const ExportTarget target = exportTargetNamed(options.to);
    // No hit is read, so without this a mistyped study, or a result's folder, would export the defaults in silence.
    Options named = options;
    for (std::string& input : named.inputs) {
        std::error_code absent;
        if (const std::filesystem::path study = std::filesystem::path(input) / "study.toml"; exists(study, absent))
            input = study.string();
        else if (!input.starts_with("example:") && !inputExists(input))
            throw InputError({input}, "there is no such file or folder", "Name a study, or a result's folder");
    }
    const ExportedCuts cuts = exportedCuts(studyFrom(named), target);
    printWarnings(cuts.warnings);
    printResult(cuts.text);
}

} // namespace seedbed::app
