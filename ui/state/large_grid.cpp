#include "ui/state/large_grid.h"

#include "compute/stages/grid/problems.h"

namespace seedbed::ui {

std::uint64_t largeGridBytes(const PreviewInput& input) {
    // With both sliders at their ends, TrackML's 48 layers take 192 MiB.
    constexpr std::uint64_t mostUsualBytes = 256 << 20;
    const std::uint64_t cells = input.data ? estimateGridMemory(input.study, *input.data, 1, 0).cells : 0;
    const std::uint64_t bytes = cells * sizeof(std::uint32_t);
    return bytes > mostUsualBytes ? bytes : 0;
}

} // namespace seedbed::ui
