#include "compute/analysis/explain/tracked_batch.h"

#include "compute/analysis/explain/own_search.h"
#include "compute/stages/track_truth/track_truth_stage.h"

namespace seedbed {

TrackedBatch::TrackedBatch(Pipeline& pipeline)
    : data(&pipeline.data()),
      events(data->fetch(pipeline.events(), pipeline.stopToken())),
      rule(pipeline.study()[settings::truthMatch]),
      particles(pipeline.table(tables::trackParticles)),
      stop(pipeline.stopToken()) {
    requireOwnSearch(pipeline.study(), true);
    onBatch(pipeline, [this](auto& batch) {
        Host host;
        auto& backend = batch.backend();
        const auto& itsGrid = gridOf(batch);
        const auto& itsTracks = foundTracksOf(batch);
        grid = {uploadPlan(host, itsGrid.plan()),
                makeHits(host, download(backend, itsGrid.hits.table), itsGrid.hits.segments),
                backend.download(itsGrid.cellStarts)};
        hitOwners = backend.download(hitOwnersOf(batch));
        tracker = uploadTracker(host, *trackerOf(batch).model);
        passes = passesOf(batch);
        found = {backend.download(itsTracks.tracks), backend.download(itsTracks.hits),
                 backend.download(itsTracks.owners), itsTracks.eventStarts};
        for (std::uint32_t pass = 0; pass < passes.size(); ++pass) {
            const auto input = preparePass(backend, itsGrid, *data, trackerOf(batch), passes[pass],
                                           backend.upload(hitsFreeBefore(found, pass)), stop);
            seeds.push_back(
                {backend.download(input.seeds), backend.download(input.nextInChain), input.free.grid.hits.segments});
        }
    });
}

Grid<Host> TrackedBatch::gridOfEvent(std::uint32_t event) const {
    const Segments& all = grid.hits.segments;
    const std::uint32_t firstRow = all.eventStart(event);
    const auto startsIn = [&](const std::vector<std::uint32_t>& starts, std::size_t perEvent) {
        std::vector<std::uint32_t> own(perEvent + 1);
        std::ranges::transform(std::span(starts).subspan(event * perEvent, own.size()), own.begin(),
                               [&](std::uint32_t start) { return start - firstRow; });
        return own;
    };
    const Segments segments{{all.eventNumbers[event]}, all.layerCount, startsIn(all.starts, all.layerCount)};
    Host host;
    return {grid.binning, makeHits(host, grid.hits.table.slice(firstRow, segments.hitCount()), segments),
            startsIn(grid.cellStarts, std::size_t{all.layerCount} * grid.plan().cellsPerLayer())};
}

} // namespace seedbed
