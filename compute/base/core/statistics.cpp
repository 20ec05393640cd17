#include "compute/base/core/statistics.h"

#include <cmath>

namespace seedbed {
namespace {

/// The chance of `passed` or more out of `total`, at a rate of at most `passed / total`.
/// The terms are taken relative to the one at the peak, which spares factorials and their cancellation.
double binomialTail(std::uint64_t passed, std::uint64_t total, double rate) {
    constexpr double negligible = 1e-20;
    const double odds = rate / (1 - rate);
    // Doubles count exactly this far, and converting a counter at each step would take as long as the rest.
    const auto n = static_cast<double>(total);
    const auto least = static_cast<double>(passed);
    const double peak = std::floor(rate * n);
    double all = 0;
    double tail = 0;
    double k = peak;
    for (double term = 1; k <= n && term > negligible; ++k) {
        all += term;
        tail += k >= least ? term : 0;
        term *= odds * (n - k) / (k + 1);
    }
    k = peak;
    for (double term = 1; k > 0 && term > negligible; --k) {
        term *= k / (odds * (n - k + 1));
        all += term;
    }
    return tail / all;
}

/// The rate at which `passed` or more out of `total` has that chance, by bisection.
double rateWithTail(std::uint64_t passed, std::uint64_t total, double chance) {
    if (passed == 0)
        return 0;
    double low = 0;
    double high = static_cast<double>(passed) / static_cast<double>(total);
    for (int step = 0; step < 48; ++step) {
        const double middle = (low + high) / 2;
        (binomialTail(passed, total, middle) < chance ? low : high) = middle;
    }
    return (low + high) / 2;
}

} // namespace

Interval clopperPearson(std::uint64_t passed, std::uint64_t total, double confidence) {
    const double chance = (1 - confidence) / 2;
    return {rateWithTail(passed, total, chance), 1 - rateWithTail(total - passed, total, chance)};
}

} // namespace seedbed
