#include "compute/pipeline/pipeline.h"

#include "compute/core/error.h"
#include "compute/core/stopwatch.h"
#include "compute/display/draw.h"
#include "compute/grid/tables.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// The pipeline, written once for the Host and for a Stream.
template <class On>
class Stages final : public Pipeline {
public:
    template <class... Where>
    explicit Stages(const Where&... where) : m_on(where...) {}

    void select(std::shared_ptr<const Dataset> data, EventRange events, const Study& study,
                std::stop_token stop) override {
        if (data != m_data || events != m_events)
            forgetFrom(Stage::Input);
        else if (const std::optional<Stage> changed = firstChangedStage(m_study, study))
            forgetFrom(*changed);
        m_data = std::move(data);
        m_events = events;
        m_study = study;
        m_stop = std::move(stop);
    }

    Table table(TableId id) override {
        if (const auto known = m_downloads.find(id); known != m_downloads.end())
            return known->second;
        return m_downloads[id] = makeTable(id);
    }

    std::shared_ptr<const GridPlan> gridPlan() override { return grid().binning.plan; }

    GridFigures gridFigures() override {
        return {grid().hits.segments.hitCount(), grid().outside.below, grid().outside.above, grid().strategy};
    }

    Picture draw(const HitView& view) override { return seedbed::draw(m_on, grid(), view); }
    Picture draw(const MapView& view) override { return seedbed::draw(m_on, grid(), view); }
    Picture draw(const ThumbnailView& view) override { return seedbed::draw(m_on, grid(), view); }

    Timings timings() const override {
        return {.compile = m_on.compileMs() - m_compileMsBefore, .upload = m_uploaded.ms, .grid = m_grid.ms};
    }

private:
    using ResidentTable = typename On::Table;

    /// A stage's result, if it is current, and the time that it took.
    template <class T>
    struct Slot {
        std::optional<T> result;
        double ms = 0;
    };

    void forgetFrom(Stage stage) {
        m_compileMsBefore = m_on.compileMs();
        if (stage <= Stage::Input)
            m_uploaded = {};
        if (stage <= Stage::Grid) {
            m_grid = {};
            m_hitsTable = {};
            m_cellsTable = {};
            m_downloads.clear();
        }
    }

    /// Fills an empty slot. Ask for the earlier stages first, so that their time is not counted here.
    template <class T, class Make>
    const T& fill(Slot<T>& slot, const Make& make) {
        throwIfStopped(m_stop);
        if (!slot.result) {
            const Stopwatch watch;
            const double compileMs = m_on.compileMs();
            T result = make();
            m_on.finish();
            slot = {std::move(result), watch.elapsedMs() - (m_on.compileMs() - compileMs)};
        }
        return *slot.result;
    }

    const Hits<On>& uploaded() {
        return fill(m_uploaded, [&] { return uploadHits(m_on, *m_data, m_events); });
    }

    const Grid<On>& grid() {
        const Hits<On>& hits = uploaded();
        return fill(m_grid, [&] { return buildGrid(m_on, hits, uploadPlan(m_on, planGrid(m_study, *m_data))); });
    }

    const ResidentTable& hits() {
        return fill(m_hitsTable, [&] { return hitsTable(m_on, grid()); });
    }

    const ResidentTable& cells() {
        return fill(m_cellsTable, [&] { return cellsTable(m_on, grid(), hits()); });
    }

    Table makeTable(TableId id) {
        switch (id) {
        case TableId::Layers:
            return layersTable(planGrid(m_study, *m_data).layers);
        case TableId::Hits:
            return download(m_on, hits());
        case TableId::Cells:
            return download(m_on, cells());
        case TableId::Events:
            break;
        }
        return eventsTable(grid().hits.segments, table(TableId::Cells));
    }

    On m_on;
    std::shared_ptr<const Dataset> m_data;
    EventRange m_events;
    Study m_study;
    std::stop_token m_stop;
    double m_compileMsBefore = 0;

    Slot<Hits<On>> m_uploaded;
    Slot<Grid<On>> m_grid;
    Slot<ResidentTable> m_hitsTable;
    Slot<ResidentTable> m_cellsTable;
    std::map<TableId, Table> m_downloads;
};

} // namespace

std::unique_ptr<Pipeline> Pipeline::create(const Device* device) {
    if (device)
        return std::make_unique<Stages<Stream>>(*device);
    return std::make_unique<Stages<Host>>();
}

std::optional<std::string> findDifference(Pipeline& actual, Pipeline& reference, Job job) {
    for (const TableId id : tablesOf(job))
        if (const auto difference = firstDifference(actual.table(id), reference.table(id)))
            return fmt::format("in the {} table, {}", nameOf(id), *difference);
    const GridFigures found = actual.gridFigures();
    const GridFigures expected = reference.gridFigures();
    if (found.below != expected.below || found.above != expected.above)
        return fmt::format("{} hits are below and {} above, not {} and {}", found.below, found.above, expected.below,
                           expected.above);
    return std::nullopt;
}

} // namespace seedbed
