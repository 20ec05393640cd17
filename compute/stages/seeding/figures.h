#pragma once

#include "compute/stages/truth/figures.h"

namespace seedbed {

/// The figures of several batches add up.
struct BookletFigures {
    std::uint64_t pairs = 0;
    std::uint64_t triplets = 0;
    std::uint64_t seeds = 0; ///< from `booklet.first_row` to `booklet.last_row`
    std::optional<TruthFigures> truth;

    BookletFigures& operator+=(const BookletFigures& more) {
        pairs += more.pairs;
        triplets += more.triplets;
        seeds += more.seeds;
        if (more.truth)
            truth = truth.value_or(TruthFigures()) += *more.truth;
        return *this;
    }
    bool operator==(const BookletFigures&) const = default;
};

} // namespace seedbed
