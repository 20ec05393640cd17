#include "compute/analysis/compare/compare.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/run/report_format.h"

#include <cmath>

namespace seedbed {
namespace {

/// JSON has no infinity, so that is text, as a layout or a table is.
Json settingJson(const Value& value) {
    return std::visit(
        [&]<class T>(const T& held) -> Json {
            if constexpr (std::is_same_v<T, Unset>)
                return nullptr;
            else if constexpr (std::is_same_v<T, Layout> || std::is_same_v<T, SettingRows>)
                return toText(value);
            else if constexpr (std::is_same_v<T, double>)
                return std::isfinite(held) ? Json(held) : Json(toText(value));
            else
                return held;
        },
        value);
}

Json estimateJson(const std::optional<Estimate>& estimate) {
    if (!estimate)
        return nullptr;
    return {{"value", estimate->value},
            {"interval", {estimate->interval.low, estimate->interval.high}},
            {"particles", estimate->particles}};
}

Json profileJson(const Profile& profile) {
    Json bins = Json::array();
    for (const auto& [low, high, reference, current] : profile)
        bins.push_back(
            {{"low", low}, {"high", high}, {"reference", estimateJson(reference)}, {"current", estimateJson(current)}});
    return bins;
}

Json figuresJson(const Comparison& comparison) {
    Json figures;
    for (const auto& [before, after] : comparison.metrics) {
        Json& figure = figures[after.metric->key];
        if (after.metric->isQuotient()) // NaN is written as null
            figure = {
                {"reference", before.value()}, {"current", after.value()}, {"change", after.value() - before.value()}};
        else
            figure = {{"reference", before.count()},
                      {"current", after.count()},
                      {"change", static_cast<std::int64_t>(after.count() - before.count())}};
    }
    return figures;
}

Json comparisonJson(const Comparison& comparison) {
    Json json;
    json["reference"] = comparison.referenceName;
    json["current"] = comparison.currentName;
    json["figures"] = figuresJson(comparison);
    json["settings"] = Json::object();
    for (const auto& [key, reference, current] : comparison.settings)
        json["settings"][key] = {{"reference", settingJson(reference)}, {"current", settingJson(current)}};
    json["particles"] = nullptr;
    if (const auto& particles = comparison.particles)
        json["particles"] = {{"shared_targets", particles->sharedTargets},
                             {"unshared_targets", particles->unsharedTargets},
                             {"gained", jsonOfRows(particles->gained)},
                             {"lost", jsonOfRows(particles->lost)}};
    json["against_eta"] = {{"efficiency", profileJson(comparison.efficiencyEta)},
                           {"acceptance", profileJson(comparison.acceptance)},
                           {"layers", profileJson(comparison.layers)}};
    json["against_pt"]["efficiency"] = profileJson(comparison.efficiencyPt);
    json["reasons"] = Json::object();
    for (const auto& [reason, reference, current, profile] : comparison.losses)
        json["reasons"][reason] = {
            {"reference", reference}, {"current", current}, {"against_eta", profileJson(profile)}};
    json["notes"] = comparison.notes;
    return json;
}

} // namespace

std::string toJson(const Comparison& comparison) {
    return toJson({&comparison, 1});
}

std::string toJson(std::span<const Comparison> comparisons) {
    Json json = jsonHead("compare", {});
    json.erase("inputs");
    json.update(comparisonJson(comparisons.front()));
    for (const Comparison& further : comparisons.subspan(1))
        json["further"].push_back(comparisonJson(further));
    return jsonText(json);
}

} // namespace seedbed
