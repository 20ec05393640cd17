#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "compute/base/core/text.h"
#include "compute/engine/run/report_format.h"
#include "compute/input/geometry/geometry.h"
#include "compute/stages/truth/evidence_problems.h"

#include <fmt/core.h>

namespace seedbed::app {
namespace {

struct Census {
    std::uint64_t hits = 0;
    std::vector<std::uint64_t> layerHits;
    std::uint64_t eventsWithTruth = 0;
    std::uint64_t particles = 0;
};

Census takeCensus(const Dataset& data) {
    Census census{.layerHits = data.layerHits};
    census.layerHits.resize(data.layout.size());
    for (const EventEntry& event : data.events) {
        census.hits += event.hitCount;
        census.eventsWithTruth += event.hasTruth ? 1 : 0;
        census.particles += event.particleCount;
    }
    return census;
}

Json infoJson(const Dataset& data, const Census& census) {
    Json json = jsonHead("info", data.files);
    json["input_format"] = data.format;
    json["events"] = data.events.size();
    json["hits"] = census.hits;
    json["layers"] = data.layout.size();
    json["truth"] = census.eventsWithTruth > 0;
    json["particles"] = census.particles;
    json["measured_field"] = data.evidence.field ? Json(data.evidence.field->tesla) : Json();
    json["detector"] = data.geometry ? Json(data.geometry->source) : Json();
    if (data.geometry)
        json.update({{"modules", data.geometry->moduleCount()},
                     {"other_shapes", data.geometry->otherShapeCount()},
                     {"hits_off_module", data.hitsOffModule}});
    json["columns"] = Json::array();
    for (const Field& field : data.schema)
        json["columns"].push_back({{"name", field.name}, {"type", describe(field.type)}});
    json["layout"] = Json::array();
    for (std::size_t i = 0; i < data.layout.size(); ++i) {
        const Layer& layer = data.layout[i];
        json["layout"].push_back({{"layer", i},
                                  {"volume_id", layer.volumeId},
                                  {"layer_id", layer.layerId},
                                  {"axis", nameOf(layer.axis)},
                                  {"min", layer.min},
                                  {"max", layer.max},
                                  {"hits", census.layerHits[i]}});
    }
    json["skipped"] = data.skipped;
    json["warnings"] = data.warnings;
    json["timings_ms"]["read"] = data.readMs;
    return json;
}

std::string detectorText(const Dataset& data) {
    if (!data.geometry)
        return "none";
    return fmt::format("{}: {} ({} of a shape that is not modelled), {}; {} off their modules", data.geometry->source,
                       counted(data.geometry->moduleCount(), "module"), withCommas(data.geometry->otherShapeCount()),
                       counted(data.geometry->passiveSurfaces, "passive surface"), counted(data.hitsOffModule, "hit"));
}

std::string infoText(const Dataset& data, const Census& census) {
    std::vector<std::string> columns;
    columns.reserve(data.schema.size());
    for (const Field& field : data.schema)
        columns.push_back(fmt::format("{} ({})", field.name, describe(field.type)));
    const std::string numbers =
        data.events.empty() ? ""
                            : fmt::format(", numbered {} to {}", data.events.front().number, data.events.back().number);
    std::string text =
        labelled("format", data.files.empty() ? data.format
                                              : fmt::format("{}, {}", data.format, counted(data.files.size(), "file")));
    text += labelled("events", withCommas(data.events.size()) + numbers);
    text += labelled("hits",
                     withCommas(census.hits) + (data.exactPositions ? ", at the simulation's exact positions" : ""));
    text += labelled("columns", joined(columns));
    text +=
        labelled("truth", census.eventsWithTruth == 0 ? "none"
                                                      : fmt::format("{} in {}", counted(census.particles, "particle"),
                                                                    counted(census.eventsWithTruth, "event")));
    if (const std::optional<MeasuredField>& field = data.evidence.field)
        text +=
            labelled("field", fmt::format("{:.3f} ± {:.3f} T, as the true tracks bend", field->tesla, field->error));
    text += labelled("detector", detectorText(data));
    text += labelled("layers", withCommas(data.layout.size()));
    if (!data.layout.empty())
        text += "\nlayer  volume_id  layer_id  axis    min mm    max mm         hits\n";
    for (std::size_t i = 0; i < data.layout.size(); ++i) {
        const Layer& layer = data.layout[i];
        text += fmt::format("{:5} {:10} {:9} {:>5} {:9.1f} {:9.1f} {:>12}\n", i, layer.volumeId, layer.layerId,
                            nameOf(layer.axis), layer.min, layer.max, withCommas(census.layerHits[i]));
    }
    return text;
}

} // namespace

void describeInput(const Options& options) {
    Study study = studyFrom(options);
    Dataset data = *loadInput(study);
    for (const Problem& problem : findEvidenceProblems(study, data.evidence))
        data.warnings.push_back(toText(problem));
    const Census census = takeCensus(data);
    printWarnings(data.warnings);
    printResult(options.json ? jsonText(infoJson(data, census)) : infoText(data, census));
}

} // namespace seedbed::app
