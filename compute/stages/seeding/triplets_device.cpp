#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/base/device/device_error.h"
#include "compute/base/device/tuning.h"
#include "compute/stages/hits/hit_numbers.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "compute/stages/seeding/triplets.h"
#include "kernels/stages/seeding/triplet_windows.h"
#include "kernels/stages/seeding/triplet_work.h"

#include <fmt/core.h>

#include <bit>
#include <utility>

namespace seedbed {
namespace {

using shared::GroupRoom;
using shared::MiddleTask;
using shared::SearchProgress;

/// Launches are sized to take about this long, since a search can only be cancelled between them.
constexpr double tripletLaunchMs = 50;
constexpr double leastSteps = 1 << 10;
constexpr double mostSteps = 1 << 30;
constexpr std::uint64_t mostGroupBytes = 512 << 20;
constexpr std::uint32_t firstCandidateRoom = 256;
/// Seeds are counted in 32 bits, and the count runs on past the room by what the work-groups hold.
constexpr std::uint64_t mostTripletSeeds = 1U << 31;
constexpr std::uint32_t nowhere = ~0U;
/// In mm. A cut on d0 of twice this may reach the first layer, whose hits then lack their turn.
constexpr float widestUsualImpact = 12;

/// A SearchProgress on the device, with the totals that follow it.
class ProgressBuffer {
public:
    ProgressBuffer(Stream& stream, std::size_t eventCount) : m_stream(stream), m_words(headWords + 2 * eventCount) {
        std::ranges::copy(std::bit_cast<Head>(SearchProgress{.pausedAt = nowhere, .refusedAt = nowhere}),
                          m_words.begin());
        m_buffer = stream.upload(m_words);
    }

    const Buffer<std::uint64_t>& buffer() const { return m_buffer; }
    void write(const SearchProgress& progress) {
        m_stream.writeBytes(m_buffer, 0, std::as_bytes(std::span(&progress, 1)));
    }
    SearchProgress read() {
        m_words = m_stream.download(m_buffer);
        Head head;
        std::copy_n(m_words.begin(), headWords, head.begin());
        return std::bit_cast<SearchProgress>(head);
    }
    /// Each event's pairs and then its triplets, as of the last read.
    std::span<const std::uint64_t> eventTotals() const { return std::span(m_words).subspan(headWords); }

private:
    static constexpr std::size_t headWords = sizeof(SearchProgress) / sizeof(std::uint64_t);
    using Head = std::array<std::uint64_t, headWords>;

    Stream& m_stream;
    std::vector<std::uint64_t> m_words;
    Buffer<std::uint64_t> m_buffer;
};

/// One search of a grid. A middle hit whose pairs or seeds find no room is put off to another round that has more.
class DeviceTriplets {
public:
    DeviceTriplets(Stream& stream, const Grid<Stream>& grid, const TripletCuts& cuts)
        : m_stream(stream),
          m_grid(grid),
          m_cuts(cuts),
          m_tuning(tuningFor(stream.info()).triplets),
          m_isUsualCase(m_tuning.groupSize > 1 && shared::hasField(cuts) && cuts.impactMax < 2 * widestUsualImpact),
          m_hitCount(grid.hits.segments.hitCount()),
          m_polarHits(stream.allocate<shared::PolarHit>(m_hitCount + VECTOR_WIDTH)),
          m_planarHits(stream.allocate<shared::PlanarHit>(m_hitCount)),
          m_spreads(stream.allocate<shared::Region>(grid.hits.segments.count())),
          m_tasks(stream.allocate<MiddleTask>(m_hitCount)),
          m_putOff(stream.allocate<MiddleTask>(m_hitCount)),
          m_progress(stream, grid.hits.segments.eventCount()),
          m_middles{stream.allocate<std::uint32_t>(m_hitCount), stream.allocate<std::uint32_t>(m_hitCount),
                    stream.allocate<std::uint32_t>(m_hitCount), stream.allocate<std::uint64_t>(m_hitCount)},
          m_seeds(stream.allocate<Seed>(m_hitCount)) {}

    FoundSeeds<Stream> run(const std::stop_token& stop) {
        SearchProgress progress{.tasks = m_hitCount};
        if (m_hitCount != 0)
            prepareHits();
        if (m_hitCount != 0 && (m_cuts.hasMiddleMargins() || !m_cuts.middleRanges.empty()))
            narrowMiddles();
        GroupRoom room{firstPairRoom(), std::min(2 * mostPlacesOf(m_cuts), firstCandidateRoom) + WEIGHED_AT_ONCE};
        while (progress.tasks != 0) {
            progress = runRound(allocateGroups(room, progress.tasks), stop);
            room = {std::max(room.pairs, progress.need.pairs), std::max(room.candidates, progress.need.candidates)};
            progress = {.tasks = progress.putOff, .pausedAt = nowhere, .seeds = progress.seeds, .refusedAt = nowhere};
            std::swap(m_tasks, m_putOff);
            if (progress.tasks != 0)
                m_progress.write(progress);
        }

        FoundSeeds<Stream> found{.middles = m_middles};
        const std::span<const std::uint64_t> totals = m_progress.eventTotals();
        for (std::size_t i = 0; i < totals.size(); i += 2) {
            found.pairs.push_back(totals[i]);
            found.triplets.push_back(totals[i + 1]);
        }
        const std::uint32_t seedCount = confirmsSeeds(m_cuts) ? dropRivalled(progress.seeds) : progress.seeds;
        found.seeds = m_seeds.first(seedCount);
        return found;
    }

private:
    struct GroupBuffers {
        std::uint64_t count;
        GroupRoom room;
        Buffer<std::uint32_t> rows;
        Buffer<shared::GroupSlot> slots;
        Buffer<float> topPlanes;
        Buffer<Seed> candidates;
    };

    std::string definesFor(std::uint32_t groupSize) const {
        return fmt::format("-DGROUP_SIZE={}{}", groupSize, registerOption(m_tuning.registers));
    }

    /// A wide cut on d0 widens every window, and a second round takes as long as its slowest middle hit.
    std::uint32_t firstPairRoom() const {
        return m_tuning.pairRoom *
               static_cast<std::uint32_t>(std::clamp(m_cuts.impactMax / widestUsualImpact, 1.0F, 4.0F));
    }

    std::uint32_t polarRoom() const { return m_polarHits.size(); }

    const shared::TripletCuts& searchCuts() const { return m_cuts; }

    shared::TripletColumns columns() const {
        const DeviceTable& table = m_grid.hits.table;
        return {table.offset("x"), table.offset("y"), table.offset("z"), planesOrNone(table, varianceRColumn),
                planesOrNone(table, varianceZColumn)};
    }

    void prepareHits() {
        m_stream.launch({"stages/seeding/triplet_hits.cl", "prepareTripletHits", definesFor(m_tuning.preparers)},
                        Shape::groups(m_grid.hits.segments.count(), m_tuning.preparers), searchCuts(),
                        m_grid.plan().beam, m_grid.hits.table.words(), columns(), m_grid.hits.starts,
                        m_grid.hits.launchOrder, m_grid.hits.segments.layerCount, m_polarHits, polarRoom(),
                        m_planarHits, m_spreads, m_middles.isMiddle, m_middles.bottomPairs, m_middles.topPairs,
                        m_middles.triplets, m_tasks, m_progress.buffer());
    }

    void narrowMiddles() {
        SearchProgress progress = m_progress.read();
        const std::uint32_t count = std::exchange(progress.tasks, 0);
        m_progress.write(progress);
        const Buffer<shared::Region> ranges = m_stream.upload(m_cuts.middleRanges);
        m_stream.launch({"stages/seeding/triplet_middles.cl", "narrowMiddleHits"}, Shape::items(count), m_tasks, count,
                        m_grid.plan().beam, m_grid.hits.table.words(), columns(), m_spreads,
                        m_grid.hits.segments.layerCount, m_cuts.middleMargins, ranges,
                        static_cast<std::uint32_t>(ranges.size()), m_middles.isMiddle, m_putOff, m_progress.buffer());
        std::swap(m_tasks, m_putOff);
    }

    /// As many as keep the device busy, or fewer if their lists would crowd out the seeds.
    GroupBuffers allocateGroups(GroupRoom room, std::uint32_t taskCount) {
        constexpr std::size_t pairBytes =
            2 * sizeof(std::uint32_t) + sizeof(shared::GroupSlot) + SORTED_PAIR_WORDS * sizeof(float);
        const std::uint64_t bytesEach = room.pairs * pairBytes + 2 * sizeof(Seed) * room.candidates;
        if (bytesEach > m_stream.freeBytes())
            refuse(fmt::format("The pairs and seeds of one middle hit need {}", bytesText(bytesEach)));
        const std::uint64_t bytes =
            std::min({m_stream.freeBytes() / 4, m_stream.info().maxAllocationBytes, mostGroupBytes});
        const std::uint64_t wanted = std::min(m_tuning.groups, taskCount);
        const std::uint64_t count = std::clamp<std::uint64_t>(bytes / bytesEach, 1, wanted);
        return {count,
                room,
                m_stream.allocate<std::uint32_t>(2 * count * room.pairs),
                m_stream.allocate<shared::GroupSlot>(count * room.pairs),
                m_stream.allocate<float>(SORTED_PAIR_WORDS * count * room.pairs),
                m_stream.allocate<Seed>(2 * count * room.candidates)};
    }

    /// Launches until every task has been done or put off.
    SearchProgress runRound(const GroupBuffers& groups, const std::stop_token& stop) {
        for (double steps = m_tuning.stepBudget;;) {
            throwIfStopped(stop);
            const Stopwatch watch;
            launchSearch(groups, static_cast<std::uint32_t>(steps));
            SearchProgress progress = m_progress.read();
            if (m_isUsualCase && progress.lacksTurn != 0) { // that launch did nothing
                m_isUsualCase = false;
                progress.taken = 0;
                m_progress.write(progress);
                continue;
            }
            if (progress.refusedAt != nowhere)
                growSeeds(progress);
            else
                steps = std::clamp(steps * std::min(tripletLaunchMs / watch.elapsedMs(), 8.0), leastSteps, mostSteps);
            if (progress.pausedAt >= progress.tasks)
                return progress;
            progress.taken = std::exchange(progress.pausedAt, nowhere);
            m_progress.write(progress);
        }
    }

    void launchSearch(const GroupBuffers& groups, std::uint32_t stepBudget) {
        const DeviceTable& table = m_grid.hits.table;
        const std::string defines = definesFor(m_tuning.groupSize) + (m_isUsualCase ? " -DUSUAL_CASE=true" : "") +
                                    (hasOptionalRules(m_cuts) ? "" : " -DOPTIONAL_RULES=false");
        m_stream.launch({"stages/seeding/triplet_search.cl", "searchTriplets", defines},
                        Shape::groups(groups.count, m_tuning.groupSize), searchCuts(), m_polarHits, polarRoom(),
                        m_planarHits, table.words(), planesOrNone(table, "hit_id"), m_grid.cellStarts,
                        m_grid.binning.layerBins, m_spreads, m_grid.plan().phi, m_grid.hits.segments.layerCount,
                        groups.room, groups.rows, groups.slots, groups.topPlanes, groups.candidates, m_tasks,
                        stepBudget, m_middles.bottomPairs, m_middles.topPairs, m_middles.triplets, m_seeds,
                        static_cast<std::uint32_t>(m_seeds.size()), m_putOff, m_progress.buffer());
    }

    /// The last step of seed confirmation. Returns how many seeds are left.
    std::uint32_t dropRivalled(std::uint32_t count) {
        const auto firstSeeds = m_stream.allocate<std::uint32_t>(std::size_t{3} * m_hitCount);
        const auto nextSeeds = m_stream.allocate<std::uint32_t>(std::size_t{3} * count);
        const auto middleRadii = m_stream.allocate<float>(count);
        const auto kept = m_stream.allocate<Seed>(count);
        const auto keptCount = m_stream.zeros<std::uint32_t>(1);
        m_stream.fill(firstSeeds, nowhere);
        m_stream.launch({"stages/seeding/triplet_rivals.cl", "listSeedsOfHits"}, Shape::items(count), m_seeds, count,
                        m_grid.plan().beam, m_grid.hits.table.words(), columns(), firstSeeds, nextSeeds, middleRadii);
        m_stream.launch({"stages/seeding/triplet_rivals.cl", "keepUnrivalledSeeds"}, Shape::items(count), m_seeds,
                        count, firstSeeds, nextSeeds, middleRadii, kept, keptCount);
        m_seeds = kept;
        return m_stream.download(keptCount).front();
    }

    void growSeeds(SearchProgress& progress) {
        const std::uint64_t bytes = std::min(m_stream.freeBytes(), m_stream.info().maxAllocationBytes);
        const std::uint64_t most = std::min(bytes / sizeof(Seed), mostTripletSeeds);
        if (progress.seeds > most)
            refuse(fmt::format("There are over {} seeds", withCommas(progress.refusedAt)));
        const auto larger = m_stream.allocate<Seed>(std::min(2 * std::uint64_t{progress.seeds}, most));
        m_stream.copy(m_seeds, 0, larger, 0, progress.refusedAt);
        m_seeds = larger;
        progress.seeds = std::exchange(progress.refusedAt, nowhere);
    }

    [[noreturn]] void refuse(std::string_view cause) const {
        throw DeviceError(DeviceFault::OutOfMemory,
                          fmt::format("{}, which is more than {} has room for. Lower booklet.seeds_per_middle, tighten "
                                      "the cuts, or raise run.memory.",
                                      cause, m_stream.info().name));
    }

    Stream& m_stream;
    const Grid<Stream>& m_grid;
    const TripletCuts& m_cuts;
    TripletTuning m_tuning;
    bool m_isUsualCase; ///< as far as is known; a CPU gains nothing from it
    std::uint32_t m_hitCount;
    Buffer<shared::PolarHit> m_polarHits;
    Buffer<shared::PlanarHit> m_planarHits;
    Buffer<shared::Region> m_spreads;
    Buffer<MiddleTask> m_tasks;
    Buffer<MiddleTask> m_putOff;
    ProgressBuffer m_progress;
    MiddleCounts<Stream> m_middles;
    Buffer<Seed> m_seeds;
};

} // namespace

FoundSeeds<Stream> findTriplets(Stream& stream, const Grid<Stream>& grid, const TripletCuts& cuts,
                                const std::stop_token& stop) {
    return DeviceTriplets(stream, grid, cuts).run(stop);
}

} // namespace seedbed
