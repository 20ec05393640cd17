// Expressions over random hits, beside the reference interpreter.
#include "compute/base/core/stopwatch.h"
#include "compute/base/expression/evaluate.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>

#include <random>

namespace seedbed::bench {
namespace {

Table randomHits(std::size_t count) {
    std::minstd_rand random(1);
    std::uniform_real_distribution<float> position(-1000, 1000);
    Table hits;
    for (const char* name : {"x", "y", "z"}) {
        std::vector<float> values(count);
        std::ranges::generate(values, [&] { return position(random); });
        hits.set(name, std::move(values));
    }
    std::vector<std::uint32_t> layers(count);
    std::ranges::generate(layers, [&] { return random() % 48; });
    hits.set("layer", std::move(layers));
    return hits;
}

void benchExpressions(Bench& bench) {
    Stream& stream = bench.stream();
    const std::size_t count = bench.quick() ? 1000 : 10'000'000;
    const Table hits = randomHits(count);
    const DeviceTable uploaded = upload(stream, hits);
    for (const char* text :
         {"r < 200", "r < 200 and abs(z) < 600", "phi", "eta", "layer % 2", "floor(z / 10)", "sin(phi)"}) {
        const std::array columns{NamedExpression{text, Expression({hits.schema()}, {"bench", text})}};
        const auto reads = [&](const Field& field) { return columns[0].expression.reads(field.name); };
        const std::size_t planes =
            std::ranges::count_if(hits.schema(), reads) + planeCount(columns[0].expression.field());
        Host host;
        const Stopwatch watch;
        const Table expected = evaluate(host, hits, columns).columns;
        const double referenceMs = watch.elapsedMs();
        bench.report(
            {.job = fmt::format("{}, {} rows", text, count),
             .ms = bench.timeMs([&] { evaluate(stream, uploaded, columns); },
                                stream.info().prefersSerialLoops() ? 2 : 20),
             .baseline = "reference",
             .baselineMs = referenceMs,
             .floorMs = bench.floorMs(4 * planes * count),
             .equal = !firstDifference(download(stream, evaluate(stream, uploaded, columns).columns), expected)});
    }
}

} // namespace

SEEDBED_BENCHMARK("expression", benchExpressions)

} // namespace seedbed::bench
