#include "compute/display/seed_picture.h"
#include "compute/pipeline/pipeline.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>

#include <numeric>

namespace seedbed::bench {
namespace {

/// A setting that goes back and forth between two values, and the result that its page first asks for.
struct Edit {
    const char* key;
    std::array<const char*, 2> values;
    std::function<Table(Pipeline&)> result;
};

Table seedFigures(Pipeline& pipeline) {
    const BookletFigures figures = pipeline.bookletFigures();
    return {{"figure", std::vector{figures.pairs, figures.triplets, figures.seeds}}};
}

Table gridFiguresOf(Pipeline& pipeline) {
    return {{"hits", std::vector<std::uint64_t>{pipeline.gridFigures().hits}}};
}

Table foldOf(Pipeline& pipeline) {
    return pipeline.fold().table;
}

void timeEdit(Bench& bench, Pipeline& ours, Pipeline& reference, const Edit& edit) {
    Study study = Study().setText("fold.by", "layer").setText("fold.values", "count(), mean(z)");
    std::size_t turn = 0;
    const auto resultOn = [&](Pipeline& pipeline) {
        pipeline.select(bench.data(), {0, 1}, study);
        return edit.result(pipeline);
    };
    const auto editOn = [&](Pipeline& pipeline) {
        study.setText(edit.key, edit.values.at(turn++ % edit.values.size()));
        return resultOn(pipeline);
    };
    const double ms = bench.timeMs([&] { editOn(ours); }, [] {}, 1);
    editOn(reference);
    const Stopwatch watch;
    const Table expected = editOn(reference);
    const double referenceMs = watch.elapsedMs();
    bench.report({fmt::format("from an edit of {}", edit.key), ms, "reference", referenceMs, 0,
                  !firstDifference(resultOn(ours), expected)});
}

void timeSeedPicture(Bench& bench, Pipeline& ours, Pipeline& reference) {
    for (Pipeline* pipeline : {&ours, &reference})
        pipeline->select(bench.data(), {0, 1}, {});
    SeedView view{Projection::RZ, {-1500, 1500, 0, 200, 600, 300}, bench.data()->beam, {~0U, 0xffff0000, 0xff0000ff}};
    view.drawn.resize(reference.bookletFigures().seeds);
    std::iota(view.drawn.begin(), view.drawn.end(), 0);
    bench.report({fmt::format("draw {} seeds in 600 × 300 pixels", view.drawn.size()),
                  bench.timeMs([&] { ours.draw(view); }, [] {}, 1), "reference",
                  bench.timeMs([&] { reference.draw(view); }, [] {}, 1), 0, ours.draw(view) == reference.draw(view)});
}

/// From an edit to the result, for the input's first event, as a preview goes through the pipeline.
void benchmarkEdits(Bench& bench) {
    const std::unique_ptr<Pipeline> ours = Pipeline::create(&bench.device());
    const std::unique_ptr<Pipeline> reference = Pipeline::create(nullptr);
    timeEdit(bench, *ours, *reference, {"grid.bins", {"16", "64"}, gridFiguresOf});
    timeEdit(bench, *ours, *reference, {"fold.where", {"r < 200", "r < 300"}, foldOf});
    if (bench.quick())
        return;
    if (bench.data()->geometry)
        timeEdit(bench, *ours, *reference, {"misalign.shift", {"0.1,0.1,0", "0.2,0.2,0"}, gridFiguresOf});
    timeEdit(bench, *ours, *reference, {"booklet.min_pt", {"0.5", "0.51"}, seedFigures});
    timeSeedPicture(bench, *ours, *reference);
}

} // namespace

SEEDBED_BENCHMARK("edits", benchmarkEdits)

} // namespace seedbed::bench
