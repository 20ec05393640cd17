#include "compute/analysis/explain/mixtures.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/stages/track_truth/track_truth_stage.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed {
namespace {

Mixture mixtureOf(const shared::LabelledTrack& track, std::span<const std::uint64_t> particleIds) {
    Mixture mixture;
    for (auto share = shareFrom(0, track); share.particle != NOBODY; share = shareFrom(share.particle + 1, track))
        mixture.particles.push_back({particleIds[share.particle], share.hits, track.hitsOfParticles[share.particle]});
    std::ranges::stable_sort(mixture.particles, std::greater(), &Ingredient::hits);
    for (const std::uint32_t row : std::span(track.hits, track.hitCount))
        mixture.noiseHits += track.owners[row] == NOBODY;
    return mixture;
}

} // namespace

std::vector<Mixture> mixturesOfFakes(Pipeline& pipeline) {
    return onBatch(pipeline, [](auto& batch) {
        auto& backend = batch.backend();
        const auto lists = hitListsOf(backend, foundTracksOf(batch));
        const auto truth = hitTruthOf(batch);
        const std::vector<std::uint32_t> starts = backend.download(lists.starts), hits = backend.download(lists.hits),
                                         owners = backend.download(truth.owners),
                                         ownerLists = backend.download(truth.index.lists),
                                         hitsOfParticles = backend.download(truth.scoring.hitsOfParticles);
        const std::vector<std::uint64_t> particleIds = backend.download(truth.index.particleIds);
        const std::vector<shared::TrackVerdict> verdicts = backend.download(trackMatchOf(batch).verdicts);
        std::vector<Mixture> mixtures;
        for (std::uint32_t row = 0; row < verdicts.size(); ++row) {
            if (verdicts[row].kind != shared::FakeTrack)
                continue;
            const shared::LabelledTrack track = shared::labelledTrack(row, starts.data(), hits.data(), owners.data(),
                                                                      ownerLists.data(), hitsOfParticles.data());
            mixtures.emplace_back(mixtureOf(track, particleIds)).row = row;
        }
        return mixtures;
    });
}

std::string toText(const Mixture& mixture) {
    std::vector<std::string> parts = mapped(mixture.particles, [](const Ingredient& one) {
        return fmt::format("{}: {} of {}", one.particleId, one.hits, one.hitsOfParticle);
    });
    if (mixture.noiseHits > 0)
        parts.push_back(fmt::format("noise: {}", mixture.noiseHits));
    return joined(parts, "; ");
}

Table withMixtures(Table tracks, std::span<const Mixture> mixtures) {
    std::vector<std::string> texts(tracks.rowCount());
    for (const Mixture& mixture : mixtures)
        texts[mixture.row] = toText(mixture);
    tracks.set("mixes", Column::text(texts));
    return tracks;
}

} // namespace seedbed
