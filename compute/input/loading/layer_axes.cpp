// Most layers are longer than any is thick, and that side is their axis. The others are rings in space: a wire
// chamber's layer, which measures no z, or a plane that a narrow beam crosses, or any layer with a hit or two.
#include "compute/input/loading/layer_axes.h"

#include "compute/input/layers/layer_shapes.h"

#include <array>
#include <optional>

namespace seedbed {
namespace {

float lengthOf(const Extent& extent) {
    return extent.max - extent.min;
}

bool overlap(const Extent& one, const Extent& other) {
    return one.min <= other.max && other.min <= one.max;
}

Axis longerSide(const LayerSpread& layer) {
    return lengthOf(layer.r) > lengthOf(layer.z) ? Axis::R : Axis::Z;
}

bool isRing(const LayerSpread& layer) {
    return lengthOf(layer.along(longerSide(layer))) <= std::min(thickestLayer, thickestShare * layer.r.max);
}

/// Discs repeat at one radius, and barrels at one z.
std::optional<Axis> axisOfStack(const LayerSpread& ring, std::span<const LayerSpread> neighbours) {
    for (const LayerSpread& other : neighbours)
        if (isRing(other) && overlap(ring.r, other.r) != overlap(ring.z, other.z))
            return overlap(ring.r, other.r) ? Axis::R : Axis::Z;
    return std::nullopt;
}

/// The z that a volume's plain barrels cover, and the r that its plain discs do, by Axis.
using Coverage = std::array<Extent, 2>;

Coverage coverageOf(std::span<const LayerSpread> volume) {
    Coverage coverage;
    for (const LayerSpread& layer : volume)
        if (const Axis axis = longerSide(layer); !isRing(layer))
            coverage[static_cast<int>(axis)].include(layer.along(axis));
    return coverage;
}

/// The axis of the layers that a ring lies beside, if they are of one kind.
std::optional<Axis> axisOfCompany(const LayerSpread& ring, const Coverage& coverage) {
    const auto isBeside = [&](Axis axis) {
        const Extent& covered = coverage[static_cast<int>(axis)];
        const float margin = lengthOf(covered) / 2;
        return margin > 0 && overlap(ring.along(axis), {covered.min - margin, covered.max + margin});
    };
    if (isBeside(Axis::Z) == isBeside(Axis::R))
        return std::nullopt;
    return isBeside(Axis::Z) ? Axis::Z : Axis::R;
}

/// Whether a volume's few hits all lie far forward, as an end cap's do.
bool looksLikeAnEndCap(std::span<const LayerSpread> volume) {
    const bool isAhead = volume.front().z.min > 0;
    return volume.size() > 1 && std::ranges::all_of(volume, [&](const LayerSpread& layer) {
               return layer.hits < 10 && (isAhead ? layer.z.min : -layer.z.max) > 2 * layer.r.max;
           });
}

JudgedAxis judgeRing(std::span<const LayerSpread> volume, std::size_t index, const Coverage& coverage, bool inEndCap) {
    const LayerSpread& ring = volume[index];
    const std::size_t first = index == 0 ? 0 : index - 1, end = std::min(index + 2, volume.size());
    if (const std::optional<Axis> axis = axisOfStack(ring, volume.subspan(first, end - first)))
        return {*axis, AxisEvidence::Likely};
    if (const std::optional<Axis> axis = axisOfCompany(ring, coverage))
        return {*axis, AxisEvidence::Likely};
    if (inEndCap)
        return {Axis::R, AxisEvidence::None};
    const bool sharesARadius = 20 * lengthOf(ring.r) <= ring.r.max;
    return {sharesARadius ? Axis::Z : longerSide(ring), ring.hits < 3 ? AxisEvidence::None : AxisEvidence::Likely};
}

} // namespace

std::vector<JudgedAxis> judgeAxes(std::span<const LayerSpread> layers) {
    std::vector<JudgedAxis> axes;
    while (axes.size() < layers.size()) {
        const std::span rest = layers.subspan(axes.size());
        const std::span<const LayerSpread> volume = std::ranges::equal_range(
            rest, rest.front().key.volumeId, {}, [](const LayerSpread& layer) { return layer.key.volumeId; });
        const Coverage coverage = coverageOf(volume);
        const bool isEndCap = looksLikeAnEndCap(volume);
        for (std::size_t i = 0; i < volume.size(); ++i)
            axes.push_back(isRing(volume[i]) ? judgeRing(volume, i, coverage, isEndCap)
                                             : JudgedAxis{longerSide(volume[i]), AxisEvidence::OwnHits});
    }
    return axes;
}

} // namespace seedbed
