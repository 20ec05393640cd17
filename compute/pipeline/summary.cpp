#include "compute/pipeline/summary.h"

#include "compute/core/text.h"
#include "compute/pipeline/report_format.h"

namespace seedbed {
namespace {

constexpr std::array<std::pair<const char*, double Timings::*>, 7> timedSteps{{{"read", &Timings::read},
                                                                               {"compile", &Timings::compile},
                                                                               {"upload", &Timings::upload},
                                                                               {"grid", &Timings::grid},
                                                                               {"booklet", &Timings::booklet},
                                                                               {"fold", &Timings::fold},
                                                                               {"write", &Timings::write}}};

std::string_view nameOf(Strategy strategy) {
    return settings::gridStrategy.choices[static_cast<std::size_t>(strategy)];
}

} // namespace

Timings& Timings::operator+=(const Timings& more) {
    for (const auto& [name, step] : timedSteps)
        this->*step += more.*step;
    return *this;
}

GridFigures& GridFigures::operator+=(const GridFigures& more) {
    hits += more.hits;
    below += more.below;
    above += more.above;
    strategy = std::max(strategy, more.strategy);
    return *this;
}

std::string toJson(const Summary& summary) {
    Json json = jsonHead(nameOf(summary.job), summary.inputs);
    json["device"] = summary.device;
    json["peak_device_bytes"] = summary.peakDeviceBytes;
    json["events"] = summary.events;
    json["hits"] = summary.grid.hits;
    json["layers"] = summary.layers;
    json["below"] = summary.grid.below;
    json["above"] = summary.grid.above;
    json["strategy"] = nameOf(summary.grid.strategy);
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
    text += labelled("device", summary.device);
    text += labelled("input", fmt::format("{}, {}, {}", counted(summary.events, "event"),
                                          counted(summary.grid.hits, "hit"), counted(summary.layers, "layer")));
    if (summary.grid.below + summary.grid.above > 0)
        text += labelled("out of range", fmt::format("{} below, {} above", withCommas(summary.grid.below),
                                                     withCommas(summary.grid.above)));
    text += labelled("strategy", nameOf(summary.grid.strategy));
    std::vector<std::string> times;
    for (const auto& [name, step] : timedSteps)
        if (const double ms = summary.timingsMs.*step; ms > 0)
            times.push_back(fmt::format("{} {:.{}f}", name, ms, ms < 10 ? 2 : 0));
    text += labelled("time in ms", joined(times));
    if (summary.verified)
        text += labelled("verified", *summary.verified ? "the same bytes as the reference" : "NO");
    return text;
}

} // namespace seedbed
