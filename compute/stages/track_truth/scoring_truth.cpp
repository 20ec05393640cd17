#include "compute/stages/track_truth/scoring_truth.h"

#include "compute/base/core/parallel.h"
#include "compute/stages/track_truth/hit_weights.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace seedbed {
namespace {

/// Before rounding. It keeps each weight below the words that mean something else.
constexpr double weightOfEvent = 1 << 30;

/// Returns their sum.
std::uint32_t enterWeights(const Event& event, const std::vector<double>& weights, shared::OwnerMap map,
                           std::uint32_t* words) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const double scale = total > 0 ? weightOfEvent / total : 0;
    std::uint32_t sum = 0;
    event.hits["hit_id"].visit([&](const auto& ids) {
        for (std::size_t row = 0; row < ids.size(); ++row) {
            if (!event.truth->labelled[row])
                continue;
            const auto weight = static_cast<std::uint32_t>(std::llround(weights[row] * scale));
            words[shared::ownerWordOf(map, words, static_cast<std::uint64_t>(ids[row]))] = weight;
            sum += weight;
        }
    });
    return sum;
}

} // namespace

template <class Backend>
ScoringTruth<Backend> weighTruth(Backend& backend, const TruthIndex<Backend>& index, const Dataset& data,
                                 EventRange events) {
    std::vector<std::uint32_t> eventWeights(events.size()), hitsOfParticles(index.particleIds.size());
    const std::vector<shared::OwnerMap> maps = backend.download(index.maps);
    std::vector<std::uint32_t> words = backend.download(index.words);
    parallelFor(events.size(), [&](std::size_t i) {
        if (!index.events[i].truth)
            return;
        const std::shared_ptr<const Event> event = data.event(events.first + i);
        std::ranges::copy(countHitsOfParticles(*event->truth), hitsOfParticles.begin() + index.events[i].firstParticle);
        eventWeights[i] = enterWeights(*event, trackmlWeights(*event, data.format == "TrackML"), maps[i], words.data());
    });
    return {backend.upload(hitsOfParticles), backend.upload(words), std::move(eventWeights)};
}

template <class Backend>
std::vector<std::uint32_t> countHitsAmong(Backend& backend, const TruthIndex<Backend>& index,
                                          const Hits<Backend>& hits) {
    const std::vector<std::uint32_t> lists = backend.download(index.lists);
    std::vector<std::uint32_t> counts(index.particleIds.size());
    for (const std::uint32_t owners : backend.download(ownersOfHits(backend, index, hits))) {
        if (owners == UNLABELLED)
            continue;
        for (std::uint32_t owner = shared::firstOwnerFrom(0, owners, lists.data()); owner != NOBODY;
             owner = shared::firstOwnerFrom(owner + 1, owners, lists.data()))
            ++counts[owner];
    }
    return counts;
}

template std::vector<std::uint32_t> countHitsAmong(Host&, const TruthIndex<Host>&, const Hits<Host>&);
template std::vector<std::uint32_t> countHitsAmong(Stream&, const TruthIndex<Stream>&, const Hits<Stream>&);
template ScoringTruth<Host> weighTruth(Host&, const TruthIndex<Host>&, const Dataset&, EventRange);
template ScoringTruth<Stream> weighTruth(Stream&, const TruthIndex<Stream>&, const Dataset&, EventRange);

} // namespace seedbed
