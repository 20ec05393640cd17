#include "compute/pipeline/validate.h"

#include "compute/core/text.h"
#include "compute/grid/problems.h"
#include "compute/io/load.h"
#include "compute/pipeline/settings.h"

#include <fmt/core.h>

namespace seedbed {

std::vector<Problem> validate(const Study& study, Job /*job*/, const Dataset* data,
                              const std::optional<DeviceInfo>& device) {
    // The rules below compute with the values, so those must be in range first.
    std::vector<Problem> problems = findRangeProblems(study, Stage::Grid);
    if (!problems.empty())
        return problems;
    const auto add = [&](const std::vector<Problem>& more) {
        problems.insert(problems.end(), more.begin(), more.end());
    };
    const DeviceOptions options = deviceOptions(study);
    if (device)
        add(findProblems(options, *device));
    add(findInputProblems(study));
    add(findGridProblems(study, data, device, memoryBudget(options.memoryBytes, device)));
    return problems;
}

void requireValid(std::span<const Problem> problems) {
    std::vector<std::string> lines;
    for (const Problem& problem : problems)
        if (problem.severity == Severity::Blocking)
            lines.push_back(toText(problem));
    if (!lines.empty())
        throw Error(Failure::Input, joined(lines, "\n"));
}

std::string toText(const Problem& problem) {
    return fmt::format("{}: {}", problem.key, problem.message);
}

} // namespace seedbed
