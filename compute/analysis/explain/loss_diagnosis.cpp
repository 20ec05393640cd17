#include "compute/analysis/explain/loss_diagnosis.h"

#include "compute/base/core/number_text.h"
#include "compute/stages/seeding/row_settings.h"
#include "compute/stages/seeding/settings.h"

#include <cmath>

namespace seedbed {
namespace {

/// A particle's hits that were searched, and how to ask what stops them.
struct SearchedTrack {
    const LossDiagnosis& diagnosis;
    std::vector<TrackHit> hits;
    bool isThinned; ///< `input.where` left some out

    /// Beside a gap that the filter opened, two hits of one layer often get furthest. The cut that refuses the gap is
    /// the one to know of.
    std::optional<FailedAttempt> failureUnder(const Study& study) const {
        std::optional<FailedAttempt> furthest = diagnosis.furthestFailure(hits, study, Pairs::Any);
        if (!furthest || !isThinned)
            return furthest;
        std::optional<FailedAttempt> acrossLayers = diagnosis.furthestFailure(hits, study, Pairs::AcrossLayers);
        return acrossLayers ? acrossLayers : furthest;
    }
};

/// Loosens the cut until the particle is no longer blamed on it. One round is not always enough: the measured value
/// can fail by rounding, and a setting can stand for several tests.
Loss loosenUntilPast(const SearchedTrack& track, const Study& study, FailedAttempt failure) {
    constexpr float mostRounding = 1e-2F;
    const SettingInfo& cut = *failure.check.cut;
    const float looser = isLowerLimit(cut) ? -1 : 1;
    Study trial = study;
    float value = failure.check.value;
    for (float step = std::numeric_limits<float>::epsilon(); step < mostRounding;) {
        const double typed = asTyped(value);
        if (!(typed >= cut.range.low && typed <= cut.range.high))
            break;
        std::optional<FailedAttempt> next = track.failureUnder(trial.setValue(cut.key, typed));
        if (!next || next->check.cut != &cut)
            return lossToCut(cut, study, typed, std::move(failure.hits));
        failure = std::move(*next);
        if (looser * failure.check.value <= looser * value) {
            value += looser * step * std::abs(value);
            step *= 2;
        } else {
            value = failure.check.value;
        }
    }
    return lossToCut(cut, study, std::nullopt, std::move(failure.hits));
}

} // namespace

std::unique_ptr<LossDiagnosis> diagnosisFor(const SearchedEvent& event, const Study& study,
                                            const std::stop_token& stop) {
    const bool links = study[settings::bookletMethod] == Method::Links;
    return (links ? linkDiagnosis : tripletDiagnosis)(event, study, stop);
}

std::vector<TrackHit> searchedOf(std::vector<TrackHit> hits) {
    std::erase_if(hits, [](const TrackHit& hit) { return !hit.row; });
    return hits;
}

Loss findSeedLoss(const LossDiagnosis& diagnosis, const std::vector<TrackHit>& all, const Study& study,
                  const std::function<bool()>& mayLackLabels) {
    const std::vector<TrackHit> hits = searchedOf(all);
    if (diagnosis.areStarved(hits, all))
        return {.reason = whyHitsAreMissing(all)};
    if (!diagnosis.areEnough(hits))
        return {.reason = mayLackLabels() ? reasons::unlabelled : reasons::tooFewHits};
    const SearchedTrack track{diagnosis, hits, hits.size() < all.size()};
    std::optional<FailedAttempt> failure = track.failureUnder(study);
    if (failure && mayLackLabels())
        return {.reason = reasons::unlabelled};
    Loss loss = failure ? loosenUntilPast(track, study, std::move(*failure)) : diagnosis.explainDefeat(hits);
    loss.hitsUnrecorded = std::ranges::count(all, false, &TrackHit::isRecorded);
    loss.hitsLeftOut = all.size() - hits.size() - loss.hitsUnrecorded;
    return loss;
}

std::size_t progressOf(std::span<const Check> checks) {
    return std::ranges::find(checks, false, &Check::passes) - checks.begin();
}

Check hardestCheck(std::span<const Check> checks, const SettingInfo& cut) {
    const float sign = isLowerLimit(cut) ? -1 : 1;
    Check hardest;
    for (const Check& check : checks)
        if (check.cut == &cut && (!hardest.cut || sign * check.value > sign * hardest.value))
            hardest = check;
    return hardest;
}

void addTrueValues(std::span<const Check> checks, TrueValues& values) {
    const auto failed = std::ranges::find(checks, false, &Check::passes);
    if (std::any_of(failed, checks.end(),
                    [&](const Check& check) { return !check.passes && check.cut != failed->cut; }))
        return;
    for (const Check& check : checks) {
        const bool isWanted = failed == checks.end() || check.cut == failed->cut;
        if (isWanted && check.cut && &*std::ranges::find(checks, check.cut, &Check::cut) == &check)
            values.ofCut[check.cut].push_back(hardestCheck(checks, *check.cut).value);
    }
}

Loss lossToCut(const SettingInfo& cut, const Study& study, std::optional<double> value, std::vector<TrackHit> attempt) {
    return {.reason = cut.key,
            .setting = &cut,
            .limit = limitOf(cut, study),
            .value = value,
            .attempt = std::move(attempt)};
}

Loss lossOfSeed(std::vector<TrackHit> seed, const Study& study) {
    const std::int64_t layer = seed.front().layer;
    if (layer < study[settings::bookletFirstRow].value_or(layer))
        return lossToCut(settings::bookletFirstRow, study, layer, std::move(seed));
    if (layer > study[settings::bookletLastRow].value_or(layer))
        return lossToCut(settings::bookletLastRow, study, layer, std::move(seed));
    return {.reason = reasons::sharedHits, .attempt = std::move(seed)};
}

} // namespace seedbed
