#include "compute/stages/truth/figures.h"

#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace seedbed {
namespace {

std::optional<Interval> rangeOfShares(std::uint64_t least, std::uint64_t most, std::uint64_t whole) {
    const std::optional<double> low = Rate{least, whole}.value(), high = Rate{most, whole}.value();
    return low && high ? std::optional(Interval{*low, *high}) : std::nullopt;
}

} // namespace

std::optional<double> Rate::value() const {
    return whole == 0 ? std::nullopt : std::optional(static_cast<double>(part) / static_cast<double>(whole));
}

std::string percentText(Rate rate) {
    return rate.value() ? fmt::format("{:.1f}%", 100 * *rate.value()) : "–";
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

std::optional<Interval> TruthFigures::efficiencyRange() const {
    return rangeOfShares(found, std::min(targets - surelyLost, found + unknownSeeds), targets);
}

std::optional<Interval> TruthFigures::fakeRateRange() const {
    return rangeOfShares(fakeSeeds, fakeSeeds + unknownSeeds, trueSeeds + fakeSeeds + unknownSeeds);
}

TruthFigures& TruthFigures::operator+=(const TruthFigures& more) {
    eligible += more.eligible;
    targets += more.targets;
    found += more.found;
    seeded += more.seeded;
    trueSeeds += more.trueSeeds;
    fakeSeeds += more.fakeSeeds;
    unknownSeeds += more.unknownSeeds;
    surelyLost += more.surelyLost;
    return *this;
}

} // namespace seedbed
