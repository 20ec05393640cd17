#pragma once

#include "compute/base/core/statistics.h"
#include "compute/base/settings/stage_id.h"

#include <functional>
#include <map>
#include <vector>

namespace seedbed {

/// What stages count, by name. They are integers, so batches and shards add up to the same whole in any order.
using Counts = std::map<std::string, std::uint64_t, std::less<>>;

void addCounts(Counts& sum, const Counts& more);

enum class MetricKind {
    Count,  ///< the count that has the metric's key
    Choice, ///< the same, shown as a word. It says how the work was done, so devices may differ in it
    Rate,   ///< successes among trials: shown in per cent, with an interval
    Ratio   ///< any other quotient, such as a mean
};

enum class Better { Neither, Higher, Lower };

/// Each includes those before it.
enum class Shown { InSummary, InComparisons, AsHeadline };

/// A number that describes a result. Summaries, shards, sweeps, comparisons, reports and pages take it from here.
struct Metric {
    std::string key; ///< in `--json`, and as a sweep's column
    std::string label;
    std::string help;
    MetricKind kind = MetricKind::Count;
    std::string part; ///< with the next, the counts of a rate or a ratio
    std::string whole;
    /// In place of those two, for a ratio that takes many counts, such as the width of a histogram.
    std::function<Rate(const Counts&)> quotient;
    /// Where the counts leave a rate open, its least and greatest value.
    std::function<std::optional<Interval>(const Counts&)> range;
    std::vector<std::string_view> choices;
    bool addsUp = true; ///< if not, batches and shards give their largest
    Better better = Better::Neither;
    Shown shown = Shown::AsHeadline;
    bool needsTruth = false;

    bool isQuotient() const { return kind == MetricKind::Rate || kind == MetricKind::Ratio; }
};

/// One metric of one result.
struct Measurement {
    const Metric* metric = nullptr;
    Rate counts; ///< a count is its `part`, over 1
    std::optional<Interval> range;

    std::uint64_t count() const { return counts.part; }
    /// NaN if there is nothing to divide by.
    double value() const;
    bool operator==(const Measurement&) const = default;
};

/// "44,120", "local", "96.6%" or "1.879".
std::string briefText(const Measurement& measured);
/// The same, but a rate comes with its counts and its interval, and with its range if that is wide.
std::string toText(const Measurement& measured);

/// The metrics that a result has, in the order of their stages.
class Metrics {
public:
    Metrics() = default;
    explicit Metrics(std::vector<Measurement> all) : m_all(std::move(all)) {}
    /// Those of these stages' metrics whose counts are there.
    Metrics(const Stages& stages, const Counts& counts);

    const std::vector<Measurement>& all() const { return m_all; }
    const Measurement* find(std::string_view key) const;
    bool has(std::string_view key) const { return find(key) != nullptr; }
    /// One that the result lacks has counted nothing.
    Measurement operator[](std::string_view key) const;

    bool operator==(const Metrics&) const = default;

private:
    std::vector<Measurement> m_all;
};

/// Throws logic_error if no stage declares it.
const Metric& metricNamed(std::string_view key);
/// In the order of the stages.
std::vector<const Metric*> metricsOf(const Stages& stages);

} // namespace seedbed
