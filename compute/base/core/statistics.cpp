#include "compute/base/core/statistics.h"

#include "compute/base/core/text.h"

#include <boost/math/special_functions/beta.hpp>
#include <fmt/core.h>

namespace seedbed {

Interval clopperPearson(std::uint64_t passed, std::uint64_t total, double confidence) {
    using namespace boost::math;
    // From about 10^12 trials, a series in Boost's first guess gives up. Its search for the root does not need that.
    const policies::policy<policies::evaluation_error<policies::ignore_error>> lenient;
    const double tail = (1 - confidence) / 2;
    const auto passes = static_cast<double>(passed), failures = static_cast<double>(total - passed);
    return {passed == 0 ? 0 : ibeta_inv(passes, failures + 1, tail, lenient),
            passed == total ? 1 : ibetac_inv(passes + 1, failures, tail, lenient)};
}

std::optional<double> Rate::value() const {
    return whole == 0 ? std::nullopt : std::optional(static_cast<double>(part) / static_cast<double>(whole));
}

std::string percentText(Rate rate, int decimals) {
    return rate.value() ? fmt::format("{:.{}f}%", 100 * *rate.value(), decimals) : "–";
}

std::string intervalText(Rate rate) {
    if (rate.whole == 0)
        return {};
    const Interval interval = clopperPearson(rate.part, rate.whole);
    const int digits = interval.high - interval.low < 0.002 ? 2 : 1;
    return fmt::format("{:.{}f}–{:.{}f}%", 100 * interval.low, digits, 100 * interval.high, digits);
}

std::string toText(Rate rate) {
    return fmt::format("{} ({} of {}{}{})", percentText(rate), withCommas(rate.part), withCommas(rate.whole),
                       rate.whole == 0 ? "" : "; ", intervalText(rate));
}

std::string wideRangeText(const std::optional<Interval>& range) {
    return range && range->high - range->low > 0.01 ? fmt::format("{:.1f}–{:.1f}%", 100 * range->low, 100 * range->high)
                                                    : "";
}

} // namespace seedbed
