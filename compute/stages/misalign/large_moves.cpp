#include "compute/stages/misalign/large_moves.h"

#include "compute/stages/misalign/settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

/// In mm. Modules are mounted to within some tenths of one, and a whole tracker stands within a few of its place.
constexpr double largestMisplacement = 1;
constexpr double largestMisplacementOfAll = 5;

std::string designQuestion(double distance) {
    return fmt::format("A move of {:.3g} mm is another design rather than a misalignment. The hits move with their "
                       "modules, and no track is simulated again. To try a layer in another place, use the Design "
                       "page, or `seedbed design`.",
                       distance);
}

} // namespace

std::vector<Problem> findLargeMoves(const Study& study) {
    std::vector<Problem> problems;
    const auto check = [&](const SettingInfo& setting, double distance, double limit) {
        if (distance > limit)
            problems.push_back({std::string(setting.key), designQuestion(distance), Severity::Caution});
    };
    const std::vector<double> offset = study[settings::misalignOffset];
    check(settings::misalignShift, std::ranges::max(study[settings::misalignShift]), largestMisplacement);
    check(settings::misalignOffset, std::hypot(offset.at(0), offset.at(1), offset.at(2)),
          study[settings::misalignWhere].empty() ? largestMisplacementOfAll : largestMisplacement);
    return problems;
}

std::optional<std::string> largeMovesWarning(const Misalignment& plan) {
    double furthest = 0;
    for (const Vector3& shift : plan.shifts)
        furthest = std::max<double>(furthest, std::hypot(shift.x, shift.y, shift.z));
    if (furthest <= largestMisplacement)
        return std::nullopt;
    return fmt::format("{}: {}", settings::misalignFile.key, designQuestion(furthest));
}

} // namespace seedbed
