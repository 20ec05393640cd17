#include "ui/state/wedge.h"

#include "compute/base/core/text.h"
#include "compute/base/expression/settings.h"
#include "compute/stages/outside/settings.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed::ui {

std::optional<Wedge> Wedge::of(const Study& whole, double wholeMs) {
    if (hasOutsideResults(whole))
        return std::nullopt;
    // Of 150 ms to the repainted window, this leaves most to the steps that do not shrink, and to drawing.
    constexpr double affordableMs = 50;
    // A track of 1 GeV in 2 T turns by 10° within 600 mm. The steps keep the wedge still from one edit to the next.
    constexpr int step = 10, widest = 90;
    const int degrees =
        step * static_cast<int>(std::clamp(360 * affordableMs / wholeMs, 1.0 * step, 1.0 * widest) / step);
    std::string where = fmt::format("abs(atan2(x, y)) < {} * pi / 360", degrees);
    if (const std::string own = whole[settings::inputWhere]; !trimmed(own).empty())
        where = fmt::format("({}) and {}", own, where);
    return Wedge{Study(whole).set(settings::inputWhere, where), degrees};
}

} // namespace seedbed::ui
