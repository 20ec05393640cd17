#include "compute/stages/track_truth/distribution.h"

#include "compute/base/core/statistics.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>

namespace seedbed {
namespace {

// A bin is a float's exponent and the first three bits of its fraction. The ones beside 0 reach down to it, and the
// outermost also count all beyond.
constexpr int bitsWithinBin = 20;
constexpr int leastSizeBin = std::bit_cast<int>(0x1p-30F) >> bitsWithinBin;
constexpr int binsOnEachSide = (std::bit_cast<int>(0x1p18F) >> bitsWithinBin) - leastSizeBin;
constexpr std::size_t distributionBins = std::size_t{2} * binsOnEachSide;

std::size_t distributionBinOf(float value) {
    const int outward =
        std::clamp((std::bit_cast<int>(std::abs(value)) >> bitsWithinBin) - leastSizeBin, 0, binsOnEachSide - 1);
    return value < 0 ? binsOnEachSide - 1 - outward : binsOnEachSide + outward;
}

double lowEdgeOf(std::size_t bin) {
    const int outward = static_cast<int>(bin) - binsOnEachSide;
    const double size = std::bit_cast<float>((leastSizeBin + std::abs(outward)) << bitsWithinBin);
    return outward == 0 ? 0 : std::copysign(size, outward);
}

} // namespace

void Distribution::add(float value) {
    addToBin(distributionBinOf(value), 1);
}

void Distribution::addToBin(std::size_t bin, std::uint64_t count) {
    if (m_bins.empty())
        m_bins.resize(distributionBins);
    m_bins[std::min(bin, distributionBins - 1)] += count;
    m_count += count;
}

void Distribution::add(const Distribution& more) {
    m_bins.resize(std::max(m_bins.size(), more.m_bins.size()));
    std::ranges::transform(more.m_bins, m_bins, m_bins.begin(), std::plus());
    m_count += more.m_count;
}

double Distribution::quantile(double share) const {
    double left = share * static_cast<double>(m_count);
    for (std::size_t bin = 0; bin < m_bins.size(); ++bin) {
        const auto inBin = static_cast<double>(m_bins[bin]);
        if (inBin > 0 && left <= inBin)
            return std::lerp(lowEdgeOf(bin), lowEdgeOf(bin + 1), left / inBin);
        left -= inBin;
    }
    return NAN;
}

double Distribution::width() const {
    return (quantile((1 + oneSigma) / 2) - quantile((1 - oneSigma) / 2)) / 2;
}

double Distribution::countBelow(double value) const {
    if (m_bins.empty())
        return 0;
    const std::size_t bin = distributionBinOf(static_cast<float>(value));
    const double part = std::clamp((value - lowEdgeOf(bin)) / (lowEdgeOf(bin + 1) - lowEdgeOf(bin)), 0.0, 1.0);
    const auto before = std::span(m_bins).first(bin);
    return static_cast<double>(std::reduce(before.begin(), before.end())) + part * static_cast<double>(m_bins[bin]);
}

} // namespace seedbed
