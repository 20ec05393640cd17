#include "compute/base/core/error.h"
#include "compute/base/core/parallel.h"
#include "compute/stages/seeding/links.h"
#include "compute/stages/seeding/straightest_pair.h"

namespace seedbed {
namespace {

class LinkChooser {
public:
    LinkChooser(const Grid<Host>& grid, const LinkPlan& plan, std::stop_token stop)
        : m_grid(grid),
          m_plan(plan),
          m_stop(std::move(stop)),
          m_ids(grid.hits.table["hit_id"]),
          m_x(grid.hits.table["x"].values<float>()),
          m_y(grid.hits.table["y"].values<float>()),
          m_z(grid.hits.table["z"].values<float>()) {}

    void chooseInSegment(std::uint32_t segment, std::vector<ChosenPair>& choices, MiddleCounts<Host>& middles) const {
        const Segments& segments = m_grid.hits.segments;
        const std::uint32_t layer = segment % segments.layerCount;
        const std::uint32_t gap = m_plan.cuts.layerGap;
        if (layer < gap || layer + gap >= segments.layerCount)
            return;
        std::vector<std::uint32_t> below, above;
        for (std::uint32_t hit = segments.starts[segment]; hit < segments.starts[segment + 1]; ++hit) {
            throwIfStopped(m_stop);
            const shared::LinkCentre centre = shared::linkCentre(positionOf(hit), m_plan.alongR[layer]);
            findCandidates(centre, segment - gap, below);
            findCandidates(centre, segment + gap, above);
            choices[hit] = straightestPair(
                centre.at, below, above, m_plan.cuts.kink, m_ids, [this](std::uint32_t row) { return positionOf(row); },
                m_stop);
            middles.isMiddle[hit] = 1;
            middles.bottomPairs[hit] = below.size();
            middles.topPairs[hit] = above.size();
            middles.triplets[hit] = choices[hit].below != NO_LINK;
        }
    }

private:
    shared::LinkVector positionOf(std::uint32_t hit) const {
        return {m_x[hit] - m_grid.plan().beam.x, m_y[hit] - m_grid.plan().beam.y, m_z[hit]};
    }

    void findCandidates(const shared::LinkCentre& centre, std::uint32_t segment,
                        std::vector<std::uint32_t>& candidates) const {
        const GridPlan& bins = m_grid.plan();
        const shared::LinkWindow window = shared::linkWindow(
            m_plan.cuts, centre, bins.layerBins[segment % bins.layerBins.size()], bins.phi, bins.edges.data());
        candidates.clear();
        for (std::uint32_t run = 0; run < window.runCount; ++run) {
            const auto [first, end] = shared::linkRun(window, &m_grid.cellStarts[segment * bins.cellsPerLayer()], run);
            for (std::uint32_t hit = first; hit < end; ++hit)
                if (shared::isLinkCandidate(m_plan.cuts, centre, positionOf(hit)))
                    candidates.push_back(hit);
        }
    }

    const Grid<Host>& m_grid;
    const LinkPlan& m_plan;
    std::stop_token m_stop;
    const Column& m_ids;
    std::span<const float> m_x, m_y, m_z;
};

/// For each hit, the hit above if each of the two chose the other.
std::vector<std::uint32_t> survivingLinks(const std::vector<ChosenPair>& choices) {
    std::vector<std::uint32_t> up(choices.size(), NO_LINK);
    for (std::uint32_t hit = 0; hit < choices.size(); ++hit)
        if (const std::uint32_t above = choices[hit].above; above != NO_LINK && choices[above].below == hit)
            up[hit] = above;
    return up;
}

std::vector<Seed> followChains(const std::vector<std::uint32_t>& up) {
    std::vector<bool> linkedDown(up.size());
    for (const std::uint32_t above : up)
        if (above != NO_LINK)
            linkedDown[above] = true;
    std::vector<Seed> seeds;
    for (std::uint32_t start = 0; start < up.size(); ++start) {
        if (linkedDown[start])
            continue;
        std::uint32_t length = 0;
        for (std::uint32_t hit = start; hit != NO_LINK; hit = up[hit])
            ++length;
        if (length >= 3)
            seeds.push_back({start, up[start], up[up[start]], length, NAN, NAN, NAN});
    }
    return seeds;
}

} // namespace

FoundSeeds<Host> findLinks(Host& /*host*/, const Grid<Host>& grid, const LinkPlan& plan, const std::stop_token& stop) {
    const Segments& segments = grid.hits.segments;
    const std::vector<std::uint32_t> zeros(segments.hitCount());
    FoundSeeds<Host> found{.middles = {zeros, zeros, zeros, std::vector<std::uint64_t>(zeros.size())}};
    std::vector<ChosenPair> choices(zeros.size());
    const LinkChooser chooser(grid, plan, stop);
    parallelFor(segments.count(),
                [&](std::size_t segment) { chooser.chooseInSegment(segment, choices, found.middles); });
    found.nextInChain = survivingLinks(choices);
    found.seeds = followChains(found.nextInChain);

    found.pairs.resize(segments.eventCount());
    found.triplets.resize(segments.eventCount());
    for (std::uint32_t event = 0; event < segments.eventCount(); ++event) {
        for (std::uint32_t hit = segments.eventStart(event); hit < segments.eventStart(event + 1); ++hit) {
            found.pairs[event] += std::uint64_t{found.middles.bottomPairs[hit]} + found.middles.topPairs[hit];
            found.triplets[event] += found.middles.triplets[hit];
        }
    }
    return found;
}

} // namespace seedbed
