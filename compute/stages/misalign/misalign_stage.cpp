#include "compute/stages/misalign/misalign_stage.h"

#include "compute/pipeline/stage.h"

namespace seedbed {
namespace {

RunFacts movesFileOf(Pipeline& run) {
    const std::optional<InputFile>& file = misalignmentOf(run)->file;
    return file ? RunFacts{.inputs = {*file}} : RunFacts();
}

std::vector<SelfTestCase> misalignmentCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onSmallEvents(findJob("detector"), {{"misalign.shift", "0.1, 0.2, 0.3"},
                                                              {"misalign.tilt", "0.001, 0.002, 0.003"},
                                                              {"input.smear", "0.01, 0.02"}})};
}

const DeclaredStage misalignStage{{
    .id = stages::misalign,
    .reads = {stages::hits},
    .facts = movesFileOf,
    .problems = [](const Checked& checked) { return findDetectorProblems(checked.study, checked.data); },
    .selfTests = {{"misalignment", misalignmentCases,
                   [](const Study& study) {
                       return withoutMisalignment(study) != study ||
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
    const Study aligned = withoutMisalignment(pipeline.study());
    return aligned == pipeline.study() ? nullptr : &pipeline.branch("nominal", aligned);
}

} // namespace seedbed
