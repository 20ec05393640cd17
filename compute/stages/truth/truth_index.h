#pragma once

#include "compute/stages/hits/hits.h"
#include "kernels/stages/truth/owners.h"

namespace seedbed {

bool hasTruth(const Dataset& data);

/// The particles of one event.
struct EventTruth {
    std::uint64_t number = 0;
    std::shared_ptr<const Truth> truth; ///< null if it has none
    Column layers;                      ///< how many each particle hits
    std::uint32_t firstParticle = 0;    ///< in the batch
};

/// The truth of a batch. Only the input decides it, so a pipeline keeps it from edit to edit. owners.h describes the
/// arrays, which are empty if no event has truth.
template <class Backend>
struct TruthIndex {
    std::vector<EventTruth> events;
    typename Backend::template Array<std::uint64_t> particleIds;
    typename Backend::template Array<shared::OwnerMap> maps; ///< for each event
    typename Backend::template Array<std::uint32_t> words;   ///< of those maps
    typename Backend::template Array<std::uint32_t> lists;   ///< of the owners of shared hits
};

template <class Backend>
TruthIndex<Backend> indexTruth(Backend& backend, const Dataset& data, EventRange events);

/// The owners of each row of some hits, as owners.h describes them. Empty if no event has truth.
template <class Backend>
using HitOwners = typename Backend::template Array<std::uint32_t>;

/// The hits are those of the index's events, or some of them, in any order within an event.
HitOwners<Host> ownersOfHits(Host& host, const TruthIndex<Host>& index, const Hits<Host>& hits);
HitOwners<Stream> ownersOfHits(Stream& stream, const TruthIndex<Stream>& index, const Hits<Stream>& hits);

} // namespace seedbed
