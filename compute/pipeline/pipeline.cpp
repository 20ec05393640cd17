#include "compute/pipeline/pipeline.h"

#include "compute/booklet/booklet_tables.h"
#include "compute/booklet/field.h"
#include "compute/core/error.h"
#include "compute/core/machine.h"
#include "compute/core/stopwatch.h"
#include "compute/detector/modules.h"
#include "compute/detector/move_hits.h"
#include "compute/device/device.h"
#include "compute/display/draw.h"
#include "compute/display/seed_picture.h"
#include "compute/expression/select.h"
#include "compute/fold/fold.h"
#include "compute/grid/tables.h"
#include "compute/pipeline/schemas.h"
#include "compute/pipeline/slot.h"

namespace seedbed {
namespace {

/// The pipeline, written once for the Host and for a Stream.
template <class On>
class Stages final : public Pipeline {
public:
    Stages() = default;
    Stages(const Device& device, std::optional<std::uint64_t> deviceBytes)
        requires std::is_same_v<On, Stream>
        : m_device(device), m_on(device, deviceBytes) {}

    void select(std::shared_ptr<const Dataset> data, EventRange events, const Study& study,
                std::stop_token stop) override {
        const std::optional<Stage> changed = data != m_data ? Stage::Input : firstChangedStage(m_study, study);
        if (changed || events != m_events)
            forget(changed, events != m_events);
        m_data = std::move(data);
        m_events = events;
        m_study = study;
        m_stop = std::move(stop);
    }

    std::stop_token stopToken() const override { return m_stop; }

    Pipeline* nominal() override {
        const Study aligned = withoutMisalignment(m_study);
        if (aligned == m_study)
            return nullptr;
        if (!m_nominal)
            m_nominal = create(m_device ? &*m_device : nullptr);
        m_nominal->select(m_data, m_events, aligned, m_stop);
        return m_nominal.get();
    }

    Table table(TableId id) override {
        if (const auto known = m_tables.find(id); known != m_tables.end())
            return known->second;
        return m_tables[id] = makeTable(id);
    }

    std::shared_ptr<const GridPlan> gridPlan() override { return grid().binning.plan; }

    GridFigures gridFigures() override {
        return {uploaded().segments.hitCount(), grid().hits.segments.hitCount(), grid().outside.below,
                grid().outside.above, grid().strategy};
    }

    std::shared_ptr<const Misalignment> misalignment() override { return misaligned().plan; }

    std::optional<std::string> checkDetector() override {
        return findReadBackDifference(m_on, *m_data, detector(), misaligned());
    }

    BookletFigures bookletFigures() override { return seedbed::bookletFigures(found(), truth(), *m_data); }
    SeedList seedList() override { return listSeeds(m_on, grid(), booklet(), truth(), table(TableId::Hits)); }

    std::shared_ptr<const Aggregates> foldPart() override {
        const FoldJob& job = foldJob();
        const ResidentTable& rows = resident(job.table);
        return fill(m_folded, [&] { return std::make_shared<const Aggregates>(foldBatch(m_on, job.plan, rows)); });
    }

    FoldResult fold() override { return finishFold(foldJob().plan, foldPart()); }

    Table rowsOfGroup(std::span<const KeyValue> keys) override {
        const FoldJob& job = foldJob();
        const ResidentTable& rows = resident(job.table);
        return download(m_on, gather(m_on, rows, seedbed::rowsOfGroup(m_on, job.plan, rows, keys)));
    }

    Picture draw(const HitView& view) override { return seedbed::draw(m_on, grid(), view); }
    Picture draw(const MapView& view) override { return seedbed::draw(m_on, grid(), view); }
    Picture draw(const ThumbnailView& view) override { return seedbed::draw(m_on, grid(), view); }
    Picture draw(const SeedView& view) override {
        return drawSeeds(m_on, grid().hits.table, booklet().sorted.seeds, truth().isTrue, view);
    }

    Timings timings() const override {
        return {.read = m_read.ms + m_truthIndex.ms,
                .compile = m_on.compileMs() - m_compileMsBefore,
                .upload = m_uploaded.ms + m_detector.ms + m_misaligned.ms,
                .misalign = m_moved.ms,
                .select = m_selected.ms,
                .grid = m_grid.ms,
                .booklet = m_found.ms + m_booklet.ms + m_truth.ms,
                .fold = m_folded.ms};
    }

private:
    using ResidentTable = typename On::Table;

    void forget(std::optional<Stage> changed, bool otherEvents) {
        const auto isStale = [&](Stage stage, Reach reach) {
            return (changed && stage >= *changed) || (otherEvents && reach == Reach::Batch);
        };
        for (SlotBase* slot : m_slots) {
            if (isStale(slot->stage(), slot->reach()))
                slot->forget();
            else if (otherEvents)
                slot->ms = 0; // it was counted with the batch that made it
        }
        const auto isStaleTable = [&](const auto& entry) { return isStale(stageOf(entry.first), Reach::Batch); };
        std::erase_if(m_tables, isStaleTable);
        std::erase_if(m_residents, isStaleTable);
        m_compileMsBefore = m_on.compileMs();
    }

    /// Fills an empty slot. Ask for the earlier stages first, so that their time is not counted here.
    template <class T, class Make>
    const T& fill(Slot<T>& slot, const Make& make) {
        throwIfStopped(m_stop);
        clearVectorState();
        if (!slot.result) {
            const Stopwatch watch;
            const double compileMs = m_on.compileMs();
            T result = make();
            m_on.finish();
            slot.result.emplace(std::move(result));
            slot.ms = watch.elapsedMs() - (m_on.compileMs() - compileMs);
        }
        return *slot.result;
    }

    const Hits<On>& uploaded() {
        fill(m_read, [&] { return m_data->fetch(m_events, m_stop); });
        return fill(m_uploaded, [&] { return uploadHits(m_on, *m_data, m_events); });
    }

    const Detector<On>& detector() {
        return fill(m_detector, [&] { return uploadDetector(m_on, *m_data); });
    }

    const Misaligned<On>& misaligned() {
        return fill(m_misaligned, [&] { return uploadMisalignment(m_on, planMisalignment(m_study, *m_data)); });
    }

    const Hits<On>& moved() {
        const Hits<On>& hits = uploaded();
        if (!misaligned().plan->changesHits())
            return hits;
        const Detector<On>& modules = detector();
        return fill(m_moved, [&] { return moveHits(m_on, hits, modules, misaligned()); });
    }

    const Hits<On>& selected() {
        const Hits<On>& hits = moved();
        return fill(m_selected, [&] { return selectHits(m_on, hits, m_study, m_data->beam); });
    }

    const Grid<On>& grid() {
        const Hits<On>& hits = selected();
        return fill(m_grid, [&] { return buildGrid(m_on, hits, uploadPlan(m_on, planGrid(m_study, *m_data))); });
    }

    const FoundSeeds<On>& found() {
        const Grid<On>& cells = grid();
        return fill(m_found, [&] { return findSeeds(m_on, cells, *m_data, m_study, m_stop); });
    }

    const Booklet<On>& booklet() {
        const FoundSeeds<On>& seeds = found();
        return fill(m_booklet, [&] { return makeBooklet(m_on, grid(), seeds, m_study); });
    }

    const TruthMatch& truth() {
        const Booklet<On>& seeds = booklet();
        const TruthIndex& index = fill(m_truthIndex, [&] { return indexTruth(*m_data, m_events); });
        return fill(m_truth, [&] {
            const std::optional<TruthIndex> adapted =
                adaptedIndex(index, fieldOf(m_study), eventsLeftOut(m_study, *m_data, m_events, selected().segments));
            return matchTruth(m_on, grid(), seeds, adapted ? *adapted : index, m_study);
        });
    }

    const FoldJob& foldJob() {
        return fill(m_foldJob, [&] { return planFoldJob(m_study, *m_data); });
    }

    /// A table where kernels can read it. `hits` and `cells` are made there; the others are small, and uploaded.
    const ResidentTable& resident(TableId id) {
        if (!m_residents.contains(id)) {
            if (id == TableId::Hits)
                m_residents.emplace(id, hitsTable(m_on, grid()));
            else if (id == TableId::Cells)
                m_residents.emplace(id, cellsTable(m_on, grid(), resident(TableId::Hits)));
            else
                m_residents.emplace(id, upload(m_on, table(id)));
        }
        return m_residents.at(id);
    }

    Table makeTable(TableId id) {
        switch (id) {
        case TableId::Layers:
            return layersTable(planGrid(m_study, *m_data).layers);
        case TableId::Hits:
        case TableId::Cells:
            return download(m_on, resident(id));
        case TableId::Events:
            return eventsTable(grid().hits.segments, table(TableId::Cells));
        case TableId::Seeds:
            return seedsTable(m_on, grid(), booklet(), truth());
        case TableId::EventsWithSeeds:
            return withSeedCounts(table(TableId::Events), found(), booklet());
        case TableId::Rows:
            return rowsTable(grid(), booklet());
        case TableId::Blocks:
            return blocksTable(m_on, grid(), booklet());
        case TableId::Particles:
            return truth().particles;
        case TableId::Middles:
            return middlesTable(m_on, grid(), found());
        case TableId::Modules:
            return modulesTable(*m_data, *misalignment(), countModuleHits(*m_data, m_events, m_stop).hits);
        case TableId::Fold:
            break;
        }
        return fold().table;
    }

    std::optional<Device> m_device;
    On m_on;
    std::shared_ptr<const Dataset> m_data;
    EventRange m_events;
    Study m_study;
    std::stop_token m_stop;
    double m_compileMsBefore = 0;

    std::vector<SlotBase*> m_slots;
    /// Held so that later stages need not read them again.
    Slot<std::vector<std::shared_ptr<const Event>>> m_read{m_slots, Stage::Input};
    Slot<TruthIndex> m_truthIndex{m_slots, Stage::Input};
    Slot<Hits<On>> m_uploaded{m_slots, Stage::Input};
    Slot<Detector<On>> m_detector{m_slots, Stage::Input, Reach::Dataset};
    Slot<Misaligned<On>> m_misaligned{m_slots, Stage::Detector, Reach::Dataset};
    Slot<Hits<On>> m_moved{m_slots, Stage::Detector};
    Slot<Hits<On>> m_selected{m_slots, Stage::Select};
    Slot<Grid<On>> m_grid{m_slots, Stage::Grid};
    Slot<FoundSeeds<On>> m_found{m_slots, Stage::Booklet};
    Slot<Booklet<On>> m_booklet{m_slots, Stage::Blocks};
    Slot<TruthMatch> m_truth{m_slots, Stage::Truth};
    Slot<FoldJob> m_foldJob{m_slots, Stage::Fold, Reach::Dataset};
    Slot<std::shared_ptr<const Aggregates>> m_folded{m_slots, Stage::Fold};
    std::map<TableId, ResidentTable> m_residents;
    std::map<TableId, Table> m_tables;
    std::unique_ptr<Pipeline> m_nominal;
};

} // namespace

std::unique_ptr<Pipeline> Pipeline::create(const Device* device, std::optional<std::uint64_t> deviceBytes) {
    if (device)
        return std::make_unique<Stages<Stream>>(*device, deviceBytes);
    return std::make_unique<Stages<Host>>();
}

} // namespace seedbed
