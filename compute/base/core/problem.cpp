#include "compute/base/core/problem.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <vector>

namespace seedbed {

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
