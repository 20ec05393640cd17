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
          m_candidates{.bySeed = stream.allocate<FoundTrack>(input.seeds.size())} {}

    Candidates<Stream> run(const std::stop_token& stop) {
        for (std::uint32_t first = 0; first < m_input.seeds.size();) {
            throwIfStopped(stop);
            const std::uint32_t count = seedsOfLaunch(m_input.seeds.size() - first);
            makeRoomForHits(std::uint64_t{count} * m_room);
            if (const shared::FollowTotals totals = follow(first, count); totals.needsRoom) {
                m_room *= 2;
            } else {
                m_totals = totals;
                first += count;
            }
        }
        m_candidates.count = m_totals.candidates;
        return m_candidates;
    }

private:
    std::uint32_t seedsOfLaunch(std::uint32_t left) const {
        // A seed has two lists, and may leave a third. Half of the memory stays for the candidates to grow into.
        const std::uint64_t bytes = std::min(m_stream.freeBytes() / 2, m_stream.info().maxAllocationBytes);
        const std::uint64_t bytesEach = 3 * sizeof(std::uint32_t) * m_room + sizeof(shared::Survivor);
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
        const std::uint64_t spread = std::min<std::uint64_t>(m_tuning.workItems, std::uint64_t{count} * widestSpacing);
        const shared::FollowLaunch seeds{first, count, m_room, std::max(count, static_cast<std::uint32_t>(spread))};
        const auto lists = m_stream.allocate<std::uint32_t>(std::size_t{2} * count * m_room);
        const auto survivors = m_stream.allocate<shared::Survivor>(count);
        const auto totals = m_stream.upload(std::vector{shared::FollowTotals{0, m_totals.candidates, m_totals.hits}});
        const auto launch = [&](std::string_view kernel, const auto&... more) {
            m_stream.launch({"stages/tracks/follow.cl", kernel, registerOption(m_tuning.registers)},
                            Shape::groups(divideUp(seeds.workItems, m_tuning.groupSize), m_tuning.groupSize), m_rules,
                            m_tracker.model->shape(), m_tracker.fieldNodes, m_tracker.layers, m_tracker.order,
                            m_input.shape(), grid.hits.starts, grid.cellStarts, grid.binning.layerBins,
                            m_input.hits.hits, m_input.hits.census, seeds, lists, survivors, m_candidates.bySeed,
                            totals, more...);
        };
        launch("followSeedsOutward", m_input.seeds, m_input.nextInChain);
        launch("followSeedsInward", m_candidates.hits);
        return m_stream.download(totals).front();
    }

    Stream& m_stream;
    const PassInput<Stream>& m_input;
    const Tracker<Stream>& m_tracker;
    shared::FollowRules m_rules;
    FollowTuning m_tuning;
    std::uint32_t m_room;
    Candidates<Stream> m_candidates;
    shared::FollowTotals m_totals{}; ///< of the launches that stand
};

} // namespace

Candidates<Stream> followSeeds(Stream& stream, const PassInput<Stream>& input, const Tracker<Stream>& tracker,
                               const Pass& pass, const std::stop_token& stop) {
    return DeviceFollower(stream, input, tracker, pass).run(stop);
}

} // namespace seedbed
