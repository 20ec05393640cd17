#include "compute/pipeline/validate.h"

#include "compute/pipeline/stage.h"

namespace seedbed {

std::vector<Problem> validate(const Study& study, const Job& job, const Dataset* data,
                              const std::optional<DeviceInfo>& device) {
    const Stages stages = data ? job.stagesRun(study, *data) : job.stages();
    // The stages' own rules compute with the values, so those must be in range first.
    std::vector<Problem> problems = findRangeProblems(study, stages);
    if (!problems.empty())
        return problems;
    for (const Stage* stage : inOrder(stages))
        if (stage->problems)
            std::ranges::move(stage->problems({study, data, device, anyBlocking(problems)}),
                              std::back_inserter(problems));
    return problems;
}

} // namespace seedbed
