#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "compute/analysis/design/derive.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/tracks/following_stage.h"

namespace seedbed::app {

void describeDetector(const Options& options) {
    Study study = studyFrom(options);
    requireValid(validate(study, jobs::tracks, nullptr, std::nullopt));
    const std::shared_ptr<const Dataset> data = loadInput(study);
    printWarnings(data->warnings);
    printResult(studyFileText(deriveDesign(*data, study, interruption())));
}

} // namespace seedbed::app
