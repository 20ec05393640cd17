#include "compute/stages/track_truth/track_match.h"

#include <algorithm>
#include <utility>

namespace seedbed {
namespace {

using shared::LabelledTrack;
using shared::ParticleMatches;
using shared::Share;
using shared::TrackVerdict;

constexpr std::string_view trackMatchKernels = "stages/track_truth/track_match.cl";

const std::shared_ptr<const Dictionary>& namesOfTrackKinds() {
    static const auto names = std::make_shared<const Dictionary>(Dictionary{"duplicate", "fake", "matched", "unknown"});
    return names;
}

MatchCounts noMatches(std::size_t particleCount, std::size_t eventCount) {
    return {std::vector(particleCount, ParticleMatches{.bestTrack = NO_TRACK}),
            std::vector<std::uint32_t>(shared::TrackKindCount), std::vector<std::uint32_t>(eventCount)};
}

template <class Backend>
TrackMatch<Backend> allTracksUnknown(Backend& backend, const HitLists<Backend>& tracks, std::size_t particleCount) {
    const std::uint32_t trackCount = tracks.eventStarts.back();
    MatchCounts counts = noMatches(particleCount, tracks.eventStarts.size() - 1);
    counts.ofKinds[shared::UnknownTrack] = trackCount;
    return {backend.upload(std::vector(trackCount, TrackVerdict{shared::UnknownTrack, NOBODY})), std::move(counts)};
}

/// The weights of the track's hits of this particle, less those that have been scored before.
std::uint32_t scoreShare(const LabelledTrack& track, std::uint32_t particle, std::span<const std::uint32_t> weights,
                         std::vector<std::uint8_t>& isScored) {
    std::uint32_t sum = 0;
    for (std::uint32_t hit = 0; hit < track.hitCount; ++hit)
        if (shared::ownerOnTrack(track, hit, particle) == particle && !std::exchange(isScored[track.hits[hit]], 1))
            sum += weights[track.hits[hit]];
    return sum;
}

} // namespace

HitLists<Host> hitListsOf(Host& /*host*/, const FoundTracks<Host>& found) {
    std::vector<std::uint32_t> starts(found.tracks.size() + 1, found.hits.size());
    std::ranges::transform(found.tracks, starts.begin(), &FoundTrack::firstHit);
    return {std::move(starts), found.hits, found.eventStarts};
}

HitLists<Stream> hitListsOf(Stream& stream, const FoundTracks<Stream>& found) {
    const std::uint32_t trackCount = found.tracks.size(), hitCount = found.hits.size();
    const auto starts = stream.allocate<std::uint32_t>(trackCount + 1);
    stream.launch({trackMatchKernels, "listFoundTracks"}, Shape::items(starts.size()), found.tracks, trackCount,
                  hitCount, starts);
    return {starts, found.hits, found.eventStarts};
}

TrackMatch<Host> matchTracks(Host& host, const HitLists<Host>& tracks, const HitTruth<Host>& truth, MatchRule rule) {
    if (truth.owners.empty())
        return allTracksUnknown(host, tracks, truth.index.particleIds.size());
    const auto majority = static_cast<std::uint32_t>(rule);
    const auto trackAt = [&](std::uint32_t i) {
        return shared::labelledTrack(i, tracks.starts.data(), tracks.hits.data(), truth.owners.data(),
                                     truth.index.lists.data(), truth.scoring.hitsOfParticles.data());
    };
    TrackMatch<Host> match{.counts = noMatches(truth.index.particleIds.size(), tracks.eventStarts.size() - 1)};
    MatchCounts& counts = match.counts;
    std::vector<std::uint8_t> isScored(truth.owners.size());
    for (std::uint32_t i = 0, event = 0; i < tracks.eventStarts.back(); ++i) {
        while (i == tracks.eventStarts[event + 1])
            ++event;
        const LabelledTrack track = trackAt(i);
        for (Share share = shareFrom(0, track); share.particle != NOBODY;
             share = shareFrom(share.particle + 1, track)) {
            if (isMajority(shared::MostOfBoth, share, track))
                counts.scoredWeights[event] += scoreShare(track, share.particle, truth.weights, isScored);
            if (!isMatch(majority, share, track))
                continue;
            ParticleMatches& matches = counts.ofParticles[share.particle];
            ++matches.tracks;
            if (share.hits > matches.sharedHits)
                matches = {matches.tracks, share.hits, i};
        }
    }
    for (std::uint32_t i = 0; i < tracks.eventStarts.back(); ++i) {
        match.verdicts.push_back(verdictOn(i, trackAt(i), majority, counts.ofParticles.data()));
        ++counts.ofKinds[match.verdicts.back().kind];
    }
    return match;
}

TrackMatch<Stream> matchTracks(Stream& stream, const HitLists<Stream>& tracks, const HitTruth<Stream>& truth,
                               MatchRule rule) {
    if (truth.owners.empty())
        return allTracksUnknown(stream, tracks, truth.index.particleIds.size());
    const std::uint32_t trackCount = tracks.eventStarts.back(), eventCount = tracks.eventStarts.size() - 1;
    const auto majority = static_cast<std::uint32_t>(rule);
    const auto onEachTrack = [&](std::string_view kernel, const auto&... arguments) {
        stream.launch({trackMatchKernels, kernel}, Shape::items(trackCount), trackCount, tracks.starts, tracks.hits,
                      truth.owners, truth.index.lists, truth.scoring.hitsOfParticles, arguments...);
    };
    const auto matches = stream.upload(noMatches(truth.index.particleIds.size(), 0).ofParticles);
    const auto kindCounts = stream.zeros<std::uint32_t>(shared::TrackKindCount);
    const auto scoredWeights = stream.zeros<std::uint32_t>(eventCount);
    const auto verdicts = stream.allocate<TrackVerdict>(trackCount);
    onEachTrack("scoreTracks", stream.upload(tracks.eventStarts), eventCount, truth.weights,
                stream.zeros<std::uint32_t>(truth.owners.size()), scoredWeights);
    onEachTrack("countMatches", majority, matches);
    onEachTrack("findBestTracks", majority, matches);
    onEachTrack("judgeTracks", majority, matches, verdicts, kindCounts);
    return {verdicts, {stream.download(matches), stream.download(kindCounts), stream.download(scoredWeights)}};
}

Schema withMatches(Schema tracks) {
    using enum ColumnType;
    tracks.insert(tracks.end(),
                  {{"particle_id", UInt64, true}, {"purity", Real}, {"match", Text, false, namesOfTrackKinds()}});
    return tracks;
}

Table withMatches(Host& /*host*/, Table tracks, const TrackMatch<Host>& match, const TruthIndex<Host>& index) {
    const std::size_t count = match.verdicts.size();
    std::vector<std::uint64_t> ids(count);
    std::vector<std::uint8_t> nameless(count);
    std::vector<float> purities(count);
    std::vector<std::uint32_t> kinds(count);
    for (std::size_t i = 0; i < count; ++i) {
        const TrackVerdict verdict = match.verdicts[i];
        nameless[i] = !namesItsParticle(verdict);
        ids[i] = nameless[i] ? 0 : index.particleIds[verdict.particle];
        purities[i] = purityOf(verdict);
        kinds[i] = verdict.kind;
    }
    tracks.set("particle_id", Column(std::move(ids)).withMissing(std::move(nameless)));
    tracks.set("purity", std::move(purities));
    tracks.set("match", Column::text(std::move(kinds), namesOfTrackKinds()));
    return tracks;
}

DeviceTable withMatches(Stream& stream, const DeviceTable& tracks, const TrackMatch<Stream>& match,
                        const TruthIndex<Stream>& index) {
    DeviceTable table(stream, withMatches(tracks.schema()), tracks.rowCount());
    copyColumns(stream, tracks, table);
    stream.launch({trackMatchKernels, "describeMatches"}, Shape::items(table.rowCount()), match.verdicts,
                  table.rowCount(), index.particleIds, table.words(), table.offset("particle_id"), table.stride());
    return table;
}

} // namespace seedbed
