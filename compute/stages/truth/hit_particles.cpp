#include "compute/stages/truth/hit_particles.h"

#include "compute/base/table/side_by_side.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "kernels/stages/truth/hit_particles.h"

namespace seedbed {
namespace {

std::vector<std::uint32_t> lowestOwners(Host& /*host*/, const TruthIndex<Host>& index, HitOwners<Host> owners,
                                        const std::vector<std::uint32_t>& eventStarts) {
    for (std::uint32_t event = 0; event + 1 < eventStarts.size(); ++event)
        for (std::uint32_t hit = eventStarts[event]; hit < eventStarts[event + 1]; ++hit)
            owners[hit] = shared::particleOfHit(owners[hit], index.lists.data(), index.particleIds.size(), event);
    return owners;
}

Buffer<std::uint32_t> lowestOwners(Stream& stream, const TruthIndex<Stream>& index, const HitOwners<Stream>& owners,
                                   const std::vector<std::uint32_t>& eventStarts) {
    auto particles = stream.allocate<std::uint32_t>(owners.size());
    stream.launch({"stages/truth/truth.cl", "findHitParticles"}, Shape::items(owners.size()), owners,
                  stream.upload(eventStarts), static_cast<std::uint32_t>(eventStarts.size() - 1), index.lists,
                  static_cast<std::uint32_t>(index.particleIds.size()), particles);
    return particles;
}

/// The id for each place that particlesOfHits() gives. Noise is 0, as in TrackML, unless that is a particle's id.
Column idsOfPlaces(std::vector<std::uint64_t> ids, std::span<const EventTruth> events) {
    std::vector<std::uint8_t> missing(ids.size(), 0);
    missing.push_back(1);
    for (const EventTruth& event : events)
        missing.push_back(event.layers.size() > 0 && ids[event.firstParticle] == 0 ? 1 : 0);
    ids.resize(missing.size(), 0);
    return Column(std::move(ids)).withMissing(std::move(missing));
}

/// An input's own column stays as it is.
bool gainsParticleIds(const Schema& hits, const Dataset& data) {
    return !findField(hits, "particle_id") && hasTruth(data);
}

MadeTable hitsWithParticlesOf(auto& batch) {
    auto& backend = batch.backend();
    const auto& hits = batch.resident(tables::hits);
    if (!gainsParticleIds(hits.schema(), batch.data()))
        return hits;
    const auto& index = truthIndexOf(batch);
    const Table labels{{"particle_id", idsOfPlaces(backend.download(index.particleIds), index.events)}};
    return sideBySide(backend, hits, gather(backend, upload(backend, labels), particlesOfHits(batch)));
}

Schema hitsWithParticlesSchema(const Study& study, const Dataset& data) {
    Schema schema = infoOf(tables::hits).schema(study, data);
    if (gainsParticleIds(schema, data))
        schema.push_back({"particle_id", ColumnType::UInt64, true});
    return schema;
}

const DeclaredStage labellingStage{{
    .id = stages::labelling,
    .reads = {stages::grid},
    .job = &jobs::grid,
    .timedAs = "grid",
    .tables = {{.name = tables::hitsWithParticles.name,
                .rows = [](auto& batch) { return hitsWithParticlesOf(batch); },
                .schema = hitsWithParticlesSchema,
                .fills = {"particle_id"}}},
}};

} // namespace

template <class Backend>
typename Backend::template Array<std::uint32_t> particlesOfHits(Batch<Backend>& batch) {
    Backend& backend = batch.backend();
    const TruthIndex<Backend>& index = truthIndexOf(batch);
    const Hits<Backend>& hits = gridOf(batch).hits;
    if (index.maps.empty()) // no event of this batch has truth
        return backend.upload(std::vector<std::uint32_t>(hits.segments.hitCount(), 0));
    std::vector<std::uint32_t> eventStarts(hits.segments.eventCount() + 1);
    for (std::uint32_t event = 0; event < eventStarts.size(); ++event)
        eventStarts[event] = hits.segments.eventStart(event);
    return lowestOwners(backend, index, ownersOfHits(backend, index, hits), eventStarts);
}

template std::vector<std::uint32_t> particlesOfHits(Batch<Host>&);
template Buffer<std::uint32_t> particlesOfHits(Batch<Stream>&);

} // namespace seedbed
