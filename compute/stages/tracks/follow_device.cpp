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

/// Follows a pass's seeds in launches that fit the memory. A launch in which a track outgrows its list is run again
/// with longer ones.
class DeviceFollower {
public:
    DeviceFollower(Stream& stream, const PassInput<Stream>& input, const Tracker<Stream>& tracker, const Pass& pass,
                   const std::stop_token& stop)
        : m_stream(stream),
          m_stop(stop),
          m_input(input),
          m_tracker(tracker),
          m_rules(pass.rules),
          m_tuning(pass.tuning.value_or(tuningFor(stream.info()).follow)),
          m_room(std::min(input.shape().layerCount + spareRoom, m_tuning.firstRoom)),
          m_candidates{.bySeed = stream.allocate<FoundTrack>(input.seeds.size())},
          m_endings(stream.allocate<shared::Ending>(input.seeds.size())),
          m_topRanks(stream.zeros<std::uint32_t>(input.free.rows.size())) {}

    Candidates<Stream> run() {
        const std::uint32_t seedCount = m_input.seeds.size();
        if (seedCount == 0)
            return m_candidates;
        // Where the longest possible lists fit, nothing need be asked, and the host can run ahead of the device.
        const std::uint64_t longest = std::uint64_t{m_input.shape().layerCount} * m_rules.hitsPerLayer;
        if (longest <= m_tuning.firstRoom && seedCount <= seedsOfLaunch(longest)) {
            m_room = longest;
            follow(0, seedCount);
            return m_candidates;
        }
        for (std::uint32_t first = 0; first < seedCount;) {
            const std::uint32_t count = std::min(seedsOfLaunch(m_room), seedCount - first);
            if (const shared::FollowTotals totals = m_stream.download(follow(first, count)).front(); totals.needsRoom) {
                m_room *= 2;
            } else {
                m_hitsListed = totals.hits;
                first += count;
            }
        }
        // So that the result does not depend on where the launches were cut.
        m_stream.launch(kernelNamed("dropEarlyTwins"), Shape::items(seedCount), seedCount, m_endings, m_topRanks,
                        m_candidates.bySeed);
        return m_candidates;
    }

private:
    std::uint32_t seedsOfLaunch(std::uint64_t room) const {
        // A seed has two lists, and may leave a third. Half of the memory stays for the candidates to grow into.
        const std::uint64_t bytes = std::min(m_stream.freeBytes() / 2, m_stream.info().maxAllocationBytes);
        const std::uint64_t bytesEach = (3 * room + 1) * sizeof(std::uint32_t) + sizeof(shared::TrackSoFar);
        return std::max<std::uint64_t>(std::min(bytes / bytesEach, m_tuning.roomPerLaunch / room), 1);
    }

    void makeRoomForHits(std::uint64_t more) {
        if (m_hitsListed + more <= m_candidates.hits.size())
            return;
        const std::uint64_t room = m_hitsListed + std::max<std::uint64_t>(more + m_hitsListed / 4, m_hitsListed / 2);
        if (room > std::numeric_limits<std::uint32_t>::max() || room * sizeof(std::uint32_t) > m_stream.freeBytes())
            throw DeviceError(
                DeviceFault::OutOfMemory,
                fmt::format("One pass's candidates for tracks have over {} hits, which is more than {} has room "
                            "for. Lower its seeds_per_middle, tighten its cuts, or raise run.memory.",
                            withCommas(m_hitsListed), m_stream.info().name));
        const auto larger = m_stream.allocate<std::uint32_t>(room);
        m_stream.copy(m_candidates.hits, 0, larger, 0, m_hitsListed);
        m_candidates.hits = larger;
    }

    Buffer<shared::FollowTotals> follow(std::uint32_t first, std::uint32_t count) {
        makeRoomForHits(std::uint64_t{count} * m_room);
        const Grid<Stream>& grid = m_input.free.grid;
        const std::uint32_t spread = std::min<std::uint64_t>(m_tuning.workItems, std::uint64_t{count} * widestSpacing);
        const shared::FollowLaunch seeds{first, count, m_room, spread};
        const std::uint32_t items = std::max(count, spread);
        const auto lists = m_stream.allocate<std::uint32_t>(std::size_t{2} * count * m_room);
        const auto outward = m_stream.allocate<shared::TrackSoFar>(count);
        const auto survivors = m_stream.allocate<std::uint32_t>(count);
        const auto totals = m_stream.upload(std::vector{shared::FollowTotals{.hits = m_hitsListed}});
        const auto launch = [&](std::string_view kernel, const auto&... more) {
            for (shared::FollowLaunch slice = seeds; slice.firstItem < items; slice.firstItem += m_tuning.sliceItems) {
                if (items > m_tuning.sliceItems)
                    m_stream.finish();
                throwIfStopped(m_stop);
                const auto groups =
                    divideUp(std::min(m_tuning.sliceItems, items - slice.firstItem), m_tuning.groupSize);
                m_stream.launch(kernelNamed(kernel), Shape::groups(groups, m_tuning.groupSize), m_rules,
                                m_tracker.model->shape(), m_tracker.fieldNodes, m_tracker.layers, m_tracker.order,
                                m_input.shape(), grid.hits.starts, grid.cellStarts, grid.binning.layerBins,
                                m_input.hits.hits, m_input.hits.census, slice, lists, outward, m_candidates.bySeed,
                                totals, more...);
            }
        };
        launch("followSeedsOutward", m_input.seeds, m_input.nextInChain, m_endings, m_topRanks);
        m_stream.launch(kernelNamed("listSurvivors"), Shape::items(count), seeds, m_endings, m_topRanks, survivors,
                        totals);
        launch("followSeedsInward", survivors, m_candidates.hits);
        return totals;
    }

    Kernel kernelNamed(std::string_view name) const {
        // A cap on registers makes room for more work-items, and only slows those of a pass that has few.
        const bool fillsDevice = m_input.seeds.size() > m_tuning.workItems;
        return {"stages/tracks/follow.cl", name, registerOption(fillsDevice ? m_tuning.registers : 0)};
    }

    Stream& m_stream;
    const std::stop_token& m_stop;
    const PassInput<Stream>& m_input;
    const Tracker<Stream>& m_tracker;
    shared::FollowRules m_rules;
    FollowTuning m_tuning;
    std::uint32_t m_room;
    Candidates<Stream> m_candidates;
    Buffer<shared::Ending> m_endings;
    Buffer<std::uint32_t> m_topRanks;
    std::uint32_t m_hitsListed = 0; ///< by the launches that stand
};

} // namespace

Candidates<Stream> followSeeds(Stream& stream, const PassInput<Stream>& input, const Tracker<Stream>& tracker,
                               const Pass& pass, const std::stop_token& stop) {
    return DeviceFollower(stream, input, tracker, pass, stop).run();
}

} // namespace seedbed
