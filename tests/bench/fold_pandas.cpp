#include "tests/bench/fold_pandas.h"

#include "compute/fold/fold.h"
#include "compute/fold/result.h"

#include <fmt/core.h>

#include <cstdio>

namespace seedbed::bench {
namespace {

/// Reads the columns from its input, and prints the median time in ms and the number of rows that it kept.
constexpr std::string_view pandasScript = R"(
import statistics, sys, timeit, numpy, pandas
layer, x, y, z = numpy.frombuffer(sys.stdin.buffer.read(), numpy.float32).reshape(4, -1)
hits = pandas.DataFrame({"layer": layer.view(numpy.uint32), "x": x, "y": y, "z": z})
def fold() -> pandas.DataFrame:
    near = hits.x * hits.x + hits.y * hits.y < 200 * 200
    return hits.loc[near, ["layer", "z"]].groupby("layer").z.agg(["size", "mean"])
print(1000 * statistics.median(timeit.repeat(fold, number=1, repeat=7)), fold()["size"].sum())
)";

struct PandasRun {
    double ms = 0;
    std::uint64_t rowsKept = 0;
};

/// Nothing if no Python here has pandas.
std::optional<PandasRun> runPandas(const Table& hits) {
    const auto input = scratchNameBeside(std::filesystem::temp_directory_path() / "seedbed-bench");
    writeFile(input, [&](const ByteSink& write) {
        for (const Table::Entry& entry : hits.columns())
            entry.column.visit(
                [&](const auto& values) { write({reinterpret_cast<const char*>(values.data()), 4 * values.size()}); });
    });
    setenv("SEEDBED_HITS", input.c_str(), 1);
    std::optional<PandasRun> found;
    for (const char* python : {"python3", "/usr/bin/python3"}) {
        const std::string command = fmt::format("{} -c '{}' <\"$SEEDBED_HITS\" 2>/dev/null", python, pandasScript);
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(popen(command.c_str(), "r"), pclose);
        if (std::array<char, 100> line{}; output && std::fgets(line.data(), line.size(), output.get())) {
            char* rest = nullptr;
            found = {std::strtod(line.data(), &rest), std::strtoull(rest, nullptr, 10)};
            break;
        }
    }
    std::filesystem::remove(input);
    return found;
}

Table layersAndPositions(const Event& event) {
    std::vector<std::uint32_t> layers;
    for (std::uint32_t layer = 0; layer + 1 < event.layerStarts.size(); ++layer)
        layers.resize(event.layerStarts[layer + 1], layer);
    return {{"layer", std::move(layers)}, {"x", event.hits["x"]}, {"y", event.hits["y"]}, {"z", event.hits["z"]}};
}

template <class On>
FoldResult foldAtOnce(On& on, const FoldPlan& plan, const typename On::Table& table) {
    return finishFold(plan, foldBatch(on, plan, table));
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
    if (const auto pandas = runPandas(hits)) {
        line.baseline = "pandas";
        line.baselineMs = pandas->ms;
        line.equal = line.equal && rowsKept == pandas->rowsKept;
    }
    bench.report(line);
}

} // namespace seedbed::bench
