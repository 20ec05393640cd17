#include "compute/stages/truth/coverage.h"

#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

namespace seedbed {
namespace {

struct VolumeLabels {
    std::uint64_t hits = 0;
    std::uint64_t labelled = 0;
};

std::map<std::uint64_t, VolumeLabels> labelsByVolume(const Dataset& data) {
    std::map<std::uint64_t, VolumeLabels> volumes;
    const std::vector<std::uint32_t>& starts = data.fullest->layerStarts;
    for (std::size_t layer = 0; layer < data.layout.size(); ++layer) {
        VolumeLabels& volume = volumes[data.layout[layer].volumeId];
        volume.hits += starts[layer + 1] - starts[layer];
        volume.labelled += data.labelledInFullest[layer];
    }
    return volumes;
}

/// "7–9, 13", of rising ids.
std::string idRunsText(std::span<const std::uint64_t> ids) {
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < ids.size(); first = ++last) {
        while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1)
            ++last;
        runs.push_back(first == last ? std::to_string(ids[first]) : fmt::format("{}–{}", ids[first], ids[last]));
    }
    return joined(runs);
}

std::string labelledHitsText(const Dataset& data) {
    constexpr double nearlyAll = 0.99; // a truth that was matched to its hits lacks a few
    std::uint64_t hits = 0, labelled = 0, inNamed = 0;
    std::vector<std::uint64_t> named;
    bool areWhole = true;
    for (const auto& [id, volume] : labelsByVolume(data)) {
        hits += volume.hits;
        labelled += volume.labelled;
        if (volume.labelled == 0)
            continue;
        named.push_back(id);
        inNamed += volume.hits;
        areWhole &= volume.labelled >= nearlyAll * volume.hits;
    }
    if (labelled == hits)
        return {};
    const std::string share = fmt::format("{}% of hits", std::min(std::round(100.0 * labelled / hits), 99.0));
    if (named.empty() || !areWhole || inNamed == hits)
        return "for about " + share;
    return fmt::format("for volume{} {} only ({})", named.size() == 1 ? "" : "s", idRunsText(named), share);
}

} // namespace

std::string truthCoverageText(const Dataset& data) {
    const std::size_t events = std::ranges::count(data.events, true, &EventEntry::hasTruth);
    if (events == 0)
        return {};
    std::string hits = data.labelledInFullest.empty() ? "" : labelledHitsText(data);
    if (events == data.events.size())
        return hits;
    return fmt::format("{}in {} of {}", hits.empty() ? "" : hits + ", ", withCommas(events),
                       counted(data.events.size(), "event"));
}

} // namespace seedbed
