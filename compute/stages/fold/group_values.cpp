#include "compute/stages/fold/group_values.h"

#include "compute/base/primitives/group_statistics.h"

#include <cmath>

namespace seedbed {
namespace {

/// The mean of a group's unit vectors.
struct Resultant {
    double x = 0;
    double y = 0;

    double squaredLength() const { return x * x + y * y; }
    /// Angles that balance, such as 0 and π, leave only the rounding of their floats.
    bool hasDirection() const { return squaredLength() > 1e-12; }
};

Resultant resultantOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    return {meanOf(aggregates.groups, aggregates.totals[value.operand], group),
            meanOf(aggregates.groups, aggregates.totals[value.operand + 1], group)};
}

/// A group's values x, with their weights w.
class WeightedSample {
public:
    WeightedSample(const Aggregates& aggregates, const FoldValue& value, std::size_t group)
        : m_totals(std::span(aggregates.totals).subspan(value.operand)),
          m_group(group),
          m_count(valueCount(aggregates.groups, m_totals.front(), group)) {}

    double mean() const { return sum(Moment::W) == 0 ? NAN : sum(Moment::WX) / sum(Moment::W); }
    /// The number of equal weights that would say as much.
    double effectiveCount() const { return sum(Moment::W) * sum(Moment::W) / sumOfSquares(Moment::W); }

    double deviation() const { return unbiasedRoot(sum(Moment::WXX) / sum(Moment::W) - mean() * mean()); }
    /// From Σ w² (x − mean)² / (Σ w)², which holds also where the weights depend on the values.
    double errorOfMean() const {
        const double scatter =
            sumOfSquares(Moment::WX) - 2 * mean() * sum(Moment::WWX) + mean() * mean() * sumOfSquares(Moment::W);
        return unbiasedRoot(scatter / (sum(Moment::W) * sum(Moment::W)));
    }

private:
    const Totals& totals(Moment moment) const { return m_totals[static_cast<std::size_t>(moment)]; }
    double sum(Moment moment) const { return sumOf(totals(moment), m_group); }
    double sumOfSquares(Moment moment) const { return m_count == 0 ? 0 : totals(moment).squares.toDouble(m_group); }

    /// Rounding can take the variance of equal values just below 0. Only negative weights take it further.
    double unbiasedRoot(double variance) const {
        const double n = effectiveCount();
        const bool isRounding = variance < 0 && -variance < 1e-12 * mean() * mean();
        return m_count > 1 && n > 1 ? std::sqrt((isRounding ? 0 : variance) * n / (n - 1)) : NAN;
    }

    std::span<const Totals> m_totals;
    std::size_t m_group;
    std::uint64_t m_count;
};

std::optional<Interval> barAround(double centre, double error) {
    return std::isfinite(error) ? std::optional(Interval{centre - error, centre + error}) : std::nullopt;
}

double centralHalfWidth(const SortedValues& values, double share) {
    return (values.quantile((1 + share) / 2) - values.quantile((1 - share) / 2)) / 2;
}

/// The share of a sample that lies below a true quantile is binomial, whatever the distribution.
template <class AtShare>
std::optional<Interval> barOfShare(double share, std::uint64_t count, const AtShare& atShare) {
    const double error = std::sqrt(share * (1 - share) / static_cast<double>(count));
    if (count < 3 || error == 0 || share - error < 0 || share + error > 1)
        return std::nullopt;
    const Interval bar{atShare(share - error), atShare(share + error)};
    return std::isfinite(bar.high - bar.low) ? std::optional(bar) : std::nullopt;
}

std::optional<Interval> barOfDistribution(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    const SortedValues values(aggregates.groups, aggregates.totals[value.operand], group);
    if (value.statistic == Statistic::CoreWidth)
        return barOfShare(oneSigma, values.size(), [&](double share) { return centralHalfWidth(values, share); });
    return barOfShare(value.statistic == Statistic::Median ? 0.5 : value.share, values.size(),
                      [&](double share) { return values.quantile(share); });
}

std::optional<Interval> barOfWeighted(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    if (value.canRun())
        return barAround(sumOf(aggregates.totals[value.operand], group), weightedErrorOf(aggregates, value, group));
    const WeightedSample sample(aggregates, value, group);
    // A share of all or none shows no scatter, but is no more certain for that.
    if (value.isShare && (sample.mean() == 0 || sample.mean() == 1)) {
        const auto trials = static_cast<std::uint64_t>(std::llround(sample.effectiveCount()));
        return clopperPearson(sample.mean() == 0 ? 0 : trials, trials);
    }
    return barAround(sample.mean(), sample.errorOfMean());
}

} // namespace

double meanOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    if (value.isWeighted)
        return WeightedSample(aggregates, value, group).mean();
    if (!value.onCircle)
        return meanOf(aggregates.groups, aggregates.totals[value.operand], group);
    const Resultant mean = resultantOf(aggregates, value, group);
    return mean.hasDirection() ? std::atan2(mean.y, mean.x) : NAN;
}

double deviationOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    if (value.isWeighted)
        return WeightedSample(aggregates, value, group).deviation();
    const auto& [groups, totals] = aggregates;
    const double first = deviationOf(groups, totals[value.operand], group);
    if (!value.onCircle || std::isnan(first))
        return first;
    const Resultant mean = resultantOf(aggregates, value, group);
    if (!mean.hasDirection())
        return NAN;
    // √(−ln R²), for a resultant of length R. Where R is near 1, the variance of the vectors gives 1 − R² in full.
    const auto count = static_cast<double>(valueCount(groups, totals[value.operand], group));
    const double second = deviationOf(groups, totals[value.operand + 1], group);
    const double variance = (first * first + second * second) * (count - 1) / count;
    const double logarithm = variance < 0.5 ? std::log1p(-variance) : std::log(mean.squaredLength());
    return std::sqrt(-logarithm * count / (count - 1));
}

double coreWidthOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    const SortedValues values(aggregates.groups, aggregates.totals[value.operand], group);
    return values.size() < 2 ? NAN : centralHalfWidth(values, oneSigma);
}

double weightedErrorOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    if (!value.canRun())
        return WeightedSample(aggregates, value, group).errorOfMean();
    const Totals& totals = aggregates.totals[value.operand];
    if (!std::isfinite(sumOf(totals, group)))
        return NAN;
    return valueCount(aggregates.groups, totals, group) == 0 ? 0 : std::sqrt(totals.squares.toDouble(group));
}

std::optional<Interval> errorBarOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    const GroupCounts& groups = aggregates.groups;
    if (value.needsDistribution())
        return barOfDistribution(aggregates, value, group);
    if (value.statistic != Statistic::Count && value.statistic != Statistic::Mean && !value.hasErrorColumn())
        return std::nullopt;
    if (value.isWeighted)
        return barOfWeighted(aggregates, value, group);
    if (value.statistic == Statistic::Count)
        return barAround(static_cast<double>(groups.counts[group]), std::sqrt(groups.counts[group]));
    const Totals& totals = aggregates.totals[value.operand];
    const std::uint64_t count = valueCount(groups, totals, group);
    if (value.isShare && count > 0)
        return clopperPearson(totals.sums.toUnsigned(group).value_or(0), count);
    return barAround(meanOf(aggregates, value, group), deviationOf(aggregates, value, group) / std::sqrt(count));
}

} // namespace seedbed
