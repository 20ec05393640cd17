#pragma once

#include "compute/base/device/tuning.h"
#include "compute/stages/grid/grid.h"
#include "compute/stages/seeding/found_seeds.h"
#include "kernels/stages/seeding/link_rules.h"

#include <stop_token>

namespace seedbed {

/// The links' settings, worked out for one layout.
struct LinkPlan {
    shared::LinkCuts cuts{};
    std::vector<std::uint32_t> alongR; ///< each layer's axis in the layout, which `grid.axis` must not change
    std::optional<LinkTuning> tuning;  ///< without it, what suits the device
};

LinkPlan planLinks(const Study& study, const Layout& layout);

/// The chains of every event in the grid, which must have dropped no hit. A middle hit is one with a layer on each
/// side, its pairs are its candidates, and its one triplet is the pair that it chose. Throws Cancelled if asked to
/// stop.
FoundSeeds<Host> findLinks(Host& host, const Grid<Host>& grid, const LinkPlan& plan, const std::stop_token& stop = {});
FoundSeeds<Stream> findLinks(Stream& stream, const Grid<Stream>& grid, const LinkPlan& plan,
                             const std::stop_token& stop = {});

/// A row gap that leaves no room for a chain, and a caution for windows that would take minutes to search.
std::vector<Problem> findLinkProblems(const Study& study, const Dataset& data, const std::optional<DeviceInfo>& device);

} // namespace seedbed
