#pragma once

#include "compute/stages/truth/truth_index.h"

namespace seedbed {

/// What judging tracks needs of a batch beyond its TruthIndex. Only the input decides it.
template <class Backend>
struct ScoringTruth {
    typename Backend::template Array<std::uint32_t> hitsOfParticles;
    /// The index's words, with a hit's weight in place of its owners. Weights are whole numbers, so that sums are
    /// exact.
    typename Backend::template Array<std::uint32_t> weightWords;
    std::vector<std::uint32_t> eventWeights; ///< the sum in each event
};

/// Throws InputError, as trackmlWeights does.
template <class Backend>
ScoringTruth<Backend> weighTruth(Backend& backend, const TruthIndex<Backend>& index, const Dataset& data,
                                 EventRange events);

/// How many of some hits each of the index's particles has.
template <class Backend>
std::vector<std::uint32_t> countHitsAmong(Backend& backend, const TruthIndex<Backend>& index,
                                          const Hits<Backend>& hits);

/// The weight of each labelled row of some hits, as ownersOfHits takes them.
template <class Backend>
typename Backend::template Array<std::uint32_t> weightsOfHits(Backend& backend, const TruthIndex<Backend>& index,
                                                              const ScoringTruth<Backend>& truth,
                                                              const Hits<Backend>& hits) {
    return ownersOfHits(backend, TruthIndex<Backend>{.maps = index.maps, .words = truth.weightWords}, hits);
}

} // namespace seedbed
