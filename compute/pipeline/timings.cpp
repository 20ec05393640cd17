#include "compute/pipeline/timings.h"

#include "compute/pipeline/stage.h"

namespace seedbed {

void addTimings(Timings& sum, const Timings& more) {
    for (const auto& [step, ms] : more)
        sum[step] += ms;
}

double msOf(const Timings& timings, std::string_view step) {
    const auto found = timings.find(step);
    return found == timings.end() ? 0 : found->second;
}

std::vector<std::string> timedSteps() {
    std::vector<std::string> steps{"read", "compile"};
    for (const Stage* stage : declaredStages())
        if (std::ranges::count(steps, stage->timingName()) == 0)
            steps.emplace_back(stage->timingName());
    steps.insert(steps.end(), {"write", "total"});
    return steps;
}

} // namespace seedbed
