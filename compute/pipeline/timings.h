#pragma once

#include <map>
#include <string>
#include <vector>

namespace seedbed {

/// Wall time in ms, by the names in `timings_ms`. Compiling is counted apart. Steps add up over the workers of a run,
/// which overlap, so together they can exceed the total.
using Timings = std::map<std::string, double, std::less<>>;

void addTimings(Timings& sum, const Timings& more);
/// 0 for a step that did not run.
double msOf(const Timings& timings, std::string_view step);

/// The names that a run may have, in order.
std::vector<std::string> timedSteps();

} // namespace seedbed
