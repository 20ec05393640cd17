#include "compute/engine/run/summary.h"

#include "compute/base/core/text.h"
#include "compute/engine/run/report_format.h"

namespace seedbed {
namespace {

constexpr std::array<std::pair<const char*, double Timings::*>, 11> timedSteps{{{"read", &Timings::read},
                                                                                {"compile", &Timings::compile},
                                                                                {"upload", &Timings::upload},
                                                                                {"misalign", &Timings::misalign},
                                                                                {"select", &Timings::select},
                                                                                {"grid", &Timings::grid},
                                                                                {"booklet", &Timings::booklet},
                                                                                {"explain", &Timings::explain},
                                                                                {"fold", &Timings::fold},
                                                                                {"write", &Timings::write},
                                                                                {"total", &Timings::total}}};

std::string_view nameOf(Strategy strategy) {
    return settings::gridStrategy.choices[static_cast<std::size_t>(strategy)];
}

void addBookletFields(Json& json, const BookletFigures& figures) {
    json["pairs"] = figures.pairs;
    json["triplets"] = figures.triplets;
    json["seeds"] = figures.seeds;
    if (!figures.truth)
        return;
    const TruthFigures& truth = *figures.truth;
    json["targets"] = truth.targets;
    json["found"] = truth.found;
    json["unknown_seeds"] = truth.unknownSeeds;
    for (const auto& [name, rate] : {std::pair{"efficiency", truth.efficiency()},
                                     {"acceptance", truth.acceptance()},
                                     {"fake_rate", truth.fakeRate()},
                                     {"duplicate_rate", truth.duplicateRate()}}) {
        json[name] = rate.value() ? Json(*rate.value()) : Json();
        json["rate_counts"][name] = {{"part", rate.part}, {"whole", rate.whole}};
    }
    for (const auto& [name, range] :
         {std::pair{"efficiency_range", truth.efficiencyRange()}, {"fake_rate_range", truth.fakeRateRange()}})
        json[name] = range ? Json{range->low, range->high} : Json();
}

/// Unknown seeds can leave a rate far less certain than its interval says.
std::string rateText(Rate rate, const std::optional<Interval>& range) {
    const std::string wide = wideRangeText(range);
    if (wide.empty())
        return toText(rate);
    return fmt::format("{} with the unknown seeds counted both ways; without them {}", wide, toText(rate));
}

std::string originLines(const SettingsOrigin& origin) {
    return (origin.preset.empty() ? "" : labelled("preset", origin.preset + ", " + origin.presetNote)) +
           (origin.field ? labelled("field", fmt::format("{} T, {}", *origin.field, origin.fieldNote)) : "");
}

std::string bookletLines(const BookletFigures& figures, std::string_view truthCuts) {
    std::string text =
        labelled("found", fmt::format("{}, {}, {}", counted(figures.pairs, "pair"),
                                      counted(figures.triplets, "triplet"), counted(figures.seeds, "seed")));
    if (!figures.truth)
        return text;
    text += labelled("targets", truthCuts);
    text += labelled("efficiency", rateText(figures.truth->efficiency(), figures.truth->efficiencyRange()));
    text += labelled("acceptance", toText(figures.truth->acceptance()));
    text += labelled("fake rate", rateText(figures.truth->fakeRate(), figures.truth->fakeRateRange()));
    text += labelled("duplicate rate", toText(figures.truth->duplicateRate()));
    if (figures.truth->unknownSeeds > 0)
        text += labelled("unknown", counted(figures.truth->unknownSeeds, "seed") + " with an unlabelled hit");
    return text;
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

Timings& Timings::operator+=(const Timings& more) {
    for (const auto& [name, step] : timedSteps)
        this->*step += more.*step;
    return *this;
}

GridFigures& GridFigures::operator+=(const GridFigures& more) {
    inputHits += more.inputHits;
    hits += more.hits;
    below += more.below;
    above += more.above;
    strategy = std::max(strategy, more.strategy);
    return *this;
}

std::string toJson(const Summary& summary) {
    Json json = jsonHead(summary.supplement ? summary.supplement->command() : nameOf(summary.job), summary.inputs);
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
    json["input_hits"] = summary.grid.inputHits;
    json["hits"] = summary.grid.hits;
    json["layers"] = summary.layers;
    json["preset"] = summary.origin.preset.empty() ? Json() : Json(summary.origin.preset);
    if (summary.origin.field)
        json["field"] = *summary.origin.field;
    json["below"] = summary.grid.below;
    json["above"] = summary.grid.above;
    json["strategy"] = nameOf(summary.grid.strategy);
    if (const auto& detector = summary.detector)
        json.update({{"modules", detector->modules},
                     {"other_shapes", detector->otherShapes},
                     {"moved_modules", detector->movedModules},
                     {"hits_off_module", detector->hitsOffModule}});
    if (summary.booklet)
        addBookletFields(json, *summary.booklet);
    if (summary.supplement)
        summary.supplement->addFields(json);
    if (summary.groups)
        json["groups"] = *summary.groups;
    json["skipped"] = summary.skipped;
    json["warnings"] = summary.warnings;
    for (const auto& [name, step] : timedSteps)
        json["timings_ms"][name] = std::round(summary.timingsMs.*step * 1000) / 1000;
    if (summary.verified)
        json["verified"] = *summary.verified;
    return jsonText(json);
}

std::string toText(const Summary& summary) {
    std::string text;
    text += deviceLines(summary);
    text += labelled("input", fmt::format("{}, {}, {}", counted(summary.events, "event"),
                                          counted(summary.grid.hits, "hit"), counted(summary.layers, "layer")));
    if (summary.grid.inputHits != summary.grid.hits)
        text += labelled("left out", counted(summary.grid.inputHits - summary.grid.hits, "hit"));
    if (summary.grid.below + summary.grid.above > 0)
        text += labelled("out of range", fmt::format("{} below, {} above", withCommas(summary.grid.below),
                                                     withCommas(summary.grid.above)));
    text += originLines(summary.origin);
    text += labelled("strategy", nameOf(summary.grid.strategy));
    if (const auto& detector = summary.detector) {
        text += labelled("modules", fmt::format("{}, of which {} moved and {} have a shape that is not modelled",
                                                withCommas(detector->modules), withCommas(detector->movedModules),
                                                withCommas(detector->otherShapes)));
        text += labelled("off module", counted(detector->hitsOffModule, "hit"));
    }
    if (summary.booklet)
        text += bookletLines(*summary.booklet, summary.truthCuts);
    if (summary.supplement)
        text += summary.supplement->lines();
    if (summary.groups)
        text += labelled("groups", withCommas(*summary.groups));
    std::vector<std::string> times;
    for (const auto& [name, step] : timedSteps)
        if (const double ms = summary.timingsMs.*step; ms >= 0.005)
            times.push_back(fmt::format("{} {:.{}f}", name, ms, ms < 10 ? 2 : 0));
    text += labelled("time in ms", joined(times));
    if (summary.verified)
        text += verifiedLine(*summary.verified, summary.device);
    return text;
}

} // namespace seedbed
