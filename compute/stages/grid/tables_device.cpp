#include "compute/base/primitives/compact.h"
#include "compute/stages/grid/grid_input.h"
#include "compute/stages/grid/tables.h"

namespace seedbed {

DeviceTable hitsTable(Stream& stream, const Grid<Stream>& grid) {
    DeviceTable table = labelInto(stream, grid.hits, hitsSchema(grid.hits.table.schema()));
    launchOnHits(stream, {"stages/grid/grid_tables.cl", "labelCells"}, Shape::items(table.rowCount()), grid.hits,
                 grid.binning, table.words());
    return table;
}

DeviceTable cellsTable(Stream& stream, const Grid<Stream>& grid, const DeviceTable& hits) {
    const auto flags = stream.allocate<std::uint32_t>(hits.rowCount());
    stream.launch({"stages/grid/grid_tables.cl", "flagFirstHitsOfCells"}, Shape::items(flags.size()), hits.words(),
                  hits.rowCount(), hits.stride(), flags);
    const Buffer<std::uint32_t> firstHits = compact(stream, flags);
    DeviceTable cells(stream, cellsSchema(), firstHits.size());
    stream.launch({"stages/grid/grid_tables.cl", "describeCells"}, Shape::items(cells.rowCount()),
                  gridInput(grid.hits, grid.plan()), hits.words(), grid.hits.starts, grid.cellStarts, firstHits,
                  cells.rowCount(), cells.words(), cells.stride());
    return cells;
}

} // namespace seedbed
