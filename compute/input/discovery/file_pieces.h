#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/events/hit_source.h"

namespace seedbed {

/// Reading takes about so many bytes of memory for each that a piece holds.
constexpr std::uint64_t bytesToParseEach = 6;

/// What the study's memory and the limit on files allow one piece to hold.
std::uint64_t largestPieceBytes(const Study& study);

/// Replaces each source whose Parquet files hold more than `mostBytes` by sources of consecutive events that hold
/// less. One that cannot be cut stays whole, and reading it then says why.
std::vector<HitSource> cutIntoPieces(std::vector<HitSource> sources, const Study& study, std::uint64_t mostBytes);

} // namespace seedbed
