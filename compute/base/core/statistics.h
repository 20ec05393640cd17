#pragma once

#include <cstdint>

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

} // namespace seedbed
