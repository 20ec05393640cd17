#include "compute/input/geometry/build_geometry.h"

#include "compute/base/core/error.h"
#include "compute/base/core/parallel.h"

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <numbers>
#include <numeric>
#include <utility>

namespace seedbed {
namespace {

using shared::Envelope;

constexpr double fullTurn = 2 * std::numbers::pi;
constexpr float largestLength = 1e9; // mm; its square is a finite float
constexpr std::size_t mostGridEntries = 1 << 25;

void include(Envelope& envelope, const Envelope& other) {
    envelope = {std::min(envelope.rMin, other.rMin), std::max(envelope.rMax, other.rMax),
                std::min(envelope.zMin, other.zMin), std::max(envelope.zMax, other.zMax)};
}

constexpr Envelope emptyEnvelope{INFINITY, -INFINITY, INFINITY, -INFINITY};

/// The space that a module surely lies within.
struct Footprint {
    Envelope corners = emptyEnvelope;
    Envelope whole = emptyEnvelope;
    double phiFrom = 0; ///< with the grid's reach
    double phiTo = 0;

    float from(bool alongR) const { return (alongR ? whole.rMin : whole.zMin) - SURFACE_GRID_REACH; }
    float to(bool alongR) const { return (alongR ? whole.rMax : whole.zMax) + SURFACE_GRID_REACH; }
};

float nearestToAxis(Vector3 from, Vector3 to) {
    const float dx = to.x - from.x, dy = to.y - from.y, square = dx * dx + dy * dy;
    const float share = square > 0 ? std::clamp(-(from.x * dx + from.y * dy) / square, 0.0F, 1.0F) : 0;
    return shared::radiusOf(from.x + share * dx, from.y + share * dy);
}

Footprint footprintOf(const Mask& mask, const Transform& transform) {
    const std::vector<Vector3> corners = outlineOf(mask, transform);
    const double start = shared::azimuthOf(corners.back().x, corners.back().y);
    Footprint print{.phiFrom = start, .phiTo = start};
    double phi = start;
    float rMin = INFINITY;
    Vector3 previous = corners.back();
    for (const Vector3& corner : corners) {
        const float r = shared::radiusOf(corner.x, corner.y);
        include(print.corners, {r, r, corner.z, corner.z});
        rMin = std::min(rMin, nearestToAxis(std::exchange(previous, corner), corner));
        const double angle = shared::azimuthOf(corner.x, corner.y);
        phi = angle + fullTurn * std::round((phi - angle) / fullTurn);
        print.phiFrom = std::min(print.phiFrom, phi);
        print.phiTo = std::max(print.phiTo, phi);
    }
    // This covers rounding, matrices that are not quite orthonormal, and the bulge of a circle between its corners.
    const float size =
        std::max({std::abs(mask.from), std::abs(mask.to), mask.halfWidthFrom, mask.halfWidthTo, std::abs(mask.middle)});
    const float slack = 0.01F + 1e-3F * size + 1e-6F * (print.corners.rMax + std::abs(previous.z));
    const bool aroundAxis = print.phiTo - print.phiFrom >= std::numbers::pi;
    print.whole = {aroundAxis ? 0 : std::max(0.0F, rMin - slack), print.corners.rMax + slack,
                   print.corners.zMin - slack, print.corners.zMax + slack};
    const double reach = SURFACE_GRID_REACH + slack;
    const double margin = print.whole.rMin > reach ? std::asin(reach / print.whole.rMin) : fullTurn;
    print.phiFrom -= margin;
    print.phiTo += margin;
    return print;
}

/// Bins of about half a module each way.
GridRecord chooseGrid(const ModuleLayer& layer, std::span<const Footprint> prints) {
    double phiSum = 0, lengthSum = 0;
    for (const Footprint& print : prints) {
        phiSum += print.phiTo - print.phiFrom;
        lengthSum += print.to(layer.alongR) - print.from(layer.alongR);
    }
    const double low = layer.alongR ? layer.envelope.rMin : layer.envelope.zMin;
    const double high = layer.alongR ? layer.envelope.rMax : layer.envelope.zMax;
    const auto count = static_cast<double>(prints.size());
    GridRecord grid{.axis = layer.alongR ? Axis::R : Axis::Z,
                    .phiBins = static_cast<std::uint32_t>(
                        std::clamp(2 * fullTurn * count / phiSum, 1.0, std::min(2 * count, 1024.0)))};
    const auto bins = static_cast<int>(
        std::clamp(2 * (high - low) * count / lengthSum, 1.0, std::min(16 * count / grid.phiBins, 64.0)));
    for (int i = 0; i <= bins; ++i)
        grid.edges.push_back(std::lerp(low, high, static_cast<double>(i) / bins));
    return grid;
}

/// One layer's part of the geometry's arrays, counted from 0.
struct LayerGrid {
    std::vector<float> edges;
    std::vector<std::uint32_t> binEnds;
    std::vector<std::uint32_t> binModules;
};

/// `allEntries` counts those of all layers.
LayerGrid fillGrid(const Geometry& geometry, ModuleLayer& layer, const GridRecord& grid,
                   std::span<const Footprint> prints, std::atomic<std::size_t>& allEntries) {
    layer.alongR = grid.axis == Axis::R;
    layer.bins = grid.edges.size() - 1;
    layer.phiBins = grid.phiBins;
    LayerGrid filled{.edges = {grid.edges.begin(), grid.edges.end()}};

    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries; // a bin and a module
    entries.reserve(grid.entries.size() + 9 * prints.size());
    for (const GridRecord::Entry& entry : grid.entries)
        entries.emplace_back(entry.bin * layer.phiBins + entry.phiBin, geometry.findModule(entry.module).value());
    const std::int64_t phiBins = layer.phiBins;
    const auto phiBinOf = [&](double phi) {
        return static_cast<std::int64_t>((phi / fullTurn + 4.5) * static_cast<double>(phiBins));
    };
    for (std::uint32_t module = layer.firstModule; module < layer.endModule; ++module) {
        const std::size_t before = entries.size();
        const Footprint& print = prints[module - layer.firstModule];
        const std::int64_t first = phiBinOf(print.phiFrom), end = std::min(phiBinOf(print.phiTo) + 1, first + phiBins);
        const std::uint32_t last = surfaceBinAlong(layer, filled.edges.data(), print.to(layer.alongR));
        for (std::uint32_t bin = surfaceBinAlong(layer, filled.edges.data(), print.from(layer.alongR)); bin <= last;
             ++bin)
            for (std::int64_t phiBin = first; phiBin < end; ++phiBin)
                entries.emplace_back(bin * phiBins + phiBin % phiBins, module);
        allEntries += entries.size() - before;
        if (allEntries > mostGridEntries)
            throw InputError({geometry.source}, "its modules overlap too much for a surface grid",
                             "Check their sizes and the unit, which is mm");
    }
    if (!grid.entries.empty()) {
        std::ranges::sort(entries);
        entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
    }

    std::vector<std::uint32_t> counts(layer.bins * layer.phiBins);
    for (const auto& [bin, module] : entries)
        ++counts[bin];
    std::exclusive_scan(counts.begin(), counts.end(), std::back_inserter(filled.binEnds), 0U);
    filled.binModules.resize(entries.size());
    for (const auto& [bin, module] : entries)
        filled.binModules[filled.binEnds[bin]++] = module;
    return filled;
}

void addGrid(Geometry& geometry, ModuleLayer& layer, const LayerGrid& grid) {
    layer.firstEdge = geometry.edges.size();
    layer.firstBin = geometry.binStarts.size() - 1;
    geometry.edges.insert(geometry.edges.end(), grid.edges.begin(), grid.edges.end());
    for (const std::uint32_t end : grid.binEnds)
        geometry.binStarts.push_back(geometry.binModules.size() + end);
    geometry.binModules.insert(geometry.binModules.end(), grid.binModules.begin(), grid.binModules.end());
}

LayerGrid indexLayer(const Geometry& geometry, ModuleLayer& layer, std::span<const GridRecord> grids,
                     std::atomic<std::size_t>& allEntries) {
    std::vector<Footprint> prints;
    Envelope corners = emptyEnvelope;
    for (std::uint32_t module = layer.firstModule; module < layer.endModule; ++module) {
        prints.push_back(footprintOf(geometry.masks[module], geometry.transforms[module]));
        include(corners, prints.back().corners);
        include(layer.envelope, prints.back().whole);
    }
    layer.alongR = corners.rMax - corners.rMin > corners.zMax - corners.zMin;
    const auto given = std::ranges::find_if(grids, [&](const GridRecord& grid) {
        return !grid.entries.empty() && std::ranges::all_of(grid.entries, [&](const GridRecord::Entry& entry) {
            return entry.module.volumeId == layer.volumeId && entry.module.layerId == layer.layerId;
        });
    });
    return fillGrid(geometry, layer, given != grids.end() ? *given : chooseGrid(layer, prints), prints, allEntries);
}

/// Halves the leaves along z or r, whichever their middles spread further in.
void addSubtree(std::vector<shared::LayerNode>& tree, std::span<shared::LayerNode> leaves) {
    const auto middleOf = [](const shared::LayerNode& leaf) {
        const auto [rMin, rMax, zMin, zMax] = leaf.envelope;
        return Envelope{(rMin + rMax) / 2, (rMin + rMax) / 2, (zMin + zMax) / 2, (zMin + zMax) / 2};
    };
    Envelope whole = emptyEnvelope, middles = emptyEnvelope;
    for (const shared::LayerNode& leaf : leaves) {
        include(whole, leaf.envelope);
        include(middles, middleOf(leaf));
    }
    const std::size_t node = tree.size();
    tree.push_back({.layer = leaves.size() == 1 ? leaves.front().layer : NO_MODULE_LAYER, .envelope = whole});
    if (leaves.size() > 1) {
        const auto side = middles.rMax - middles.rMin > middles.zMax - middles.zMin ? &Envelope::rMin : &Envelope::zMin;
        const std::size_t half = leaves.size() / 2;
        std::ranges::nth_element(leaves, leaves.begin() + half, {}, [&](const shared::LayerNode& leaf) {
            return std::pair(middleOf(leaf).*side, leaf.layer);
        });
        addSubtree(tree, leaves.first(half));
        addSubtree(tree, leaves.subspan(half));
    }
    tree[node].end = tree.size();
}

bool isSound(const Mask& mask) {
    const bool bounded =
        std::ranges::all_of(std::array{mask.from, mask.to, mask.halfWidthFrom, mask.halfWidthTo, mask.middle},
                            [](float length) { return std::abs(length) < largestLength; });
    if (mask.shape <= shared::MaskTrapezoid)
        return bounded && mask.from < mask.to && std::min(mask.halfWidthFrom, mask.halfWidthTo) >= 0 &&
               mask.halfWidthFrom + mask.halfWidthTo > 0;
    return mask.shape == shared::MaskOther ||
           (bounded && mask.from < mask.to && (mask.shape == shared::MaskRing ? mask.from >= 0 : mask.middle > 0));
}

} // namespace

void requireRigid(const Transform& transform, std::size_t record, const RecordPlace& placeOf) {
    if (!isRotation(transform))
        throw InputError(placeOf(record) + ": the module's matrix is no rotation",
                         "Its axes must be orthonormal within 0.0001, and right-handed");
    const auto [x, y, z] = transform.centre;
    if (!(std::abs(x) + std::abs(y) + std::abs(z) < largestLength))
        throw InputError(placeOf(record) + ": the module's centre is missing or out of range", "Give it in mm");
}

Geometry buildGeometry(std::string source, std::span<const ModuleRecord> modules, const RecordPlace& placeOf,
                       std::span<const GridRecord> grids) {
    if (modules.empty())
        throw InputError({source}, "has no sensitive modules", "Give a geometry that lists its sensors");
    std::vector<std::uint32_t> order(modules.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return modules[i].key; });
    Geometry geometry{.binStarts = {0}, .source = std::move(source)};
    for (std::uint32_t module = 0; module < order.size(); ++module) {
        const auto& [key, transform, mask] = modules[order[module]];
        const ModuleKey* previous = module == 0 ? nullptr : &modules[order[module - 1]].key;
        if (previous && *previous == key)
            throw InputError(
                fmt::format("{}: {} is also at {}", placeOf(order[module]), toText(key), placeOf(order[module - 1])),
                "List each module once");
        requireRigid(transform, order[module], placeOf);
        if (!isSound(mask))
            throw InputError(placeOf(order[module]) + ": the module's outline has no area",
                             "Give its sizes as positive lengths in mm");
        if (!previous || previous->volumeId != key.volumeId || previous->layerId != key.layerId)
            geometry.layers.push_back(
                {.volumeId = key.volumeId, .layerId = key.layerId, .firstModule = module, .envelope = emptyEnvelope});
        geometry.layers.back().endModule = module + 1;
        geometry.moduleIds.push_back(key.moduleId);
        geometry.transforms.push_back(transform);
        geometry.masks.push_back(mask);
    }
    std::vector<LayerGrid> filled(geometry.layers.size());
    std::atomic<std::size_t> allEntries = 0;
    parallelFor(filled.size(),
                [&](std::size_t i) { filled[i] = indexLayer(geometry, geometry.layers[i], grids, allEntries); });
    std::vector<shared::LayerNode> leaves;
    for (std::uint32_t layer = 0; layer < geometry.layers.size(); ++layer) {
        addGrid(geometry, geometry.layers[layer], filled[layer]);
        leaves.push_back({.layer = layer, .envelope = geometry.layers[layer].envelope});
    }
    addSubtree(geometry.tree, leaves);
    return geometry;
}

} // namespace seedbed
