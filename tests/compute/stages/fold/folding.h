#pragma once

#include "compute/stages/fold/fold.h"
#include "compute/stages/fold/result.h"
#include "tests/support/test.h"

namespace seedbed::test {

using Texts = std::vector<std::string>;

inline Study foldStudy(const Texts& by, const Texts& values = {"count()"}, const std::string& where = "") {
    return Study().set(settings::foldBy, by).set(settings::foldValues, values).set(settings::foldWhere, where);
}

/// Folds `batchRows` at a time, last batch first.
template <class Backend>
FoldResult foldOn(Backend& backend, const Study& study, const Table& table, std::size_t batchRows = SIZE_MAX / 2) {
    const FoldPlan plan = planFold(study, table.schema(), {});
    Aggregates all;
    for (std::size_t end = table.rowCount(); end > 0;) {
        const std::size_t count = std::min(batchRows, end);
        end -= count;
        all = merge(all, foldBatch(backend, plan, upload(backend, table.slice(end, count))));
    }
    return finishFold(plan, std::move(all));
}

/// The reference's result. The test fails unless both shapes of kernel give the same table.
inline FoldResult foldEverywhere(const Study& study, const Table& table) {
    Host host;
    FoldResult expected = foldOn(host, study, table);
    for (const Device* device : {deviceAsCpu(), deviceAsGpu()}) {
        if (!device)
            continue;
        Stream stream(*device);
        [&] { COMPARE_TABLES(foldOn(stream, study, table).table, expected.table); }();
    }
    return expected;
}

/// A column's values as text, joined by "|".
inline std::string cellsOf(const FoldResult& result, std::string_view name) {
    std::string text;
    for (std::size_t group = 0; group < result.groupCount(); ++group)
        text += (group > 0 ? "|" : "") + result.table[name].toText(group);
    return text;
}

} // namespace seedbed::test
