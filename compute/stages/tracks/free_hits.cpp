#include "compute/stages/tracks/free_hits.h"

#include "compute/base/primitives/scan.h"

#include <numeric>

namespace seedbed {

FreeHits<Host> keepFreeHits(Host& host, const Grid<Host>& grid, const std::vector<std::uint32_t>& isFree) {
    std::vector<std::uint32_t> ranks(isFree.size());
    exclusiveScan(host, isFree, ranks);
    FreeHits<Host> kept{{.binning = grid.binning, .cellStarts = grid.cellStarts}};
    Segments segments = grid.hits.segments;
    for (std::uint32_t row = 0; row < segments.hitCount(); ++row)
        if (isFree[row] != 0)
            kept.rows.push_back(row);
    for (auto* starts : {&kept.grid.cellStarts, &segments.starts})
        for (std::uint32_t& start : *starts)
            start = ranks[start];
    kept.grid.hits = makeHits(host, grid.hits.table.gather(kept.rows), std::move(segments));
    return kept;
}

FreeHits<Stream> keepFreeHits(Stream& stream, const Grid<Stream>& grid, const Buffer<std::uint32_t>& isFree) {
    Segments segments = grid.hits.segments;
    const auto ranks = stream.allocate<std::uint32_t>(isFree.size());
    exclusiveScan(stream, isFree, ranks);
    const auto cellStarts = stream.allocate<std::uint32_t>(grid.cellStarts.size());
    const auto segmentStarts = stream.allocate<std::uint32_t>(segments.starts.size());
    const auto listed = stream.allocate<std::uint32_t>(segments.hitCount());
    stream.launch({"stages/tracks/free_hits.cl", "shrinkGrid"}, Shape::items(std::max(cellStarts.size(), ranks.size())),
                  ranks, segments.hitCount(), grid.cellStarts, std::uint64_t{cellStarts.size() - 1}, grid.hits.starts,
                  segments.count(), cellStarts, segmentStarts, listed);
    segments.starts = stream.download(segmentStarts);
    const auto rows = listed.first(segments.hitCount());
    return {{grid.binning, makeHits(stream, gather(stream, grid.hits.table, rows), std::move(segments)), cellStarts},
            rows};
}

FreeHits<Host> keepAllHits(Host& /*host*/, const Grid<Host>& grid) {
    std::vector<std::uint32_t> rows(grid.hits.segments.hitCount());
    std::iota(rows.begin(), rows.end(), 0);
    return {grid, std::move(rows)};
}

FreeHits<Stream> keepAllHits(Stream& stream, const Grid<Stream>& grid) {
    const std::uint32_t count = grid.hits.segments.hitCount();
    const auto rows = stream.allocate<std::uint32_t>(count);
    stream.launch({"stages/tracks/free_hits.cl", "listAllRows"}, Shape::items(count), count, rows);
    return {grid, rows};
}

} // namespace seedbed
