#include "compute/analysis/tune/report.h"

#include "compute/analysis/sweep/report.h"
#include "compute/analysis/sweep/table.h"
#include "compute/analysis/sweep/varied.h"
#include "compute/analysis/tune/table.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/run/report_format.h"

namespace seedbed {
namespace {

/// The influential settings whose best value is beyond the first range, or at an edge that could not be moved.
struct Edges {
    std::vector<std::string> widened;
    std::vector<std::string> holding;
};

Edges edgesOf(const Tune& tune) {
    constexpr double nearEdge = 0.01;
    Edges edges;
    for (std::size_t i = 0; tune.winner && i < tune.space.dimensions.size(); ++i) {
        const Dimension& dimension = tune.space.dimensions[i];
        const Value& value = tune.best().point[i];
        const auto influence = std::ranges::find(tune.influences, i, &Influence::dimension);
        const bool isOwn = dimension.limits != dimension.range;
        if (!dimension.listed.empty() || (influence == tune.influences.end() ? isOwn : influence->share == 0))
            continue;
        const double place = dimension.placeOf(value);
        const Range allowed = settingVariedBy(dimension.key).range;
        const bool isLow =
            place < dimension.placeOf(dimension.limits.low) + nearEdge && dimension.limits.low > allowed.low;
        const bool isHigh =
            place > dimension.placeOf(dimension.limits.high) - nearEdge && dimension.limits.high < allowed.high;
        if (isLow || isHigh)
            edges.holding.push_back(dimension.key);
        else if (place < 0 || place > 1)
            edges.widened.push_back(dimension.key);
    }
    return edges;
}

/// The regions reach past the targets. A fall that must be within two standard deviations is not listed.
std::vector<std::pair<Measurement, Measurement>> fallenRegions(const Tune& tune) {
    const Product& of = *tune.request->sample.of;
    std::vector<std::pair<Measurement, Measurement>> fallen;
    for (const Metric* metric : metricsOf({&of == &products::seeds ? stages::regions : stages::trackRegions})) {
        const Measurement before = tune.history.start.outcome.score->metrics[metric->key];
        const Measurement after = tune.best().outcome.score->metrics[metric->key];
        if (before.count() > after.count() + 4) // n particles lost, and none gained, are √n deviations
            fallen.emplace_back(before, after);
    }
    return fallen;
}

std::string standingText(const Tune& tune, const TuneTrial& trial) {
    std::vector<std::string> parts{"objective " + figureText(trial.standing.objective)};
    const Score& score = *trial.outcome.score;
    if (score.metrics.has(score.of->efficiency))
        parts.push_back(fmt::format("efficiency {:.2f}%, fake rate {}", 100 * score.efficiency().value(),
                                    briefText(score.fakeRate())));
    parts.push_back(fmt::format("{}, {:.2f} ms", score.countText(), score.ms));
    return joined(parts) +
           (trial.standing.meets() || tune.judge->conditionCount() == 0 ? "" : "; misses the requirements");
}

std::string gainText(const HeldOutCheck& check) {
    const std::string size = figureText(std::abs(check.gain), 3) + " ± " + figureText(check.error, 2);
    const std::string_view verdict = check.verdict();
    if (verdict == "real")
        return "a real gain of " + size;
    if (verdict == "loss")
        return "a loss of " + size + (check.start.meets() ? "" : " against a start that misses the requirements");
    return verdict == "noise" ? "a difference of " + size + " that may be noise" : "which cannot be judged";
}

std::string checkText(const Tune& tune) {
    const HeldOutCheck& check = *tune.check;
    std::string text = check.isOfPart ? fmt::format("{}, without which trial {} was the best",
                                                    counted(check.trialRun.found.size(), "target"), check.trial + 1)
                                      : counted(tune.request->sample.holdout.size(), "other event");
    text += fmt::format("; objective {} → {}, {}", figureText(check.start.objective),
                        figureText(check.standing.objective), gainText(check));
    for (std::size_t i = 0; i < check.conditionErrors.size(); ++i)
        text += fmt::format("; {} is {}, at {}", tune.judge->conditionText(i), check.verdictOn(i),
                            figureText(check.standing.conditions[i].value, 4));
    return text;
}

void addOutcomeWarnings(std::vector<std::string>& warnings, const Tune& tune) {
    const Standing& best = tune.best().standing;
    for (std::size_t i = 0; i < best.conditions.size(); ++i)
        if (!best.conditions[i].met)
            warnings.push_back(
                fmt::format("No trial met the requirements. The best is the nearest, and misses {} with {}.",
                            tune.judge->conditionText(i), figureText(best.conditions[i].value)));
    if (const std::optional<HeldOutCheck>& check = tune.check) {
        // From a start that misses the requirements, the objective may well have to fall.
        if (check->verdict() != "real" && tune.history.start.standing.meets() &&
            tune.best().point != tune.history.start.point)
            warnings.push_back(fmt::format("On what was held out, the gain {}. Tune on more events, or keep the start.",
                                           check->verdict() == "loss" ? "is a loss" : "cannot be told from noise"));
        for (std::size_t i = 0; i < best.conditions.size(); ++i)
            if (best.conditions[i].met && check->verdictOn(i) == "missed")
                warnings.push_back(fmt::format(
                    "On what was held out, {} is missed by more than noise. Tune on more events, or leave a margin.",
                    tune.judge->conditionText(i)));
    } else if (tune.complete && tune.request->holdsOut) {
        warnings.emplace_back(
            "The gain is unchecked. That needs truth, and a second event or a goal that names the efficiency.");
    }
    if (const Edges edges = edgesOf(tune); !edges.holding.empty())
        warnings.push_back(fmt::format("The best lies at an edge of the range of {}. A wider one may do better.",
                                       joined(edges.holding)));
    if (tune.best().work > 0.9 * tune.mostWork)
        warnings.emplace_back(
            "The best takes about the most work that this tune would try. Tune again from it to go further.");
    if (!tune.caution.empty())
        warnings.push_back("The best needs care: " + std::string(trimmed(tune.caution)));
}

Json jsonOfStanding(const Tune& tune, const Standing& standing) {
    Json json{{"objective", standing.objective}, {"requirements", Json::array()}};
    for (std::size_t i = 0; i < standing.conditions.size(); ++i)
        json["requirements"].push_back({{"require", tune.judge->conditionText(i)},
                                        {"value", standing.conditions[i].value},
                                        {"met", standing.conditions[i].met}});
    return json;
}

Json jsonOfCheck(const Tune& tune) {
    const HeldOutCheck& check = *tune.check;
    Json json{{"on", check.isOfPart ? "particles" : "events"},
              {"targets", check.trialRun.found.size()},
              {"trial", check.trial + 1},
              {"start_objective", check.start.objective}};
    json.update(jsonOfStanding(tune, check.standing));
    json.update({{"gain", check.gain}, {"error", check.error}, {"verdict", check.verdict()}});
    for (std::size_t i = 0; i < check.conditionErrors.size(); ++i)
        json["requirements"][i].update({{"error", check.conditionErrors[i]}, {"verdict", check.verdictOn(i)}});
    return json;
}

void addWinnerFields(Json& json, const Tune& tune, const Table& trials) {
    json.update(jsonOfStanding(tune, tune.best().standing));
    json["best"] = jsonOfRows(trials.slice(*tune.winner, 1))[0];
    json["held_out"] = tune.check ? jsonOfCheck(tune) : Json();
    json["influences"] = Json::array();
    for (const Influence& each : tune.influences)
        json["influences"].push_back({{"key", tune.space.dimensions[each.dimension].key},
                                      {"share", each.share},
                                      {"if_set_back", jsonOfStanding(tune, each.without)}});
    const Edges edges = edgesOf(tune);
    json["widened"] = edges.widened;
    json["at_edge"] = edges.holding;
    json["fallen"] = mapped(fallenRegions(tune), [](const auto& region) { return region.first.metric->key; });
}

} // namespace

std::vector<std::string> tuneWarnings(const Tune& tune) {
    const SweepRequest& sample = tune.request->sample;
    std::vector<std::string> warnings = sample.data->warnings;
    std::ranges::copy(sample.plan.warnings, std::back_inserter(warnings));
    if (tune.winner)
        addOutcomeWarnings(warnings, tune);
    if (sample.verify && tune.device == referenceName)
        warnings.emplace_back(selfVerificationWarning);
    if (!tune.complete)
        warnings.push_back(
            fmt::format("The tune was stopped after {} of {}, so its best is unchecked. It can be continued.",
                        withCommas(tune.history.trials.size()), counted(tune.request->trials, "trial")));
    return warnings;
}

std::vector<std::pair<std::string, std::string>> tuneFindings(const Tune& tune) {
    std::vector<std::pair<std::string, std::string>> lines{{"goal", toText(tune.request->goal)},
                                                           {"start", standingText(tune, tune.history.start)}};
    if (!tune.winner)
        return lines;
    lines.emplace_back(tune.best().standing.meets() ? "best" : "nearest",
                       fmt::format("trial {}, {}", *tune.winner + 1, standingText(tune, tune.best())));
    if (tune.check)
        lines.emplace_back("held out", checkText(tune));
    const std::vector<std::string> costs = mapped(fallenRegions(tune), [](const auto& region) {
        return fmt::format("{}: {} → {}", region.first.metric->label, briefText(region.first),
                           briefText(region.second));
    });
    if (tune.best().outcome.score->metrics.has("targets"))
        lines.emplace_back("costs", costs.empty() ? "no band of |η|, pT or vertex r lost efficiency"
                                                  : "efficiency at " + joined(costs, "; "));
    if (const Edges edges = edgesOf(tune); !edges.widened.empty())
        lines.emplace_back("widened", "the range of " + joined(edges.widened));
    return lines;
}

void requireSoundTune(const Tune& tune) {
    if (tune.request->sample.verify)
        if (const std::optional<std::string> difference = findDifference(asSweep(tune)))
            throw Error(Failure::Verification, *difference);
    if (!tune.complete || tune.winner)
        return;
    const Trial& first = tune.history.trials.front().outcome;
    if (!first.score)
        throw Error(Failure::Input, "No trial could be judged. The first did not run: " + first.problem);
    throw InputError("The goal has no value in any trial",
                     "Check that there are targets, and that it does not divide by 0");
}

std::string toJson(const Tune& tune) {
    const TuneRequest& request = *tune.request;
    const SweepRequest& sample = request.sample;
    const Sweep sweep = asSweep(tune);
    Json json = jsonHead("tune", sample.data->files);
    json["device"] = tune.device;
    json["events"] = sample.sweptCount();
    json["holdout_events"] = sample.holdout.size();
    json["of"] = sample.of->name;
    json["goal"] = {{request.goal.maximizes ? "maximize" : "minimize", request.goal.objective},
                    {"require", request.goal.requirements}};
    json["varied"] = sweep.request->plan.keys;
    json["random_seed"] = request.randomSeed;
    json["trials"] = tune.history.trials.size();
    json["complete"] = tune.complete;
    json["met"] = tune.winner && tune.best().standing.meets();
    json["start"] = jsonOfRows(startTable(sweep))[0];
    json["start"].erase("best");
    json["start"]["objective"] = tune.history.start.standing.objective;
    if (tune.winner)
        addWinnerFields(json, tune, trialsTable(tune));
    json["front"] = mapped(sweep.bestPoints(), [](std::size_t trial) { return trial + 1; });
    json["skipped"] = sample.data->skipped;
    json["warnings"] = tuneWarnings(tune);
    json["timings_ms"] = {{"read", std::round(sample.data->readMs)}, {"tune", std::round(tune.ms)}};
    if (sample.verify)
        json["verified"] = !findDifference(sweep);
    return jsonText(json);
}

std::string toText(const Tune& tune) {
    const SweepRequest& sample = tune.request->sample;
    const std::vector<TuneTrial>& trials = tune.history.trials;
    const auto invalid = std::ranges::count_if(trials, [](const TuneTrial& trial) { return !trial.outcome.score; });
    std::string text = labelled("device", tune.device);
    text += labelled("tuned",
                     fmt::format("{} in {} on {}, in {:.2f} s{}{}", counted(tune.space.dimensions.size(), "setting"),
                                 counted(trials.size(), "trial"), counted(sample.sweptCount(), "event"), tune.ms / 1000,
                                 invalid > 0 ? fmt::format("; {} did not run", invalid) : "",
                                 tune.exhausted ? "; no other point was left" : ""));
    for (const auto& [label, line] : tuneFindings(tune))
        text += labelled(label, line);
    if (sample.verify)
        text += verifiedLine(!findDifference(asSweep(tune)), tune.device);
    return text;
}

} // namespace seedbed
