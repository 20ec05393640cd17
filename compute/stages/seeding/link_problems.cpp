#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/base/device/tuning.h"
#include "compute/stages/seeding/links.h"
#include "compute/stages/seeding/settings.h"

#include <fmt/core.h>

#include <numbers>

namespace seedbed {
namespace {

/// The hits that the search of one event looks at, if they were spread evenly over each layer.
double estimateLinkSteps(const Event& event, const Layout& layout, const shared::LinkCuts& cuts, double bins,
                         double phiBins, double pairsPerStep) {
    const auto hitsIn = [&](std::size_t layer) -> double {
        return event.layerStarts[layer + 1] - event.layerStarts[layer];
    };
    const auto hitsWithin = [&](std::size_t layer, Axis axis, double extraAlong, double extraAround) {
        const double along =
            layout[layer].axis == axis ? 2.0 * cuts.reach / (layout[layer].max - layout[layer].min) : 1;
        return hitsIn(layer) * std::min(1.0, along + extraAlong) *
               std::min(1.0, cuts.phi / std::numbers::pi + extraAround);
    };
    double steps = 0;
    for (std::size_t layer = cuts.layerGap; layer + cuts.layerGap < layout.size(); ++layer) {
        const Axis axis = layout[layer].axis;
        const double candidatesBelow = hitsWithin(layer - cuts.layerGap, axis, 0, 0);
        const double seenBelow = hitsWithin(layer - cuts.layerGap, axis, 1 / bins, 1 / phiBins);
        const double seenAbove = hitsWithin(layer + cuts.layerGap, axis, 1 / bins, 1 / phiBins);
        steps += hitsIn(layer) * (2 * seenBelow + (2 + candidatesBelow / pairsPerStep) * seenAbove);
    }
    return steps;
}

LinkTuning linkSpeeds(const std::optional<DeviceInfo>& device) {
    constexpr double referenceStepsPerCore = 5e7;
    return device ? tuningFor(*device).links
                  : LinkTuning{.pairsPerStep = 1, .stepsPerSecond = referenceStepsPerCore * coreCount()};
}

} // namespace

std::vector<Problem> findLinkProblems(const Study& study, const Dataset& data,
                                      const std::optional<DeviceInfo>& device) {
    const shared::LinkCuts cuts = planLinks(study, data.layout).cuts;
    // Each of a seed's three hits must have chosen a pair, so a seed spans five layers.
    if (const std::size_t needed = 4 * std::size_t{cuts.layerGap} + 1; needed > data.layout.size())
        return {{std::string(settings::rowGap.key),
                 fmt::format("With this gap a seed needs {}, and the input has {}. {}.", counted(needed, "layer"),
                             withCommas(data.layout.size()),
                             data.layout.size() >= 5 ? fmt::format("Lower it to {}", (data.layout.size() - 1) / 4)
                                                     : "Use triplets, or set input.columns.layer")}};

    if (!data.fullest)
        return {};
    const LinkTuning speeds = linkSpeeds(device);
    const double steps = estimateLinkSteps(*data.fullest, data.layout, cuts, study[settings::gridBins],
                                           study[settings::gridPhiBins], speeds.pairsPerStep);
    const double minutes = steps / speeds.stepsPerSecond / 60;
    if (minutes < 1)
        return {};
    return {{std::string(settings::linkPhi.key),
             fmt::format(
                 "These windows hold so many hits that one event may take {}. Lower this or {}, or use a finer grid.",
                 counted(std::llround(minutes), "minute"), settings::linkReach.key),
             Severity::Caution}};
}

} // namespace seedbed
