#include "compute/analysis/explain/cut_words.h"

#include "compute/base/core/rounding.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/seeding/optional_settings.h"
#include "compute/stages/seeding/row_settings.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {

bool isLowerLimit(const SettingInfo& cut) {
    using namespace settings;
    return cut.key.ends_with("_min") || (cut.key.ends_with("_margin") && &cut != &branchMargin) ||
           cut.key.ends_with("_tops") || &cut == &minPt || &cut == &maxPtScattering || &cut == &helixTolerance ||
           &cut == &bookletFirstRow || &cut == &minLayers || &cut == &minQuality;
}

Value valueFor(const SettingInfo& cut, double number) {
    return cut.type == ValueType::Integer ? Value(static_cast<std::int64_t>(number)) : Value(number);
}

std::optional<double> limitOf(const SettingInfo& cut, const Study& study) {
    const std::vector<double> numbers = numbersIn(study.value(cut.key));
    return numbers.empty() ? std::nullopt : std::optional(numbers.front());
}

double roundedLooser(const SettingInfo& cut, double exact) {
    constexpr int digits = 3;
    const double nearest = withDigits(digits, exact), looser = isLowerLimit(cut) ? -1 : 1;
    if (cut.type == ValueType::Integer || nearest == exact)
        return exact;
    const double lastPlace = std::pow(10.0, std::floor(std::log10(std::abs(exact))) + 1 - digits);
    const double rounded = looser * (nearest - exact) > 0 ? nearest : withDigits(digits, nearest + looser * lastPlace);
    return std::clamp(rounded, cut.range.low, cut.range.high);
}

std::string quotedLabel(const SettingInfo& setting) {
    return fmt::format("“{}”", setting.label);
}

std::string amountText(const SettingInfo& cut, double number) {
    std::string text = fmt::format("{}{}", number < 0 ? "−" : "",
                                   std::abs(cut.type == ValueType::Integer ? number : withDigits(4, number)));
    if (&cut == &settings::cotThetaMax) // its form takes |η|
        return fmt::format("{} (|η| {:.3g})", text, std::asinh(number));
    return cut.unit.empty() ? text : fmt::format("{} {}", text, cut.unit);
}

std::string limitText(const SettingInfo& cut, double limit) {
    return fmt::format("{}, which is {}", quotedLabel(cut), amountText(cut, limit));
}

} // namespace seedbed
