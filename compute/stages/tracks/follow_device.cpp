#include "compute/base/core/text.h"
#include "compute/base/device/device_error.h"
#include "compute/stages/tracks/follow.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// A track has one hit in most layers. This is the room for overlaps besides.
constexpr std::uint32_t spareRoom = 16;
/// Seeds further apart would each have a warp to themselves already.
constexpr std::uint32_t widestSpacing = 32;

/// Follows a pass's seeds in launches that fit the memory and can be cancelled between. A launch in which a track
/// outgrows its list is run again with longer ones.
class DeviceFollower {
public:
    DeviceFollower(Stream& stream, const PassInput<Stream>& input, const Tracker<Stream>& tracker, const Pass& pass)
        : m_stream(stream),
          m_input(input),
          m_tracker(tracker),
          m_rules(pass.rules),
          m_tuning(pass.tuning.value_or(tuningFor(stream.info()).follow)),
          m_room(std::min(input.shape().layerCount + spareRoom, m_tuning.firstRoom)),
          m_candidates{.bySeed = stream.allocate<FoundTrack>(input.seeds.size())},
          m_endings(stream.allocate<shared::Ending>(input.seeds.size())),
          m_topRanks(stream.zeros<std::uint32_t>(input.free.rows.size())) {}

    Candidates<Stream> run(const std::stop_token& stop) {
        std::uint32_t launches = 0;
        for (std::uint32_t first = 0; first < m_input.seeds.size();) {
            throwIfStopped(stop);
            const std::uint32_t count = seedsOfLaunch(m_input.seeds.size() - first);
            makeRoomForHits(std::uint64_t{count} * m_room);
            if (const shared::FollowTotals totals = follow(first, count); totals.needsRoom) {
                m_room *= 2;
            } else {
                m_totals = totals;
                first += count;
                ++launches;
            }
        }
        m_candidates.count = launches > 1 ? dropEarlyTwins().candidates : m_totals.candidates;
        return m_candidates;
    }

private:
    std::uint32_t seedsOfLaunch(std::uint32_t left) const {
        // A seed has two lists, and may leave a third. Half of the memory stays for the candidates to grow into.
        const std::uint64_t bytes = std::min(m_stream.freeBytes() / 2, m_stream.info().maxAllocationBytes);
        const std::uint64_t bytesEach = (3 * m_room + 1) * sizeof(std::uint32_t) + sizeof(shared::TrackSoFar);
        return std::clamp<std::uint64_t>(std::min<std::uint64_t>(bytes / bytesEach, m_tuning.roomPerLaunch / m_room), 1,
                                         left);
    }

    void makeRoomForHits(std::uint64_t more) {
        if (m_totals.hits + more <= m_candidates.hits.size())
            return;
        const std::uint64_t room = m_totals.hits + std::max<std::uint64_t>(more + m_totals.hits / 4, m_totals.hits / 2);
        if (room > std::numeric_limits<std::uint32_t>::max() || room * sizeof(std::uint32_t) > m_stream.freeBytes())
            throw DeviceError(DeviceFault::OutOfMemory,
                              fmt::format("One pass has over {} candidates for tracks, which is more than {} has room "
                                          "for. Lower its seeds_per_middle, tighten its cuts, or raise run.memory.",
                                          withCommas(m_totals.candidates), m_stream.info().name));
        const auto larger = m_stream.allocate<std::uint32_t>(room);
        m_stream.copy(m_candidates.hits, 0, larger, 0, m_totals.hits);
        m_candidates.hits = larger;
    }

    shared::FollowTotals follow(std::uint32_t first, std::uint32_t count) {
        const Grid<Stream>& grid = m_input.free.grid;
        const std::uint32_t spread = std::min<std::uint64_t>(m_tuning.workItems, std::uint64_t{count} * widestSpacing);
        const shared::FollowLaunch seeds{first, count, m_room, spread};
        const Shape shape = Shape::groups(divideUp(std::max(count, spread), m_tuning.groupSize), m_tuning.groupSize);
        const auto lists = m_stream.allocate<std::uint32_t>(std::size_t{2} * count * m_room);
        const auto outward = m_stream.allocate<shared::TrackSoFar>(count);
        const auto survivors = m_stream.allocate<std::uint32_t>(count);
        const auto totals = m_stream.upload(std::vector{shared::FollowTotals{0, m_totals.candidates, m_totals.hits}});
        const auto launch = [&](std::string_view kernel, const auto&... more) {
            m_stream.launch(kernelNamed(kernel), shape, m_rules, m_tracker.model->shape(), m_tracker.fieldNodes,
                            m_tracker.layers, m_tracker.order, m_input.shape(), grid.hits.starts, grid.cellStarts,
                            grid.binning.layerBins, m_input.hits.hits, m_input.hits.census, seeds, lists, outward,
                            m_candidates.bySeed, totals, more...);
        };
        launch("followSeedsOutward", m_input.seeds, m_input.nextInChain, m_endings, m_topRanks);
        m_stream.launch(kernelNamed("listSurvivors"), Shape::items(count), seeds, m_endings, m_topRanks, survivors,
                        totals);
        launch("followSeedsInward", survivors, m_candidates.hits);
        return m_stream.download(totals).front();
    }

    /// So that the result does not depend on where the launches were cut.
    shared::FollowTotals dropEarlyTwins() {
        const std::uint32_t count = m_input.seeds.size();
        const auto totals = m_stream.upload(std::vector{m_totals});
        m_stream.launch(kernelNamed("dropEarlyTwins"), Shape::items(count), count, m_endings, m_topRanks,
                        m_candidates.bySeed, totals);
        return m_stream.download(totals).front();
    }

    Kernel kernelNamed(std::string_view name) const {
        return {"stages/tracks/follow.cl", name, registerOption(m_tuning.registers)};
    }

    Stream& m_stream;
    const PassInput<Stream>& m_input;
    const Tracker<Stream>& m_tracker;
    shared::FollowRules m_rules;
    FollowTuning m_tuning;
    std::uint32_t m_room;
    Candidates<Stream> m_candidates;
    Buffer<shared::Ending> m_endings;
    Buffer<std::uint32_t> m_topRanks;
    shared::FollowTotals m_totals{}; ///< of the launches that stand
};

} // namespace

Candidates<Stream> followSeeds(Stream& stream, const PassInput<Stream>& input, const Tracker<Stream>& tracker,
                               const Pass& pass, const std::stop_token& stop) {
    return DeviceFollower(stream, input, tracker, pass).run(stop);
}

} // namespace seedbed
