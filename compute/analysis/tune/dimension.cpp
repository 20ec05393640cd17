#include "compute/analysis/tune/dimension.h"

#include "compute/analysis/sweep/axis.h"
#include "compute/analysis/sweep/varied.h"
#include "compute/base/core/repeatable.h"
#include "compute/base/core/rounding.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

/// A setting without a slider, or a cell of a pass, starts with this factor either way.
constexpr double ownRatio = 8;
/// A range that starts at 0 is even up to this share of its end, and goes in ratios from there.
constexpr double evenShare = 0.02;

double repeatableExp(double value) {
    if (std::abs(value) > 8) {
        const double root = repeatableExp(value / 2);
        return root * root;
    }
    const double sinh = repeatable::sinh(std::abs(value));
    const double growth = sinh + std::sqrt(1 + sinh * sinh);
    return value < 0 ? 1 / growth : growth;
}

double evenOf(const Dimension& dimension, double number) {
    return dimension.origin ? repeatable::log(number - *dimension.origin) : number;
}

double numberAt(const Dimension& dimension, double place) {
    const double low = evenOf(dimension, dimension.range.low);
    const double even = low + place * (evenOf(dimension, dimension.range.high) - low);
    return dimension.origin ? *dimension.origin + repeatableExp(even) : even;
}

/// Four digits, and more where the range is narrow for its size.
double shortened(double number, Interval range) {
    int digits = 4;
    for (double width = range.high - range.low; width < std::abs(number) / 2 && digits < 15; width *= 10)
        ++digits;
    return withDigits(digits, number);
}

Dimension listedDimension(std::string_view key, std::vector<Value> values) {
    const Interval positions{0, static_cast<double>(values.size() - 1)};
    return {
        .key = std::string(key), .listed = std::move(values), .range = positions, .limits = positions, .isWhole = true};
}

bool takesOneNumber(const SettingInfo& info) {
    return info.type == ValueType::Real || info.type == ValueType::Integer;
}

std::optional<Slider> rangeAround(std::string_view key, std::optional<double> now) {
    const SettingInfo& info = settingVariedBy(key);
    const bool hasRatios = info.type == ValueType::Real && now > 0.0;
    if (isFactorKey(key) || !info.slider || (holderOf(key) != key && hasRatios && info.slider->logarithmic))
        return hasRatios ? std::optional(Slider{*now / ownRatio, *now * ownRatio, true}) : std::nullopt;
    Slider slider = *info.slider;
    if (now)
        slider = {std::min(slider.low, *now), std::max(slider.high, *now), slider.logarithmic};
    return slider;
}

} // namespace

double Dimension::placeOf(const Value& value) const {
    if (!listed.empty())
        return std::min<double>(std::ranges::find(listed, value) - listed.begin(), range.high) / range.high;
    const std::vector<double> numbers = numbersIn(value);
    if (numbers.empty() || std::isinf(numbers[0]))
        return !numbers.empty() && numbers[0] > 0 ? 1 : 0;
    const double low = evenOf(*this, range.low);
    return (evenOf(*this, std::clamp(numbers[0], limits.low, limits.high)) - low) / (evenOf(*this, range.high) - low);
}

Value Dimension::valueAt(double place) const {
    const double exact = place == 0 ? range.low : place == 1 ? range.high : numberAt(*this, place);
    if (!isWhole)
        return std::clamp(shortened(exact, range), limits.low, limits.high) + 0.0; // never −0
    const std::int64_t whole = std::llround(std::clamp(exact, std::ceil(limits.low), std::floor(limits.high)));
    return listed.empty() ? Value(whole) : listed[whole];
}

double Dimension::grainAt(const Value& value) const {
    if (!isWhole)
        return 0;
    const std::vector<double> numbers = numbersIn(value);
    const double number = numbers.empty() ? range.low : std::clamp(numbers[0], limits.low, limits.high);
    return (evenOf(*this, number + 1) - evenOf(*this, number)) / (evenOf(*this, range.high) - evenOf(*this, range.low));
}

bool Dimension::allows(const Value& value) const {
    if (!listed.empty())
        return std::ranges::count(listed, value) > 0;
    const std::vector<double> numbers = numbersIn(value);
    return limits != range || (!numbers.empty() && numbers[0] >= range.low && numbers[0] <= range.high);
}

Dimension parseDimension(std::string_view key, std::string_view text, const Study& start) {
    if (trimmed(text).empty())
        return ownDimension(key, start);
    SweepAxis axis = parseAxis(key, text);
    if (axis.values.size() > 1)
        return listedDimension(key, std::move(axis.values));
    const SettingInfo& info = settingVariedBy(key);
    if (!axis.span || !takesOneNumber(info) || axis.span->from == axis.span->to)
        throw InputError(fmt::format("{} cannot be tuned over '{}'", key, text),
                         "Give two different numbers as LOW:HIGH, or the values as A,B,C");
    const auto [low, high] = std::minmax({numbersIn(axis.span->from)[0], numbersIn(axis.span->to)[0]});
    if (!isFactorKey(key) && (low < info.range.low || high > info.range.high))
        throw InputError(fmt::format("{} cannot go from {} to {}", key, low, high), "Keep to " + describeAllowed(info));
    const bool inRatios = low > 0 && (axis.span->logarithmic || (info.slider && info.slider->logarithmic));
    return {.key = std::string(key),
            .range = {low, high},
            .limits = {low, high},
            .origin = inRatios ? std::optional(0.0) : std::nullopt,
            .isWhole = info.type == ValueType::Integer};
}

Dimension ownDimension(std::string_view key, const Study& start) {
    const SettingInfo& info = settingVariedBy(key);
    if (info.type == ValueType::Flag)
        return listedDimension(key, {false, true});
    const std::vector<double> now = numbersIn(variedValue(start, key));
    const std::optional<Slider> slider =
        rangeAround(key, now.size() == 1 && std::isfinite(now[0]) ? std::optional(now[0]) : std::nullopt);
    if (!takesOneNumber(info) || !slider)
        throw InputError(fmt::format("{} has no range to start from", key), "Give one as LOW:HIGH, or values as A,B,C");
    Dimension dimension{
        .key = std::string(key), .range = {slider->low, slider->high}, .isWhole = info.type == ValueType::Integer};
    // A weight has no scale of its own, so its small values need as fine a search as its large ones.
    if (slider->low > 0 && slider->logarithmic)
        dimension.origin = 0;
    else if (slider->low == 0 && !dimension.isWhole && (slider->logarithmic || info.key.ends_with("_weight")))
        dimension.origin = -evenShare * slider->high;
    const Range allowed = isFactorKey(key) ? Range{.low = 0} : info.range;
    const double least = allowed.aboveLow ? std::min(slider->low, allowed.low + 1e-6) : allowed.low;
    dimension.limits = {std::max(shortened(numberAt(dimension, -1), dimension.range), least),
                        std::min(shortened(numberAt(dimension, 2), dimension.range), allowed.high)};
    return dimension;
}

} // namespace seedbed
