#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "app/outputs.h"
#include "app/with_devices.h"
#include "compute/analysis/sweep/report.h"
#include "compute/analysis/sweep/table.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

namespace seedbed::app {
namespace {

/// A longer sweep prints only its best points.
constexpr std::size_t mostPointsPrinted = 50;

SweepPlan planFrom(const SweepOptions& own) {
    std::vector<SweepAxis> axes;
    for (const std::string_view varied : own.varied) {
        const std::size_t equals = varied.find('=');
        if (equals == std::string_view::npos)
            throw InputError(fmt::format("--vary {} has no values", varied),
                             "Write --vary KEY=A,B,C or --vary KEY=FROM:TO:COUNT");
        axes.push_back(parseAxis(trimmed(varied.substr(0, equals)), varied.substr(equals + 1)));
    }
    return own.random > 0 ? planRandom(axes, own.random, own.randomSeed) : planCombinations(axes);
}

std::string pointsText(const Sweep& sweep) {
    const std::vector<std::size_t> tried = sweep.triedPoints();
    std::vector<std::size_t> best = sweep.bestPoints();
    if (tried.size() <= mostPointsPrinted || best.empty())
        return alignedText(briefSweepTable(sweep, tried));
    std::ranges::stable_sort(best, std::greater(), [&](std::size_t point) {
        return sweep.points[point].swept.score.value_or(Score()).efficiency().counts.value();
    });
    return alignedText(briefSweepTable(sweep, best)) +
           fmt::format("These are the best of {}; --out writes them all.\n", counted(tried.size(), "point"));
}

} // namespace

void sweepSettings(const Options& options, const SweepOptions& own) {
    SweepRequest request = sampleFrom(options);
    request.plan = planFrom(own);
    requireRoomForOutputs(options, request.study, {});
    if (!options.out.empty())
        requireRoomForSweep(options.out, guardOf(options, request.study));
    loadSample(request, options);

    Sweep sweep;
    withDevices(
        options, selfTestsFor(request, interruption()), request.study, "sweep", [&](auto devices, auto warnings) {
            printWarnings(warnings);
            sweep = runSweep(request, devices.empty() ? nullptr : devices.data(), interruptibleProgress("point"));
        });
    printWarnings(sweepWarnings(sweep));
    if (sweep.complete && sweep.scoredCount() == 0)
        throw InputError("No point of the sweep could run", "Mend the settings that the warnings name");

    if (!options.out.empty())
        saveSweep(sweep, options.out, overwriteFrom(options));
    printResult(options.json ? toJson(sweep) : pointsText(sweep) + "\n" + toText(sweep));
    if (const std::optional<std::string> difference = findDifference(sweep))
        throw Error(Failure::Verification, *difference);
    if (!sweep.complete)
        throw Error(Failure::Run, "The sweep was interrupted, so its results are partial.");
}

} // namespace seedbed::app
