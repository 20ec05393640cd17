#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "compute/analysis/export/export.h"
#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/base/settings/input_settings.h"
#include "compute/engine/run/suited_study.h"
#include "compute/stages/truth/evidence_problems.h"

#include <filesystem>

namespace seedbed::app {

void exportCuts(const Options& options, std::string_view target) {
    const ExportTarget program = exportTargetNamed(target);
    // Without this a mistyped study, or a result's folder, would export the defaults in silence.
    Options named = options;
    for (std::string& input : named.inputs) {
        std::error_code absent;
        if (const std::filesystem::path study = std::filesystem::path(input) / studyFileName; exists(study, absent))
            input = study.string();
        else if (!isThere(input))
            throw InputError({input}, "there is no such file or folder", "Name a study, or a result's folder");
    }
    Study study = studyFrom(named);
    if (!study[settings::inputPaths].empty() && dependsOnData(study))
        requireValid(findEvidenceProblems(study, loadInput(study)->evidence));
    ExportedCuts cuts = exportedCuts(study, program);
    if (std::optional<std::string> warning = overriddenPresetWarning(study))
        cuts.warnings.push_back(std::move(*warning));
    printWarnings(cuts.warnings);
    printResult(cuts.text);
}

} // namespace seedbed::app
