#include "compute/stages/fold/automatic_bins.h"

#include "compute/base/core/statistics.h"
#include "kernels/base/core/numbers.h"

#include <cmath>
#include <utility>

namespace seedbed {
namespace {

/// The fine edges are 0, and go from 10 to the first power up to 10 to the second, with either sign.
constexpr int lowestDecade = -9;
constexpr int highestDecade = 12;

/// The double nearest to `digits` × 10^`power`, so that one number is the same however it is written.
double decimal(std::int64_t digits, int power) {
    double scale = 1;
    for (int i = 0; i < std::abs(power); ++i)
        scale *= 10;
    return power < 0 ? static_cast<double>(digits) / scale : static_cast<double>(digits) * scale;
}

template <int Digits>
std::vector<double> makeFineEdges() {
    const auto first = static_cast<std::int64_t>(decimal(1, Digits - 1));
    std::vector<double> positive;
    for (int decade = lowestDecade; decade < highestDecade; ++decade)
        for (std::int64_t digits = first; digits < 10 * first; ++digits)
            positive.push_back(decimal(digits, decade - (Digits - 1)));
    positive.push_back(decimal(1, highestDecade));
    std::vector<double> edges(positive.size() + 1);
    std::transform(positive.rbegin(), positive.rend(), edges.begin(), std::negate());
    edges.insert(edges.end(), positive.begin(), positive.end());
    return edges;
}

template <int Digits, ColumnType Type>
const KeyBins& fineBins() {
    static const KeyBins made = binsWithEdges({.type = Type}, makeFineEdges<Digits>(), BinSpacing::Listed);
    return made;
}

template <ColumnType Type>
const KeyBins& fineBins(int digits) {
    return digits == 3 ? fineBins<3, Type>() : fineBins<4, Type>();
}

std::int64_t binOfKey(KeyValue key) {
    return static_cast<std::int64_t>(shared::bitsOfRank(shared::NumberInt32, key.rank));
}

/// Each group's fine bin and its rows, by rising bin.
using FineCounts = std::vector<std::pair<std::size_t, std::uint64_t>>;

/// All the rows, unless a few lie far out: it reaches no further past the central 98% than half of their span.
Interval rangeToShow(const FineCounts& counts, std::span<const double> fine, BinSpacing spacing) {
    std::uint64_t total = 0;
    for (const auto& [bin, count] : counts)
        total += count;
    std::size_t first = 0, last = 0;
    for (std::uint64_t before = 0; const auto& [bin, count] : counts) {
        first = before <= total / 100 ? bin : first;
        last = before < total - total / 100 ? bin : last;
        before += count;
    }
    const double low = fine[first], high = fine[last + 1];
    const Interval reach = spacing == BinSpacing::Logarithmic
                               ? Interval{low / std::sqrt(high / low), high * std::sqrt(high / low)}
                               : Interval{low - (high - low) / 2, high + (high - low) / 2};
    for (const auto& [bin, count] : counts) {
        if (fine[bin] >= reach.low && fine[bin + 1] <= reach.high) {
            first = std::min(first, bin);
            last = std::max(last, bin);
        }
    }
    return {fine[first], fine[last + 1]};
}

/// Of the edges that `edgeAt` numbers, those that just cover the range. The first one's number is near `guess`.
template <class EdgeAt>
std::vector<double> edgesAround(Interval range, double guess, const EdgeAt& edgeAt) {
    std::int64_t i = std::llround(guess) + 1;
    while (edgeAt(i) > range.low)
        --i;
    std::vector<double> edges{edgeAt(i)};
    while (edges.back() < range.high)
        edges.push_back(edgeAt(++i));
    return edges;
}

/// The narrowest bins that are 1, 2 or 5 times a power of ten wide.
std::vector<double> roundEvenEdges(Interval range, const AutomaticBins& wanted, bool ofWholeNumbers) {
    int power = ofWholeNumbers ? 0 : lowestDecade;
    while (std::max(-range.low, range.high) > decimal(1, power + wanted.digits))
        ++power;
    for (;; ++power) {
        for (const int step : {1, 2, 5}) {
            const double width = decimal(step, power);
            auto edges =
                edgesAround(range, range.low / width, [&](std::int64_t i) { return decimal(i * step, power); });
            if (edges.size() - 1 <= wanted.most)
                return edges;
        }
    }
}

/// As many to a decade as fit, with edges of three digits; or failing that, whole decades.
std::vector<double> roundLogarithmicEdges(Interval range, const AutomaticBins& wanted) {
    std::vector<double> edges;
    for (const int perDecade : {50, 40, 20, 10, 5, 4, 3, 2, 1}) {
        edges = edgesAround(range, perDecade * std::log10(range.low), [&](std::int64_t i) {
            const double decades = static_cast<double>(i) / perDecade;
            return decimal(std::llround(100 * std::pow(10, decades - std::floor(decades))),
                           static_cast<int>(std::floor(decades)) - 2);
        });
        if (edges.size() - 1 <= wanted.most)
            break;
    }
    return edges;
}

} // namespace

const KeyBins& fineBinsOf(const FoldKey& key) {
    const int digits = key.automatic->digits;
    return needsDoubleEdges(key.expression.field()) ? fineBins<ColumnType::Double>(digits)
                                                    : fineBins<ColumnType::Real>(digits);
}

Aggregates settleBins(FoldKey& key, std::size_t index, const Aggregates& aggregates) {
    const AutomaticBins wanted = *std::exchange(key.automatic, std::nullopt);
    const bool isEven = wanted.spacing == BinSpacing::Even;
    const std::vector<double>& fine = fineBins<ColumnType::Double>(wanted.digits).edges;
    FineCounts counts;
    for (std::size_t group = 0; group < aggregates.groups.size(); ++group)
        if (const std::int64_t bin = binOfKey(aggregates.groups.keysOf(group)[index]);
            bin >= 0 && bin + 1 < std::ssize(fine) && (isEven || fine[bin] > 0))
            counts.emplace_back(bin, aggregates.groups.counts[group]);
    if (index > 0) // the groups rise by their first key
        std::ranges::sort(counts);
    const Interval range = counts.empty() ? Interval{1, 10} : rangeToShow(counts, fine, wanted.spacing);
    const Field& field = key.expression.field();
    const std::vector<double> edges =
        isEven ? roundEvenEdges(range, wanted, !isReal(field.type)) : roundLogarithmicEdges(range, wanted);
    key.binning = binsWithEdges(field, edges, wanted.spacing);

    return regroup(aggregates, index, [&](KeyValue value) {
        const std::int64_t bin = binOfKey(value);
        std::int64_t coarse = bin < 0 ? -1 : std::ssize(edges); // below all, or missing
        if (bin >= 0 && bin < std::ssize(fine))
            coarse = std::ranges::upper_bound(edges, fine[bin]) - edges.begin() - 1;
        return KeyValue{.rank = shared::rankOf(shared::NumberInt32, coarse)};
    });
}

} // namespace seedbed
