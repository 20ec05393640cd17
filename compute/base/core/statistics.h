#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace seedbed {

struct Interval {
    double low = 0;
    double high = 0;

    bool operator==(const Interval&) const = default;
};

/// The share of a normal distribution that lies within one standard deviation of its mean.
constexpr double oneSigma = 0.6826894921370859;

/// The Clopper–Pearson interval of the rate `passed / total`, which covers the true rate at least as often as
/// `confidence` says. With no trials it is 0 to 1.
Interval clopperPearson(std::uint64_t passed, std::uint64_t total, double confidence = oneSigma);

/// A share, kept as its counts.
struct Rate {
    std::uint64_t part = 0;
    std::uint64_t whole = 0;

    /// Nothing if `whole` is 0.
    std::optional<double> value() const;
    bool operator==(const Rate&) const = default;
};

/// "96.6%", or a dash if there is nothing to count.
std::string percentText(Rate rate, int decimals = 1);
/// "95.9–97.2%": the Clopper–Pearson interval at 68.3%. Empty if there is nothing to count.
std::string intervalText(Rate rate);
/// "96.6% (849 of 879; 95.9–97.2%)".
std::string toText(Rate rate);

/// "12.5–100.0%" where a range of shares spans over a point; otherwise empty.
std::string wideRangeText(const std::optional<Interval>& range);

} // namespace seedbed
