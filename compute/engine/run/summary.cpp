#include "compute/engine/run/summary.h"

#include "compute/base/core/text.h"
#include "compute/engine/run/report_format.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/track_truth/judging.h"

namespace seedbed {
namespace {

void addMetricFields(Json& json, const Measurement& measured) {
    const Metric& metric = *measured.metric;
    if (!metric.isQuotient()) {
        json[metric.key] = metric.kind == MetricKind::Count ? Json(measured.count()) : Json(briefText(measured));
        return;
    }
    json[metric.key] = measured.value(); // NaN is written as null
    json["rate_counts"][metric.key] = {{"part", measured.counts.part}, {"whole", measured.counts.whole}};
    if (metric.range)
        json[metric.key + "_range"] = measured.range ? Json{measured.range->low, measured.range->high} : Json();
}

std::string originLines(const SettingsOrigin& origin) {
    return (origin.preset.empty() ? "" : labelled("preset", origin.preset + ", " + origin.presetNote)) +
           (origin.field ? labelled("field", fmt::format("{} T, {}", *origin.field, origin.fieldNote)) : "");
}

std::string stageLines(const Summary& summary, const Metrics& shown, const Stage& stage) {
    std::string text;
    for (const Metric& metric : stage.metrics)
        if (const Measurement* measured = shown.find(metric.key))
            text += labelled(lowerCase(metric.label), toText(*measured));
    if (stage.lines && !text.empty())
        text = stage.lines(shown);
    const auto facts = summary.lines.find(std::string(stage.id.name));
    return facts == summary.lines.end() ? text : facts->second + text;
}

std::string deviceLines(const Summary& summary) {
    if (summary.devices.size() < 2)
        return labelled("device", summary.device);
    std::string text;
    for (const DeviceWork& work : summary.devices)
        text += labelled("device", fmt::format("{}: {}{}", work.name, counted(work.events, "event"),
                                               work.retired ? ", then retired" : ""));
    return text;
}

} // namespace

std::string toJson(const Summary& summary) {
    Json json = jsonHead(summary.supplement ? summary.supplement->command() : summary.job.name, summary.inputs);
    json["device"] = summary.device;
    json["devices"] = Json::array();
    for (const DeviceWork& work : summary.devices)
        json["devices"].push_back({{"name", work.name},
                                   {"events", work.events},
                                   {"batches", work.batches},
                                   {"busy_ms", std::round(work.busyMs * 1000) / 1000},
                                   {"state", work.state()}});
    json["peak_device_bytes"] = summary.peakDeviceBytes;
    json["events"] = summary.events;
    json["event_range"] = {summary.eventRange.first, summary.eventRange.end};
    json["preset"] = summary.origin.preset.empty() ? Json() : Json(summary.origin.preset);
    if (summary.origin.field)
        json["field"] = *summary.origin.field;
    if (!summary.truthCuts.empty())
        json["truth_cuts"] = summary.truthCuts;
    if (!summary.truthCoverage.empty())
        json["truth_coverage"] = summary.truthCoverage;
    for (const Measurement& measured : summary.metrics.all())
        addMetricFields(json, measured);
    if (summary.supplement)
        summary.supplement->addFields(json);
    json["skipped"] = summary.skipped;
    json["warnings"] = summary.warnings;
    for (const std::string& step : timedSteps())
        json["timings_ms"][step] = std::round(msOf(summary.timingsMs, step) * 1000) / 1000;
    if (summary.verified)
        json["verified"] = *summary.verified;
    return jsonText(json);
}

std::string toText(const Summary& summary) {
    std::string text = deviceLines(summary);
    text += labelled("input", fmt::format("{}, {}, {}", counted(summary.events, "event"),
                                          counted(summary.metrics["hits"].count(), "hit"),
                                          counted(summary.metrics["layers"].count(), "layer")));
    text += originLines(summary.origin);
    const Metrics shown = shownMetrics(summary.metrics);
    for (const Stage* stage : declaredStages())
        text += stageLines(summary, shown, *stage);
    if (summary.supplement)
        text += summary.supplement->lines();
    std::vector<std::string> times;
    for (const std::string& step : timedSteps())
        if (const double ms = msOf(summary.timingsMs, step); ms >= 0.005)
            times.push_back(fmt::format("{} {:.{}f}", step, ms, ms < 10 ? 2 : 0));
    text += labelled("time in ms", joined(times));
    if (summary.verified)
        text += verifiedLine(*summary.verified, summary.device);
    return text;
}

} // namespace seedbed
