#include "compute/base/core/machine.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/blocks/blocks_stage.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/misalign/settings.h"
#include "compute/stages/seeding/seed_picture.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/truth_stage.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>

#include <numeric>

namespace seedbed::bench {
namespace {

/// A setting that goes back and forth between two values, and the page that waits for its result.
struct Edit {
    const Job& page;
    const char* key;
    std::array<const char*, 2> values;
    const char* method = "triplets";
};

const std::array timedEdits{
    Edit{jobs::grid, "grid.bins", {"16", "64"}},
    Edit{jobs::fold, "fold.where", {"r < 200", "r < 300"}},
    Edit{jobs::fold, "fold.values", {"mean(x), std(y)", "min(x), max(y)"}},
    Edit{jobs::fold, "fold.by", {"bin(eta, 80, -4, 4), bin(phi, 64, -pi, pi)", "bin(z, 200, -3000, 3000)"}},
    Edit{jobs::fold, "fold.by", {"hit_id", "hit_id + 1"}},
    Edit{jobs::booklet, "booklet.min_pt", {"0.5", "0.51"}},
    Edit{jobs::booklet, "booklet.method", {"links", "triplets"}},
    Edit{jobs::booklet, "booklet.link_kink", {"0.02", "0.021"}, "links"},
    Edit{jobs::booklet, "booklet.threads", {"128", "256"}},
    Edit{jobs::booklet, "truth.min_pt", {"1", "1.1"}},
    Edit{jobs::grid, "misalign.shift", {"0.1,0.1,0", "0.2,0.2,0"}},
    Edit{jobs::booklet, "misalign.shift", {"0.1,0.1,0", "0.2,0.2,0"}},
    Edit{jobs::booklet, "misalign.tilt", {"1e-3,1e-3,1e-3", "2e-3,2e-3,2e-3"}}};

/// What a page first asks for.
Table resultOf(Pipeline& pipeline, const Job& page) {
    if (page == jobs::fold)
        return foldOf(pipeline).table;
    std::vector<std::uint64_t> counts;
    for (const auto& [name, count] : pipeline.counts(page.stages()))
        counts.push_back(name == "strategy" ? 0 : count);
    if (page == jobs::booklet)
        pipeline.table(tables::blocks);
    return {{"count", counts}};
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
    bench.report({fmt::format("{}: {} = {:.10}", edit.page.name, edit.key, edit.values[0]), ms, "reference",
                  referenceMs, 0, !firstDifference(resultOn(ours), expected)});
}

void timeSeedPicture(Bench& bench, Pipeline& ours, Pipeline& reference) {
    for (Pipeline* pipeline : {&ours, &reference})
        pipeline->select(bench.data(), {0, 1}, {});
    SeedView view{Projection::RZ, {-1500, 1500, 0, 200, 600, 300}, bench.data()->beam, {~0U, 0xffff0000, 0xff0000ff}};
    view.drawn.resize(reference.metrics(jobs::booklet)["seeds"].count());
    std::iota(view.drawn.begin(), view.drawn.end(), 0);
    bench.report({fmt::format("draw {} seeds in 600 × 300 pixels", view.drawn.size()),
                  bench.timeMs([&] { drawSeeds(ours, view); }, [] {}, 1), "reference",
                  bench.timeMs([&] { drawSeeds(reference, view); }, [] {}, 1), 0,
                  drawSeeds(ours, view) == drawSeeds(reference, view)});
}

/// From an edit to the result, for the input's first event, as a preview goes through the pipeline.
void benchmarkEdits(Bench& bench) {
    keepFreedMemory(); // as the window does
    const std::unique_ptr<Pipeline> ours = Pipeline::create(&bench.device());
    const std::unique_ptr<Pipeline> reference = Pipeline::create(nullptr);
    for (const Edit& edit : std::span(timedEdits).first(bench.quick() ? 2 : timedEdits.size()))
        if (bench.data()->geometry || findSetting(edit.key).stage != stages::misalign)
            timeEdit(bench, *ours, *reference, edit);
    if (!bench.quick())
        timeSeedPicture(bench, *ours, *reference);
}

} // namespace

SEEDBED_BENCHMARK("edits", benchmarkEdits)

} // namespace seedbed::bench
