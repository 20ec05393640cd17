#include "app/commands.h"
#include "app/console.h"
#include "app/input.h"
#include "compute/core/error.h"
#include "compute/core/files.h"
#include "compute/export/export.h"

#include <filesystem>

namespace seedbed::app {

void exportCuts(const Options& options, std::string_view target) {
    const ExportTarget program = exportTargetNamed(target);
    // No hit is read, so without this a mistyped study, or a result's folder, would export the defaults in silence.
    Options named = options;
    for (std::string& input : named.inputs) {
        std::error_code absent;
        if (const std::filesystem::path study = std::filesystem::path(input) / studyFileName; exists(study, absent))
            input = study.string();
        else if (!isThere(input))
            throw InputError({input}, "there is no such file or folder", "Name a study, or a result's folder");
    }
    const ExportedCuts cuts = exportedCuts(studyFrom(named), program);
    printWarnings(cuts.warnings);
    printResult(cuts.text);
}

} // namespace seedbed::app
