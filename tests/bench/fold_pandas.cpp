#include "tests/bench/fold_pandas.h"

#include "compute/base/core/files.h"
#include "compute/stages/fold/fold.h"
#include "compute/stages/fold/result.h"
#include "tests/bench/pandas_baseline.h"

#include <fmt/core.h>

namespace seedbed::bench {
namespace {

std::optional<PandasRun> foldWithPandas(const Table& hits) {
    const auto input = scratchNameBeside(std::filesystem::temp_directory_path() / "seedbed-bench");
    writeFile(input, [&](const ByteSink& write) {
        for (const Table::Entry& entry : hits.columns())
            entry.column.visit(
                [&](const auto& values) { write({reinterpret_cast<const char*>(values.data()), 4 * values.size()}); });
    });
    const std::optional<PandasRun> found = runPandas("pandas_fold.py", {input.string()});
    std::filesystem::remove(input);
    return found;
}

Table layersAndPositions(const Event& event) {
    std::vector<std::uint32_t> layers;
    for (std::uint32_t layer = 0; layer + 1 < event.layerStarts.size(); ++layer)
        layers.resize(event.layerStarts[layer + 1], layer);
    return {{"layer", std::move(layers)}, {"x", event.hits["x"]}, {"y", event.hits["y"]}, {"z", event.hits["z"]}};
}

template <class Backend>
FoldResult foldAtOnce(Backend& backend, const FoldPlan& plan, const typename Backend::Table& table) {
    return finishFold(plan, foldBatch(backend, plan, table));
}

struct TimedFold {
    Measurement line;
    std::uint64_t rowsKept = 0;
};

TimedFold timeFold(Bench& bench, const Table& hits, std::string_view title, const Study& study) {
    const FoldPlan plan = planFold(study, hits.schema(), {});
    const DeviceTable table = upload(bench.stream(), hits);
    Host host;
    const FoldResult expected = foldAtOnce(host, plan, hits);
    return {{.job = fmt::format("{}, {} hits", title, hits.rowCount()),
             .ms = bench.timeMs([&] { foldAtOnce(bench.stream(), plan, table); }, 1),
             .equal = !firstDifference(foldAtOnce(bench.stream(), plan, table).table, expected.table)},
            expected.rowCount()};
}

} // namespace

void measureFoldsOfHits(Bench& bench) {
    const Table event = layersAndPositions(*bench.data()->fullest);
    const Study profile = Study()
                              .set(settings::foldWhere, "r < 200")
                              .set(settings::foldBy, {"layer"})
                              .set(settings::foldValues, {"count()", "mean(z)"});
    const Study map = Study().set(settings::foldBy, {"bin(eta, 80, -4, 4)", "bin(phi, 64, -pi, pi)"});
    bench.report(timeFold(bench, event, "hits by η and φ", map).line);
    bench.report(timeFold(bench, event, "mean z where r < 200", profile).line);
    if (bench.quick() || event.rowCount() == 0)
        return;

    constexpr std::size_t count = 10'000'000;
    const Table hits = concatenate(std::vector(divideUp(count, event.rowCount()), event)).slice(0, count);
    auto [line, rowsKept] = timeFold(bench, hits, "mean z where r < 200", profile);
    if (const auto pandas = foldWithPandas(hits)) {
        line.baseline = "pandas";
        line.baselineMs = pandas->ms;
        line.equal = line.equal && rowsKept == pandas->check;
    }
    bench.report(line);
}

} // namespace seedbed::bench
