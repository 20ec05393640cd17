#include "compute/analysis/sweep/report.h"

#include "compute/analysis/sweep/table.h"
#include "compute/base/core/text.h"
#include "compute/base/device/device_info.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/run/report_format.h"
#include "compute/input/tables/csv_writer.h"

namespace seedbed {
namespace {

constexpr std::size_t mostProblemsListed = 10;

/// Lists the first few of the points that have something to say under `words`, and counts the others.
void addPointWarnings(std::vector<std::string>& warnings, const Sweep& sweep, Trial SweepPoint::* trial,
                      std::string Trial::* words, std::string_view verb, std::size_t most) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < sweep.points.size(); ++i)
        if (const std::string& text = sweep.points[i].*trial.*words; !text.empty() && ++count <= most)
            warnings.push_back(fmt::format("The point {} {}: {}", sweep.request->plan.describe(i), verb, text));
    if (count > most)
        warnings.push_back(
            fmt::format("The same goes for {}; the sweep table has the words.", counted(count - most, "more point")));
}

std::string headline(const Score& score) {
    if (!score.metrics.has(score.of->efficiency))
        return score.countText();
    return fmt::format("efficiency {}, fake rate {}, {} fakes per target, {}", briefText(score.efficiency()),
                       briefText(score.fakeRate()), fakesPerTargetText(score), score.countText());
}

} // namespace

std::vector<std::string> sweepWarnings(const Sweep& sweep) {
    std::vector<std::string> warnings = sweep.request->data->warnings;
    std::ranges::copy(sweep.request->plan.warnings, std::back_inserter(warnings));
    addPointWarnings(warnings, sweep, &SweepPoint::swept, &Trial::problem, "did not run", mostProblemsListed);
    addPointWarnings(warnings, sweep, &SweepPoint::heldOut, &Trial::problem, "did not run on the held-out events",
                     mostProblemsListed);
    addPointWarnings(warnings, sweep, &SweepPoint::swept, &Trial::caution, "needs care", 1);
    if (sweep.request->verify && sweep.device == referenceName)
        warnings.emplace_back(selfVerificationWarning);
    if (!sweep.complete)
        warnings.push_back(fmt::format("The sweep was stopped after {} of {}.", withCommas(sweep.triedPoints().size()),
                                       counted(sweep.points.size(), "point")));
    return warnings;
}

std::optional<std::string> findDifference(const Sweep& sweep) {
    for (std::size_t i = 0; i <= sweep.points.size(); ++i) {
        const bool isBase = i == sweep.points.size();
        const SweepPoint& point = isBase ? sweep.base : sweep.points[i];
        for (const Trial* trial : {&point.swept, &point.heldOut})
            if (!trial->difference.empty())
                return fmt::format("{} differs from the reference at {}: {}.", sweep.device,
                                   isBase ? "the starting settings" : sweep.request->plan.describe(i),
                                   trial->difference);
    }
    return std::nullopt;
}

std::string toJson(const Sweep& sweep) {
    const SweepRequest& request = *sweep.request;
    Json json = jsonHead("sweep", request.data->files);
    json["device"] = sweep.device;
    json["events"] = request.sweptCount();
    json["holdout_events"] = request.holdout.size();
    json["of"] = request.of->name;
    json["varied"] = request.plan.keys;
    json["complete"] = sweep.complete;
    json["start"] = jsonOfRows(startTable(sweep))[0];
    json["points"] = jsonOfRows(sweepTable(sweep));
    json["skipped"] = request.data->skipped;
    json["warnings"] = sweepWarnings(sweep);
    json["timings_ms"] = {{"read", std::round(request.data->readMs)}, {"sweep", std::round(sweep.ms)}};
    if (request.verify)
        json["verified"] = !findDifference(sweep);
    return jsonText(json);
}

std::string toText(const Sweep& sweep) {
    const SweepRequest& request = *sweep.request;
    std::string text = labelled("device", sweep.device);
    text += labelled("swept", fmt::format("{} of {} on {}, in {:.2f} s", withCommas(sweep.scoredCount()),
                                          counted(sweep.points.size(), "point"), counted(request.sweptCount(), "event"),
                                          sweep.ms / 1000));
    if (const std::size_t best = sweep.bestPoints().size(); best > 0)
        text += labelled("best", counted(best, "point") + " that nothing beats in efficiency and fakes per target");
    else if (sweep.base.best && sweep.scoredCount() > 0)
        text += labelled("best", "none: the start beats every point in efficiency and fakes per target");
    if (sweep.base.swept.score)
        text += labelled("start", headline(*sweep.base.swept.score));
    if (sweep.base.heldOut.score)
        text += labelled("start, held out", fmt::format("{} on {}", headline(*sweep.base.heldOut.score),
                                                        counted(request.holdout.size(), "event")));
    if (request.verify)
        text += verifiedLine(!findDifference(sweep), sweep.device);
    return text;
}

void saveSweep(const Sweep& sweep, const std::filesystem::path& folder, Overwrite overwrite) {
    StagedResult staged(folder, overwrite, sweep.request->data->files);
    writeCsv(sweepTable(sweep), staged.path() / tableFileName(sweepTableName));
    staged.commit(sweep.request->study, toJson(sweep));
}

} // namespace seedbed
