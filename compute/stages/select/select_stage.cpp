#include "compute/stages/select/select_stage.h"

#include "compute/pipeline/stage.h"
#include "compute/stages/select/joined_columns.h"

namespace seedbed {
namespace {

std::vector<Problem> selectProblems(const Checked& checked) {
    if (!checked.data)
        return {};
    std::vector<Schema> otherTables;
    if (!checked.study.family(settings::defines).empty())
        for (const TableId table : foldableTables(*checked.data))
            otherTables.push_back(reachableColumns(table, checked.study, *checked.data));
    std::vector<Problem> problems = findSelectProblems(checked.study, checked.data->schema, otherTables);
    std::ranges::move(findShadowedColumnProblems(checked.study, *checked.data, stages::select, "hits"),
                      std::back_inserter(problems));
    return problems;
}

std::vector<SelfTestCase> selectionCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onFullEvent(findJob("grid"), {{"define.slope", "z / sqrt(x * x + y * y)"},
                                                        {"input.where", "abs(slope) < 3 and atan2(y, x) > -2"}})};
}

const DeclaredStage selectStage{{
    .id = stages::select,
    .reads = {stages::misalign},
    .problems = selectProblems,
    .selfTests = {{"selection", selectionCases,
                   [](const Study& study) {
                       return !study[settings::inputWhere].empty() || !study.family(settings::defines).empty();
                   }}},
}};

} // namespace
} // namespace seedbed
