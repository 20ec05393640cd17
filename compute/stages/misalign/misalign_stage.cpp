#include "compute/stages/misalign/misalign_stage.h"

#include "compute/base/settings/row_reader.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/misalign/large_moves.h"

namespace seedbed {
namespace {

Study withNominalSensors(Study study) {
    for (const SettingInfo* setting : std::initializer_list<const SettingInfo*>{
             &settings::inputEfficiency, &settings::inputSensors, &settings::inputEfficiencySeed})
        study.setValue(setting->key, setting->defaultValue);
    return study;
}

Study nominalStudy(const Study& study) {
    return withNominalSensors(withoutMisalignment(study));
}

RunFacts movesFileOf(Pipeline& run) {
    const std::shared_ptr<const Misalignment> plan = misalignmentOf(run);
    if (!plan->file)
        return {};
    RunFacts facts{.inputs = {*plan->file}};
    if (const std::optional<std::string> warning = largeMovesWarning(*plan))
        facts.warnings.push_back(*warning);
    return facts;
}

std::vector<Problem> misalignProblems(const Checked& checked) {
    std::vector<Problem> problems = findDetectorProblems(checked.study, checked.data);
    std::ranges::move(findLargeMoves(checked.study), std::back_inserter(problems));
    try {
        if (checked.data)
            planSensors(checked.study, *checked.data);
    } catch (const SettingError& error) {
        problems.push_back(error.problem());
    }
    return problems;
}

std::vector<SelfTestCase> misalignmentCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onSmallEvents(findJob("detector"), {{"misalign.shift", "0.1, 0.2, 0.3"},
                                                              {"misalign.tilt", "0.001, 0.002, 0.003"},
                                                              {"input.smear", "0.01, 0.02"},
                                                              {"input.efficiency", "0.95"},
                                                              {"input.sensors", "{module_id = 1, efficiency = 0}"}})};
}

const DeclaredStage misalignStage{{
    .id = stages::misalign,
    .reads = {stages::hits},
    .facts = movesFileOf,
    .problems = misalignProblems,
    .selfTests = {{"misalignment", misalignmentCases,
                   [](const Study& study) {
                       return nominalStudy(study) != study ||
                              study[settings::inputSmear] != Study()[settings::inputSmear];
                   }}},
    .readBack =
        [](auto& batch) {
            return findReadBackDifference(batch.backend(), batch.data(), detectorOf(batch), misalignedOf(batch));
        },
}};

} // namespace

std::shared_ptr<const Misalignment> misalignmentOf(Pipeline& pipeline) {
    return onBatch(pipeline, [](auto& batch) { return misalignedOf(batch).plan; });
}

Pipeline* nominalOf(Pipeline& pipeline) {
    const Study nominal = nominalStudy(pipeline.study());
    return nominal == pipeline.study() ? nullptr : &pipeline.branch("nominal", nominal);
}

std::string nameOfFlaws(const Study& study) {
    if (withNominalSensors(study) == study)
        return "misaligned";
    return withoutMisalignment(study) == study ? "with lost hits" : "misaligned, with lost hits";
}

} // namespace seedbed
