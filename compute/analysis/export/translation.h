// What the writers for ACTS and traccc share. The two seeders have one ancestor, and build the same grid.
#pragma once

#include "compute/base/core/statistics.h"
#include "compute/base/settings/study.h"

namespace seedbed {

/// Lengths that follow from the cuts, in mm. All are finite.
struct SeederExtents {
    Interval z; ///< no hit outside it can be in a pair
    Interval bottomDeltaR;
    Interval topDeltaR;
    Interval eitherDeltaR; ///< spans both
};

/// Settings that the target has no field for.
struct Unmatched {
    std::vector<std::string_view> keys; ///< one that ends in . or _ stands for all that start so
    std::string_view remark;
};

struct Translation {
    std::string heading; ///< lines of prose
    std::string code;
    std::vector<Unmatched> unmatched;
    std::vector<std::string> warnings;
};

Translation translateForActs(const Study& study, const SeederExtents& extents);
Translation translateForTraccc(const Study& study, const SeederExtents& extents);

} // namespace seedbed
