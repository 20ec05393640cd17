#include "compute/stages/misalign/move_hits.h"
#include "compute/stages/misalign/settings.h"
#include "tests/bench/bench.h"

namespace seedbed::bench {
namespace {

template <class Backend>
struct MoveJob {
    Backend& backend;
    Hits<Backend> hits;
    Detector<Backend> detector;
    Misaligned<Backend> misaligned;

    MoveJob(Backend& where, const Dataset& data, const Study& study)
        : backend(where),
          hits(uploadHits(backend, data, {data.events.size() - 1, data.events.size()})),
          detector(uploadDetector(backend, data)),
          misaligned(uploadMisalignment(backend, planMisalignment(study, data))) {}

    Hits<Backend> run() const { return moveHits(backend, hits, detector, misaligned); }
    Table result() const { return download(backend, run().table); }
};

/// With `replan`, each round also works out and uploads the moves, as a step of a slider does.
void measureMove(Bench& bench, const std::string& name, const Dataset& data, const Study& study, bool replan = false) {
    Host host;
    MoveJob<Host> reference(host, data, study);
    MoveJob<Stream> job(bench.stream(), data, study);
    const auto round = [&](auto& one) {
        if (replan)
            one.misaligned = uploadMisalignment(one.backend, planMisalignment(study, data));
        one.run();
    };
    bench.report({.job = name,
                  .ms = bench.timeMs([&] { round(job); }, 1),
                  .baseline = "plain C++",
                  .baselineMs = bench.timeMs([&] { round(reference); }, [] {}, 1),
                  .floorMs = replan ? 0 : bench.floorMs(2 * job.hits.table.words().bytes()),
                  .equal = !firstDifference(job.result(), reference.result())});
}

void benchmarkDetector(Bench& bench) {
    const Dataset& data = *bench.data();
    measureMove(bench, "smear one event", data, Study().set(settings::inputSmear, {0.02, 0.05}));
    if (!data.geometry)
        return;
    const Study study =
        Study().set(settings::misalignShift, {0.1, 0.1, 0.1}).set(settings::misalignTilt, {0.001, 0.001, 0.001});
    measureMove(bench, "move one event, modules by id", data, study);
    measureMove(bench, "draw new moves, and move one event", data, study, true);
    Geometry anonymous = *data.geometry;
    anonymous.idsAreShared = false;
    Dataset byPosition = data;
    byPosition.geometry = std::make_shared<const Geometry>(std::move(anonymous));
    measureMove(bench, "move one event, modules by position", byPosition, study);
}

} // namespace

SEEDBED_BENCHMARK("detector", benchmarkDetector)

} // namespace seedbed::bench
