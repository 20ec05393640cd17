#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "app/with_devices.h"
#include "compute/analysis/measure/measure.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/run/report_format.h"
#include "compute/engine/run/session.h"
#include "compute/input/dataset/first_events.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/tracks/following_stage.h"

namespace seedbed::app {
namespace {

/// All but numbers are the text that `--set` takes.
Json jsonOfSetting(const Value& value) {
    if (const auto* number = std::get_if<double>(&value))
        return *number;
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    return numbers ? Json(*numbers) : Json(toText(value));
}

Json measuredJson(const MeasuredDetector& measured, const Dataset& data, EventRange events) {
    Json json = jsonHead("measure", data.files);
    json["from"] = measured.fromTruth ? "truth" : "tracks";
    json["events"] = events.size();
    json["tracks"] = measured.tracks;
    json["settings"] = Json::object();
    for (const auto& [key, value] : measured.settings)
        json["settings"][key] = jsonOfSetting(value);
    json["layers"] = jsonOfRows(measured.layers);
    json["notes"] = measured.notes;
    return json;
}

} // namespace

void measure(const Options& options, std::string_view from) {
    const MeasureFrom source =
        from == "truth" ? MeasureFrom::Truth : (from == "tracks" ? MeasureFrom::Tracks : MeasureFrom::Auto);
    Study study = studyFrom(options);
    const std::optional<DeviceInfo> device = bestOf(chooseDevices(options.device));
    requireValid(validate(study, jobs::tracks, nullptr, device));
    const std::shared_ptr<const Dataset> data = loadInput(study);
    requireValid(validate(study, jobs::tracks, data.get(), device));
    printWarnings(data->warnings);
    const EventRange events = firstEventsWith(hitsToMeasureWith, *data, eventsFrom(options, data->events.size()));

    MeasuredDetector measured;
    withDevices(options, selfTestsFor(jobs::tracks, study, *data), study, "measure", [&](auto devices, auto warnings) {
        printWarnings(warnings);
        Session session;
        session.useDevices({devices.begin(), devices.end()});
        session.useData(data, study);
        measured = measureDetector(session.select(events, study, interruption()), source);
    });
    printResult(options.json ? jsonText(measuredJson(measured, *data, events)) : studyFileText(measured));
}

} // namespace seedbed::app
