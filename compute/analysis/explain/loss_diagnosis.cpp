#include "compute/analysis/explain/loss_diagnosis.h"

#include "compute/stages/seeding/row_settings.h"

namespace seedbed {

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
        if (isWanted && &*std::ranges::find(checks, check.cut, &Check::cut) == &check)
            values.ofCut[check.cut].push_back(hardestCheck(checks, *check.cut).value);
    }
}

Loss lossToCut(const SettingInfo& cut, const Study& study, std::optional<double> value, std::vector<TrackHit> attempt) {
    const Value& limit = study.value(cut.key);
    return {.reason = cut.key,
            .setting = &cut,
            .limit = cut.type == ValueType::Integer ? static_cast<double>(std::get<std::int64_t>(limit))
                                                    : std::get<double>(limit),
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
