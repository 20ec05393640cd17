#include "compute/analysis/sweep/axis.h"

#include "compute/analysis/sweep/product.h"
#include "compute/analysis/sweep/varied.h"
#include "compute/base/core/number_text.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/study.h"
#include "compute/base/settings/value_text.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <set>

namespace seedbed {
namespace {

/// Few enough that a step of 0.1 gives 0.3, and not 0.30000000000000004.
constexpr int stepDigits = 12;
/// Doubles hold every whole number up to here.
constexpr double largestEnd = 0x1p53;

/// Throws InputError unless the setting can hold the value. Its range is left to each point's validation.
Value readAxisValue(std::string_view key, std::string_view text) {
    const std::string setting = holderOf(key) == key ? std::string(key) : std::string(settingVariedBy(key).key);
    return Study().setText(setting, text).value(setting);
}

std::size_t readCount(std::string_view key, std::string_view text) {
    const std::size_t count = parseCount(text).value_or(0);
    if (count < 2 || count > mostSweepPoints)
        throw InputError(fmt::format("{} cannot be varied in '{}' steps", key, text),
                         fmt::format("Give FROM:TO:COUNT, with a count from 2 to {}", withCommas(mostSweepPoints)));
    return count;
}

ValueSpan readSpan(std::string_view key, std::span<const std::string> parts, bool logarithmic) {
    ValueSpan span{readAxisValue(key, parts[0]), readAxisValue(key, parts[1]), logarithmic};
    const std::vector<double> from = numbersIn(span.from);
    const std::vector<double> to = numbersIn(span.to);
    const auto isFinite = [](double end) { return std::abs(end) <= largestEnd; };
    if (from.empty() || from.size() != to.size() || !std::ranges::all_of(from, isFinite) ||
        !std::ranges::all_of(to, isFinite))
        throw InputError(fmt::format("{} cannot be stepped from {} to {}", key, parts[0], parts[1]),
                         "Give two finite ends, or list the values as A,B,C");
    for (std::size_t i = 0; i < from.size(); ++i)
        if (logarithmic && from[i] != to[i] && from[i] * to[i] <= 0)
            throw InputError(fmt::format("{} cannot go from {} to {} in equal ratios", key, parts[0], parts[1]),
                             "Keep both ends on one side of 0, or leave out :log");
    return span;
}

void removeRepeats(std::vector<Value>& values) {
    std::set<std::string> seen;
    std::erase_if(values, [&](const Value& value) { return !seen.insert(toToml(value)).second; });
}

} // namespace

Value ValueSpan::at(double share, int digits) const {
    std::vector<double> numbers = numbersIn(from);
    const std::vector<double> ends = numbersIn(to);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const double start = numbers[i];
        if (start == ends[i])
            continue;
        const double exact = logarithmic ? start * std::pow(ends[i] / start, share) : std::lerp(start, ends[i], share);
        if (std::holds_alternative<std::int64_t>(from))
            return std::int64_t{std::llround(exact)};
        // Counting digits from the width keeps a narrow span's values apart, and makes a crossing of 0 exact.
        const double width = std::abs(ends[i] - start);
        const double scale = logarithmic ? std::min(std::abs(exact), width) : width;
        const int decimals = std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(scale))));
        const std::string text = fmt::format("{:.{}f}", exact, decimals);
        std::from_chars(text.data(), text.data() + text.size(), numbers[i]);
        numbers[i] = std::clamp(numbers[i], std::min(start, ends[i]), std::max(start, ends[i])) + 0.0; // never −0
    }
    if (std::holds_alternative<std::int64_t>(from))
        return from;
    return std::holds_alternative<double>(from) ? Value(numbers.front()) : Value(numbers);
}

bool canBeSwept(const SettingInfo& setting) {
    return products::seeds.job.stages().contains(setting.stage) ||
           products::tracks.job.stages().contains(setting.stage);
}

SweepAxis parseAxis(std::string_view key, std::string_view text) {
    const SettingInfo& info = settingVariedBy(key);
    if (!canBeSwept(info))
        throw InputError(fmt::format("{} changes no seeds or tracks, so there is nothing to sweep", key),
                         "Vary a setting of Tracks or of an earlier stage");
    SweepAxis axis{std::string(key)};
    const bool numeric =
        info.type == ValueType::Integer || info.type == ValueType::Real || info.type == ValueType::Reals;
    std::vector<std::string> parts = splitOutsideBrackets(trimmed(text), ':');
    if (numeric && parts.size() > 1) {
        const bool logarithmic = parts.size() > 2 && parts.back() == "log";
        parts.resize(parts.size() - (logarithmic ? 1 : 0));
        if (parts.size() > 3)
            throw InputError(fmt::format("{} cannot be varied over '{}'", key, text),
                             "Give A,B,C or FROM:TO:COUNT or FROM:TO:COUNT:log");
        axis.span = readSpan(key, parts, logarithmic);
        const std::size_t count = parts.size() == 3 ? readCount(key, parts[2]) : 0;
        for (std::size_t i = 0; i < count; ++i)
            axis.values.push_back(axis.span->at(static_cast<double>(i) / (count - 1), stepDigits));
    } else {
        for (const std::string& item : splitOutsideBrackets(trimmed(text), ','))
            axis.values.push_back(readAxisValue(key, item));
        if (axis.values.empty())
            throw InputError(fmt::format("{} has no values to take", key), "Give A,B,C or FROM:TO:COUNT");
    }
    removeRepeats(axis.values);
    return axis;
}

} // namespace seedbed
