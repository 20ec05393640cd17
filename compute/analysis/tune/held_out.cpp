#include "compute/analysis/tune/held_out.h"

#include "compute/pipeline/pipeline.h"

namespace seedbed {
namespace {

/// A difference within so many standard deviations may be chance.
constexpr double noiseSigmas = 2;
/// What one measurement of a time is good to.
constexpr double timeError = 0.1;

const std::string& foundKeyOf(const Product& of) {
    return metricNamed(of.efficiency).part;
}

bool growsWithEvents(const Score& score, std::string_view field) {
    const Measurement* measured = score.metrics.find(field);
    return measured ? !measured->metric->isQuotient() && measured->metric->addsUp : field != "fakes_per_target";
}

/// The relative variance of one run's field: binomial for a rate, and Poisson for a count.
double relativeVariance(const Score& score, std::string_view field, std::size_t targets) {
    if (field.starts_with("tim"))
        return timeError * timeError;
    const Measurement* measured = score.metrics.find(field == "fakes_per_target" ? score.of->fakeRate : field);
    if (!measured || measured->count() == 0)
        return 0;
    const double value = measured->value();
    if (measured->metric->quotient) // a resolution: the central 68% of n normal values give their σ to about 1 / √n
        return 1 / static_cast<double>(std::max<std::size_t>(targets, 1));
    if (measured->metric->kind == MetricKind::Ratio) // a score of particles, whose counts are only points
        return std::max(0.0, 1 - value) / value / std::max<std::size_t>(targets, 1);
    return (measured->metric->kind == MetricKind::Rate ? 1 - value : 1) / measured->count();
}

/// The standard deviation of a field of the trial, and that of its difference from the start's.
std::pair<double, double> errorsOf(const HeldOutRun& start, const HeldOutRun& trial, const std::string& field) {
    const Product& of = *trial.trial.score->of;
    const auto targets = static_cast<double>(trial.found.size());
    if (field == of.efficiency || field == foundKeyOf(of) || field == "trackml_score") {
        // Both met the same targets, so only those that one of them alone finds can differ by chance.
        double flipped = 0;
        for (std::size_t i = 0; i < std::min(start.found.size(), trial.found.size()); ++i)
            flipped += start.found[i] != trial.found[i];
        const double found = std::ranges::count(trial.found, true);
        const double unit = (field == foundKeyOf(of) ? trial.fields.at("targets") : 1) / targets;
        return {unit * std::sqrt(found * (1 - found / targets)), unit * std::sqrt(flipped)};
    }
    const auto errorOf = [&](const HeldOutRun& run) {
        return run.fields.at(field) * std::sqrt(relativeVariance(*run.trial.score, field, run.found.size()));
    };
    const bool isShared = field == "targets" || field == "hits" || field == "acceptance";
    return isShared ? std::pair(0.0, 0.0) : std::pair(errorOf(trial), std::hypot(errorOf(start), errorOf(trial)));
}

} // namespace

std::vector<bool> foundTargets(Pipeline& batch, const Product& of, bool onlyHeldOut) {
    const Table particles = batch.table(of.particles);
    const auto isTarget = particles["target"].values<std::uint32_t>();
    const auto isFound = particles["found"].values<std::uint32_t>();
    std::vector<bool> found;
    for (std::size_t row = 0; row < isTarget.size(); row += onlyHeldOut ? heldOutPeriod : 1)
        if (isTarget[row] != 0)
            found.push_back(isFound[row] != 0);
    return found;
}

Fields withEfficiency(Fields fields, const Product& of, Rate efficiency) {
    const double share = efficiency.value().value_or(NAN);
    fields[std::string(of.efficiency)] = share;
    fields[foundKeyOf(of)] = share * fields["targets"];
    return fields;
}

bool dependsOnTargets(const Judge& judge, const Product& of) {
    return judge.reads(of.efficiency) || judge.reads(foundKeyOf(of));
}

std::string_view HeldOutCheck::verdict() const {
    if (!std::isfinite(gain + error))
        return "unknown";
    return std::abs(gain) <= noiseSigmas * error ? "noise" : gain > 0 ? "real" : "loss";
}

std::string_view HeldOutCheck::verdictOn(std::size_t condition) const {
    const Condition& outcome = standing.conditions[condition];
    if (outcome.met)
        return "met";
    return outcome.shortfall <= noiseSigmas * conditionErrors[condition] ? "missed within noise" : "missed";
}

HeldOutCheck checkGain(const Judge& judge, HeldOutRun start, HeldOutRun trial, double scale) {
    for (HeldOutRun* run : {&start, &trial})
        for (auto& [field, value] : run->fields)
            value *= growsWithEvents(*run->trial.score, field) ? scale : 1;
    HeldOutCheck check{.start = judge.judge(start.fields, start.fields),
                       .standing = judge.judge(trial.fields, start.fields)};
    check.gain = check.start.cost - check.standing.cost;
    check.conditionErrors.resize(judge.conditionCount());
    // Each field's error goes through the goal's expressions by itself, and they add in quadrature.
    for (const auto& [field, value] : trial.fields) {
        if (!judge.reads(field))
            continue;
        const auto shiftedBy = [&, name = field](double shift) {
            Fields fields = trial.fields;
            fields[name] += shift;
            return judge.judge(fields, start.fields);
        };
        const auto [own, ofDifference] = errorsOf(start, trial, field);
        check.error = std::hypot(check.error, shiftedBy(ofDifference).objective - check.standing.objective);
        const Standing shifted = shiftedBy(judge.reads("start_" + field) ? ofDifference : own);
        for (std::size_t i = 0; i < judge.conditionCount(); ++i)
            check.conditionErrors[i] = std::hypot(check.conditionErrors[i], shifted.conditions[i].shortfall -
                                                                                check.standing.conditions[i].shortfall);
    }
    check.startRun = std::move(start);
    check.trialRun = std::move(trial);
    return check;
}

} // namespace seedbed
