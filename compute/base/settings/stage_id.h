#pragma once

// <set> brings <compare>, which Qt 6.4's moc cannot parse as a file's first header.
#include <cstddef>
#include <set>
#include <string_view>

namespace seedbed {

/// Names a step of the pipeline. Every setting belongs to one; compute/pipeline/stage.h declares the rest of it.
struct StageId {
    std::string_view name;

    auto operator<=>(const StageId&) const = default;
};

using Stages = std::set<StageId>;

namespace stages {
inline constexpr StageId run{"run"};
inline constexpr StageId input{"input"};
} // namespace stages

/// A stage's place in the pipeline, which is after those that it reads.
std::size_t rankOf(StageId stage);

} // namespace seedbed
