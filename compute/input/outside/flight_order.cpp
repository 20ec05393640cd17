#include "compute/input/outside/flight_order.h"

#include "compute/base/core/mapped.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace seedbed {

HitPositions::HitPositions(const Table& hits, shared::Beam beam)
    : m_ids(hits["hit_id"]), m_x(hits["x"]), m_y(hits["y"]), m_z(hits["z"]), m_beam(beam) {}

std::array<double, 3> HitPositions::operator[](std::uint32_t row) const {
    return {m_x.values<float>()[row] - m_beam.x, m_y.values<float>()[row] - m_beam.y, m_z.values<float>()[row]};
}

double HitPositions::distance(std::uint32_t one, std::uint32_t other) const {
    const std::array from = (*this)[one], to = (*this)[other];
    const double dx = to[0] - from[0], dy = to[1] - from[1], dz = to[2] - from[2];
    return std::sqrt(dx * dx + dy * dy + dz * dz);
}

// Ids break all ties, so that neither the file's order nor the grid's shows in the result.
void HitPositions::sortByFlight(std::span<std::uint32_t> list) const {
    if (list.size() < 2)
        return;
    const auto fromBeam = [&](std::uint32_t row) {
        const auto [x, y, z] = (*this)[row];
        return std::tuple(x * x + y * y, std::abs(z), m_ids.integer(row));
    };
    const auto from = [&](std::uint32_t origin) {
        return [this, origin](std::uint32_t row) { return std::tuple(distance(origin, row), m_ids.integer(row), row); };
    };
    const std::uint32_t oneEnd = std::ranges::max(list, {}, from(std::ranges::min(list, {}, fromBeam)));
    const std::uint32_t otherEnd = std::ranges::max(list, {}, from(oneEnd));
    auto keyed = mapped(list, from(std::ranges::min(oneEnd, otherEnd, {}, fromBeam)));
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, list.begin(), [](const auto& key) { return std::get<2>(key); });
}

std::array<std::uint32_t, 3> HitPositions::spreadOver(std::span<const std::uint32_t> list) const {
    const double half = distance(list.front(), list.back()) / 2;
    const auto fromHalfway = [&](std::uint32_t row) { return std::abs(distance(list.front(), row) - half); };
    return {list.front(), std::ranges::min(list.subspan(1, list.size() - 2), {}, fromHalfway), list.back()};
}

double HitPositions::kinkOf(std::span<const std::uint32_t> list) const {
    const auto [first, middle, last] = spreadOver(list);
    const std::array a = (*this)[first], b = (*this)[middle], c = (*this)[last];
    const auto across = [](const auto& from, const auto& to) { return std::hypot(to[0] - from[0], to[1] - from[1]); };
    const double curvature = 2 * std::abs((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])) /
                             (across(a, b) * across(b, c) * across(a, c));
    const auto dip = [&](const auto& from, const auto& to) {
        const double chord = across(from, to);
        return std::atan2(to[2] - from[2],
                          curvature > 0 ? 2 * std::asin(std::min(curvature * chord / 2, 1.0)) / curvature : chord);
    };
    return std::abs(dip(a, b) - dip(b, c));
}

bool HitPositions::isSmooth(std::span<const std::uint32_t> list) const {
    constexpr double widestKink = 0.1; // rad
    const auto [first, middle, last] = spreadOver(list);
    const auto chord = [&](std::uint32_t one, std::uint32_t other) {
        const std::array from = (*this)[one], to = (*this)[other];
        return std::array{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    };
    const auto dip = [](const std::array<double, 3>& way) { return std::atan2(way[2], std::hypot(way[0], way[1])); };
    const std::array in = chord(first, middle), out = chord(middle, last);
    // Along the beam, as in a telescope, the way across it is all scatter.
    const bool isAlongBeam = std::cos(dip(in)) < 0.01;
    return std::abs(dip(in) - dip(out)) < widestKink && (isAlongBeam || in[0] * out[0] + in[1] * out[1] > 0);
}

} // namespace seedbed
