#include "compute/engine/run/validate.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/run_settings.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/schemas.h"
#include "compute/stages/blocks/blocks.h"
#include "compute/stages/fold/settings.h"
#include "compute/stages/fold/shadowed_columns.h"
#include "compute/stages/grid/problems.h"
#include "compute/stages/misalign/misalignment.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/select/select.h"
#include "compute/stages/truth/evidence_problems.h"
#include "compute/stages/truth/particles.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

void appendProblems(std::vector<Problem>& problems, const std::vector<Problem>& more) {
    problems.insert(problems.end(), more.begin(), more.end());
}

std::vector<Problem> checkSelection(const Study& study, const Dataset& data) {
    std::vector<Schema> otherTables;
    for (const TableId table : foldableTables(data))
        otherTables.push_back(schemaOf(table, study, data));
    return findSelectProblems(study, data.schema, otherTables);
}

std::vector<Problem> checkFold(const Study& study, const Dataset& data) {
    if (const std::optional<TableId> table = findFoldedTable(study, data))
        return findFoldProblems(study, schemaOf(*table, study, data), data.beam);
    std::vector<std::string> names;
    for (const TableId table : foldableTables(data))
        names.emplace_back(nameOf(table));
    return {{"fold.table", fmt::format("This input gives no table '{}'. Choose one of {}.", study[settings::foldTable],
                                       joined(names))}};
}

std::vector<Problem> checkStages(const Study& study, bool withSeeds, const Dataset* data,
                                 const std::optional<DeviceInfo>& device) {
    // The rules below compute with the values, so those must be in range first.
    std::vector<Problem> problems = findRangeProblems(study, withSeeds ? Stage::Truth : Stage::Grid);
    if (!problems.empty())
        return problems;
    const DeviceOptions options = deviceOptions(study);
    if (device)
        appendProblems(problems, findProblems(options, *device));
    appendProblems(problems, findInputProblems(study));
    appendProblems(problems, findDetectorProblems(study, data));
    if (data)
        appendProblems(problems, checkSelection(study, *data));
    appendProblems(problems, findGridProblems(study, data, device, memoryBudget(options.memoryBytes, device)));
    if (withSeeds && data)
        appendProblems(problems, findEvidenceProblems(study, data->evidence));
    if (withSeeds) {
        const Dataset* sound = anyBlocking(problems) ? nullptr : data;
        appendProblems(problems, findBookletProblems(study, sound, device));
        appendProblems(problems, findBlockProblems(study));
        if (sound)
            appendProblems(problems, findTruthProblems(study, *sound));
    }
    return problems;
}

} // namespace

std::vector<Problem> validate(const Study& study, Job job, const Dataset* data,
                              const std::optional<DeviceInfo>& device) {
    if (job == Job::Detector && data && !data->geometry)
        return {
            {"input.detector", "The input has no geometry. Put its detectors.csv beside the events, or name it here."}};
    if (!data)
        return checkStages(study, job == Job::Booklet, data, device);
    const std::vector<Problem> ofFold = job == Job::Fold ? checkFold(study, *data) : std::vector<Problem>();
    std::vector<Problem> problems =
        checkStages(study, !anyBlocking(ofFold) && findsSeeds(job, study, *data), data, device);
    appendProblems(problems, ofFold);
    appendProblems(problems, findShadowedColumnProblems(study, *data, job == Job::Fold ? Stage::Fold : Stage::Grid));
    return problems;
}

} // namespace seedbed
