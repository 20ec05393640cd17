#include "compute/base/core/machine.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/seeding/seed_picture.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>

#include <numeric>

namespace seedbed::bench {
namespace {

/// A setting that goes back and forth between two values, and the page that waits for its result.
struct Edit {
    Job page;
    const char* key;
    std::array<const char*, 2> values;
    const char* method = "triplets";
};

constexpr std::array timedEdits{
    Edit{Job::Grid, "grid.bins", {"16", "64"}},
    Edit{Job::Fold, "fold.where", {"r < 200", "r < 300"}},
    Edit{Job::Fold, "fold.values", {"mean(x), std(y)", "min(x), max(y)"}},
    Edit{Job::Fold, "fold.by", {"bin(eta, 80, -4, 4), bin(phi, 64, -pi, pi)", "bin(z, 200, -3000, 3000)"}},
    Edit{Job::Fold, "fold.by", {"hit_id", "hit_id + 1"}},
    Edit{Job::Booklet, "booklet.min_pt", {"0.5", "0.51"}},
    Edit{Job::Booklet, "booklet.method", {"links", "triplets"}},
    Edit{Job::Booklet, "booklet.link_kink", {"0.02", "0.021"}, "links"},
    Edit{Job::Booklet, "booklet.threads", {"128", "256"}},
    Edit{Job::Booklet, "truth.min_pt", {"1", "1.1"}},
    Edit{Job::Grid, "misalign.shift", {"0.1,0.1,0", "0.2,0.2,0"}},
    Edit{Job::Booklet, "misalign.shift", {"0.1,0.1,0", "0.2,0.2,0"}},
    Edit{Job::Booklet, "misalign.tilt", {"1e-3,1e-3,1e-3", "2e-3,2e-3,2e-3"}}};

/// What a page first asks for.
Table resultOf(Pipeline& pipeline, Job page) {
    if (page == Job::Fold)
        return pipeline.fold().table;
    if (page == Job::Grid)
        return {{"hits", std::vector<std::uint64_t>{pipeline.gridFigures().hits}}};
    const BookletFigures figures = pipeline.bookletFigures();
    const TruthFigures truth = figures.truth.value_or(TruthFigures());
    return {{"figure", std::vector{figures.pairs, figures.triplets, figures.seeds, truth.found, truth.fakeSeeds}}};
}

void timeEdit(Bench& bench, Pipeline& ours, Pipeline& reference, const Edit& edit) {
    Study study = Study().setText("fold.by", "layer").setText("fold.values", "count(), mean(z)");
    study.setText("booklet.method", edit.method);
    std::size_t turn = 0;
    const auto resultOn = [&](Pipeline& pipeline) {
        pipeline.select(bench.data(), {0, 1}, study);
        return resultOf(pipeline, edit.page);
    };
    const auto editOn = [&](Pipeline& pipeline) {
        study.setText(edit.key, edit.values.at(turn++ % edit.values.size()));
        return resultOn(pipeline);
    };
    const double ms = bench.timeMs([&] { editOn(ours); }, [] {}, 10);
    editOn(reference);
    const Stopwatch watch;
    const Table expected = editOn(reference);
    const double referenceMs = watch.elapsedMs();
    bench.report({fmt::format("{}: {} = {:.10}", nameOf(edit.page), edit.key, edit.values[0]), ms, "reference",
                  referenceMs, 0, !firstDifference(resultOn(ours), expected)});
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
    keepFreedMemory(); // as the window does
    const std::unique_ptr<Pipeline> ours = Pipeline::create(&bench.device());
    const std::unique_ptr<Pipeline> reference = Pipeline::create(nullptr);
    for (const Edit& edit : std::span(timedEdits).first(bench.quick() ? 2 : timedEdits.size()))
        if (bench.data()->geometry || findSetting(edit.key).stage != Stage::Detector)
            timeEdit(bench, *ours, *reference, edit);
    if (!bench.quick())
        timeSeedPicture(bench, *ours, *reference);
}

} // namespace

SEEDBED_BENCHMARK("edits", benchmarkEdits)

} // namespace seedbed::bench
