#pragma once

#include "compute/pipeline/stage.h"

namespace seedbed {

/// A batch's cells and hits are numbered in 32 bits.
constexpr std::uint64_t mostInBatch = 0x7fffffff;

/// The working memory that Grid and its tables need for so many events and hits.
Memory estimateGridMemory(const Study& study, const Dataset& data, std::uint64_t events, std::uint64_t hits);

/// The settings must be within their declared ranges.
std::vector<Problem> findGridProblems(const Study& study, const Dataset* data, const std::optional<DeviceInfo>& device,
                                      std::uint64_t budgetBytes);

} // namespace seedbed
