#pragma once

#include "compute/base/core/statistics.h"

#include <cstdint>
#include <optional>
#include <string>

namespace seedbed {

/// A share, kept as its counts.
struct Rate {
    std::uint64_t part = 0;
    std::uint64_t whole = 0;

    /// Nothing if `whole` is 0.
    std::optional<double> value() const;
    bool operator==(const Rate&) const = default;
};

/// "96.6%", or a dash if there is nothing to count.
std::string percentText(Rate rate);
/// "95.9–97.2%": the Clopper–Pearson interval at 68.3%. Empty if there is nothing to count.
std::string intervalText(Rate rate);
/// "96.6% (849 of 879; 95.9–97.2%)".
std::string toText(Rate rate);

/// "12.5–100.0%" where a range of shares spans over a point; otherwise empty.
std::string wideRangeText(const std::optional<Interval>& range);

/// How the seeds match the truth. The figures of several batches add up.
struct TruthFigures {
    std::uint64_t eligible = 0; ///< charged particles that pass the cuts other than `truth.min_layers`
    std::uint64_t targets = 0;
    std::uint64_t found = 0;  ///< targets with a true seed
    std::uint64_t seeded = 0; ///< particles with a true seed, targets or not
    std::uint64_t trueSeeds = 0;
    std::uint64_t fakeSeeds = 0;
    std::uint64_t unknownSeeds = 0;
    std::uint64_t surelyLost = 0; ///< targets that would have no true seed whatever the unknown seeds are

    Rate efficiency() const { return {found, targets}; }
    Rate acceptance() const { return {targets, eligible}; }
    Rate fakeRate() const { return {fakeSeeds, trueSeeds + fakeSeeds}; }
    Rate duplicateRate() const { return {trueSeeds - seeded, trueSeeds + fakeSeeds}; }
    /// With the unknown seeds counted both ways. Nothing if there is nothing to count.
    std::optional<Interval> efficiencyRange() const;
    std::optional<Interval> fakeRateRange() const;

    TruthFigures& operator+=(const TruthFigures& more);
    bool operator==(const TruthFigures&) const = default;
};

} // namespace seedbed
