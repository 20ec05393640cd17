#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "app/outputs.h"
#include "app/with_devices.h"
#include "compute/analysis/tune/record.h"
#include "compute/analysis/tune/report.h"
#include "compute/analysis/tune/table.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

namespace seedbed::app {
namespace {

constexpr std::size_t mostFrontPrinted = 9;

TuneRequest tuneRequestFrom(const Options& options, const TuneOptions& own) {
    const SweepRequest sample = sampleFrom(options);
    const Goal goal = goalFrom(*sample.of, own.goal, own.maximized, own.minimized, own.requirements);
    TuneRequest request{.sample = sample,
                        .goal = goal,
                        .trials = own.trials,
                        .randomSeed = own.randomSeed,
                        .holdsOut = options.holdout != "none"};
    for (const std::string_view varied : own.varied) {
        const std::size_t equals = std::min(varied.find('='), varied.size());
        request.varied.emplace_back(trimmed(varied.substr(0, equals)),
                                    varied.substr(std::min(equals + 1, varied.size())));
    }
    return request;
}

/// Trials of the front at even steps, from the best objective to the worst.
std::string frontText(const Tune& tune) {
    const Sweep sweep = asSweep(tune);
    const std::vector<std::size_t> front = frontInOrder(tune, sweep);
    const std::size_t count = std::min(front.size(), mostFrontPrinted);
    if (count < 2)
        return {};
    std::vector<std::size_t> shown(count);
    for (std::size_t i = 0; i < count; ++i)
        shown[i] = front[i * (front.size() - 1) / (count - 1)];
    return fmt::format("The front of trade-offs has {}{}:\n{}\n", counted(front.size(), "trial"),
                       count < front.size() ? ", among them" : "", alignedText(briefTrialsTable(tune, sweep, shown)));
}

std::string outcomeText(const Tune& tune) {
    return frontText(tune) + (tune.influences.empty() ? "" : alignedText(influenceTable(tune)) + "\n") + toText(tune);
}

} // namespace

void tuneSettings(Options options, const TuneOptions& own) {
    TuneRequest request = tuneRequestFrom(options, own);
    if (!request.holdsOut)
        options.holdout.clear();
    options.force |= own.continues;
    SweepRequest& sample = request.sample;
    const std::optional<TuneHistory> earlier =
        own.continues ? std::optional(loadTuneHistory(options.out, *sample.of)) : std::nullopt;
    requireRoomForOutputs(options, sample.study, {});
    if (!options.out.empty())
        requireRoomForTune(options.out, guardOf(options, sample.study));
    loadSample(sample, options);

    Tune tune;
    withDevices(options, selfTestsFor(request), sample.study, "tune", [&](auto devices, auto warnings) {
        printWarnings(warnings);
        tune = runTune(request, devices.empty() ? nullptr : devices.data(), interruptibleProgress("trial"), {},
                       earlier ? &*earlier : nullptr);
    });
    printWarnings(tuneWarnings(tune));
    if (!options.out.empty())
        saveTune(tune, options.out, overwriteFrom(options));
    if (tune.winner || !tune.complete)
        printResult(options.json ? toJson(tune) : outcomeText(tune));
    requireSoundTune(tune);
    if (!tune.complete)
        throw Error(Failure::Run, options.out.empty() ? "The tune was interrupted, so its results are partial."
                                                      : "The tune was interrupted. Add --continue to go on with it.");
}

} // namespace seedbed::app
