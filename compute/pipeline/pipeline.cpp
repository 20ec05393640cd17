#include "compute/pipeline/pipeline.h"

#include "compute/base/core/error.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/stopwatch.h"
#include "compute/base/device/device.h"
#include "compute/input/geometry/modules.h"
#include "compute/pipeline/schemas.h"
#include "compute/pipeline/slot.h"
#include "compute/stages/blocks/blocks.h"
#include "compute/stages/fold/fold.h"
#include "compute/stages/grid/draw.h"
#include "compute/stages/grid/tables.h"
#include "compute/stages/misalign/move_hits.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/booklet_tables.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/seed_picture.h"
#include "compute/stages/select/select.h"
#include "compute/stages/truth/particles.h"
#include "compute/stages/truth/seeds_table.h"

#include <numeric>

namespace seedbed {
namespace {

/// The pipeline, written once for the Host and for a Stream.
template <class Backend>
class Stages final : public Pipeline {
public:
    Stages() = default;
    Stages(const Device& device, std::optional<std::uint64_t> deviceBytes)
        requires std::is_same_v<Backend, Stream>
        : m_device(device), m_backend(device, deviceBytes) {}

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
        return findReadBackDifference(m_backend, *m_data, detector(), misaligned());
    }

    BookletFigures bookletFigures() override {
        const FoundSeeds<Backend>& seeds = found();
        return {.pairs = std::reduce(seeds.pairs.begin(), seeds.pairs.end()),
                .triplets = std::reduce(seeds.triplets.begin(), seeds.triplets.end()),
                .seeds = sorted().rowStarts.back(),
                .truth = hasTruth(*m_data) ? std::optional(truth()) : std::nullopt};
    }

    Table claimedParticles() override { return seedbed::claimedParticles(truthIndex().events, matched().counts); }

    std::shared_ptr<const Aggregates> foldPart() override {
        const FoldJob& job = foldJob();
        const ResidentTable& rows = resident(job.table);
        return fill(m_folded, [&] { return std::make_shared<const Aggregates>(foldBatch(m_backend, job.plan, rows)); });
    }

    FoldResult fold() override { return finishFold(foldJob().plan, foldPart()); }

    Table rowsOfGroup(std::span<const KeyValue> keys) override {
        const FoldJob& job = foldJob();
        const ResidentTable& rows = resident(job.table);
        return download(m_backend, gather(m_backend, rows, seedbed::rowsOfGroup(m_backend, job.plan, rows, keys)));
    }

    Picture draw(const HitView& view) override { return seedbed::draw(m_backend, grid(), view); }
    Picture draw(const MapView& view) override { return seedbed::draw(m_backend, grid(), view); }
    Picture draw(const ThumbnailView& view) override { return seedbed::draw(m_backend, grid(), view); }
    Picture draw(const SeedView& view) override {
        return drawSeeds(m_backend, grid().hits.table, sorted().seeds, matched().kinds, view);
    }

    Timings timings() const override {
        return {.read = m_read.ms + m_truthIndex.ms,
                .compile = m_backend.compileMs() - m_compileMsBefore,
                .upload = m_uploaded.ms + m_detector.ms + m_misaligned.ms,
                .misalign = m_moved.ms,
                .select = m_selected.ms,
                .grid = m_grid.ms,
                .booklet = m_found.ms + m_sorted.ms + m_owners.ms + m_matched.ms + m_truth.ms,
                .fold = m_folded.ms};
    }

private:
    using ResidentTable = typename Backend::Table;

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
        m_compileMsBefore = m_backend.compileMs();
    }

    /// Fills an empty slot. Ask for the earlier stages first, so that their time is not counted here.
    template <class T, class Make>
    const T& fill(Slot<T>& slot, const Make& make) {
        throwIfStopped(m_stop);
        clearVectorState();
        if (!slot.result) {
            const Stopwatch watch;
            const double compileMs = m_backend.compileMs();
            T result = make();
            m_backend.finish();
            slot.result.emplace(std::move(result));
            slot.ms = watch.elapsedMs() - (m_backend.compileMs() - compileMs);
        }
        return *slot.result;
    }

    const Hits<Backend>& uploaded() {
        fill(m_read, [&] { return m_data->fetch(m_events, m_stop); });
        return fill(m_uploaded, [&] { return uploadHits(m_backend, *m_data, m_events); });
    }

    const Detector<Backend>& detector() {
        return fill(m_detector, [&] { return uploadDetector(m_backend, *m_data); });
    }

    const Misaligned<Backend>& misaligned() {
        return fill(m_misaligned, [&] { return uploadMisalignment(m_backend, planMisalignment(m_study, *m_data)); });
    }

    const Hits<Backend>& moved() {
        const Hits<Backend>& hits = uploaded();
        if (!misaligned().plan->changesHits())
            return hits;
        const Detector<Backend>& modules = detector();
        return fill(m_moved, [&] { return moveHits(m_backend, hits, modules, misaligned()); });
    }

    const Hits<Backend>& selected() {
        const Hits<Backend>& hits = moved();
        return fill(m_selected, [&] { return selectHits(m_backend, hits, m_study, m_data->beam); });
    }

    const Grid<Backend>& grid() {
        const Hits<Backend>& hits = selected();
        return fill(m_grid,
                    [&] { return buildGrid(m_backend, hits, uploadPlan(m_backend, planGrid(m_study, *m_data))); });
    }

    const FoundSeeds<Backend>& found() {
        const Grid<Backend>& cells = grid();
        return fill(m_found, [&] { return findSeeds(m_backend, cells, *m_data, m_study, m_stop); });
    }

    const SortedSeeds<Backend>& sorted() {
        const FoundSeeds<Backend>& seeds = found();
        return fill(m_sorted, [&] { return sortSeeds(m_backend, grid().hits, seeds, m_study); });
    }

    const TruthIndex<Backend>& truthIndex() {
        uploaded();
        return fill(m_truthIndex, [&] { return indexTruth(m_backend, *m_data, m_events); });
    }

    const SeedMatch<Backend>& matched() {
        const SortedSeeds<Backend>& seeds = sorted();
        const TruthIndex<Backend>& index = truthIndex();
        const Hits<Backend>& hits = grid().hits;
        const HitOwners<Backend>& owners = fill(m_owners, [&] { return ownersOfHits(m_backend, index, hits); });
        return fill(m_matched, [&] { return matchSeeds(m_backend, index, owners, hits.segments, seeds); });
    }

    std::vector<bool> leftOut() { return eventsLeftOut(m_study, *m_data, m_events, selected().segments); }

    const TruthFigures& truth() {
        const SeedCounts& counts = matched().counts;
        return fill(m_truth, [&] { return judgeParticles(truthIndex().events, counts, m_study, leftOut()); });
    }

    Table blocks() {
        const Segments& segments = grid().hits.segments;
        return blocksTable(m_backend, segments,
                           dealBlocks(m_backend, sorted().residentRowStarts, segments.eventCount(),
                                      blockRules(m_study, segments.layerCount)));
    }

    const FoldJob& foldJob() {
        return fill(m_foldJob, [&] { return planFoldJob(m_study, *m_data); });
    }

    /// A table where kernels can read it. `hits`, `cells` and `seeds` are made there; the others are uploaded.
    const ResidentTable& resident(TableId id) {
        if (!m_residents.contains(id)) {
            if (id == TableId::Hits)
                m_residents.emplace(id, hitsTable(m_backend, grid()));
            else if (id == TableId::Cells)
                m_residents.emplace(id, cellsTable(m_backend, grid(), resident(TableId::Hits)));
            else if (id == TableId::Seeds)
                m_residents.emplace(id,
                                    seedsTable(m_backend, grid(), sorted(), truthIndex(), matched(), fieldOf(m_study)));
            else
                m_residents.emplace(id, upload(m_backend, table(id)));
        }
        return m_residents.at(id);
    }

    Table makeTable(TableId id) {
        switch (id) {
        case TableId::Layers:
            return layersTable(planGrid(m_study, *m_data).layers);
        case TableId::Hits:
        case TableId::Cells:
        case TableId::Seeds:
            return download(m_backend, resident(id));
        case TableId::Events:
            return eventsTable(grid().hits.segments, table(TableId::Cells));
        case TableId::EventsWithSeeds:
            return withSeedCounts(table(TableId::Events), found(), sorted());
        case TableId::Rows:
            return rowsTable(grid().hits.segments, sorted().rowStarts);
        case TableId::Blocks:
            return blocks();
        case TableId::Particles:
            return particlesTable(truthIndex().events, matched().counts, m_study, leftOut());
        case TableId::Middles:
            return middlesTable(m_backend, grid(), found());
        case TableId::Modules:
            return modulesTable(*m_data, *misalignment(), countModuleHits(*m_data, m_events, m_stop).hits);
        case TableId::Fold:
            break;
        }
        return fold().table;
    }

    std::optional<Device> m_device;
    Backend m_backend;
    std::shared_ptr<const Dataset> m_data;
    EventRange m_events;
    Study m_study;
    std::stop_token m_stop;
    double m_compileMsBefore = 0;

    std::vector<SlotBase*> m_slots;
    /// Held so that later stages need not read them again.
    Slot<std::vector<std::shared_ptr<const Event>>> m_read{m_slots, Stage::Input};
    Slot<TruthIndex<Backend>> m_truthIndex{m_slots, Stage::Input};
    Slot<Hits<Backend>> m_uploaded{m_slots, Stage::Input};
    Slot<Detector<Backend>> m_detector{m_slots, Stage::Input, Reach::Dataset};
    Slot<Misaligned<Backend>> m_misaligned{m_slots, Stage::Detector, Reach::Dataset};
    Slot<Hits<Backend>> m_moved{m_slots, Stage::Detector};
    Slot<Hits<Backend>> m_selected{m_slots, Stage::Select};
    Slot<Grid<Backend>> m_grid{m_slots, Stage::Grid};
    Slot<FoundSeeds<Backend>> m_found{m_slots, Stage::Booklet};
    Slot<SortedSeeds<Backend>> m_sorted{m_slots, Stage::Blocks};
    Slot<HitOwners<Backend>> m_owners{m_slots, Stage::Grid};
    Slot<SeedMatch<Backend>> m_matched{m_slots, Stage::Blocks};
    Slot<TruthFigures> m_truth{m_slots, Stage::Truth};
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
