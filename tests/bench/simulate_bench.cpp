#include "compute/base/core/machine.h"
#include "compute/engine/run/session.h"
#include "compute/engine/run/suited_study.h"
#include "compute/input/simulate/simulate.h"
#include "compute/stages/tracks/following_stage.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>

namespace seedbed::bench {
namespace {

Study exampleStudy(const Bench& bench, const std::string& name) {
    Study study = Study().set(settings::inputPaths, {"example:" + name});
    return bench.quick() ? study.set(settings::exampleParticles, 20) : study;
}

void timeSimulation(Bench& bench, const std::string& name) {
    const SimulationPlan plan = planSimulation(descriptionOf(exampleStudy(bench, name)), 1);
    Stream& stream = bench.stream();
    Host host;
    const Simulated<Host> expected = simulateEvent(host, plan, 0);
    const double referenceMs = bench.timeMs([&] { simulateEvent(host, plan, 0); }, [] {}, 1);
    const auto brought = [&] { return download(stream, simulateEvent(stream, plan, 0)); };
    const bool equal = !firstDifference(brought(), expected);
    bench.report({fmt::format("simulate {} hits of {}", expected.hits.size(), name),
                  bench.timeMs([&] { simulateEvent(stream, plan, 0); }, 1), "plain C++", referenceMs, 0, equal});
    bench.report({"  and bring them to the host", bench.timeMs(brought, 1), "plain C++", referenceMs, 0, equal});
}

/// From a new radius of the first layer to data that is simulated and indexed, and on to the first event's tracks.
void timeMovedLayer(Bench& bench) {
    Study study = exampleStudy(bench, "silicon");
    Session ours, reference;
    ours.useDevices({bench.device()});
    const auto load = [&](Session& session) -> const Dataset& {
        const bool isNear = study.value("example.layers.1.r") == Value(25.0);
        return *session.dataFor(study.setValue("example.layers.1.r", isNear ? 26.0 : 25.0));
    };
    const auto track = [&](Session& session) {
        const DataTraits traits = traitsOf(load(session));
        return session.select({0, 1}, suitedTo(study, traits)).counts(jobs::tracks.stages());
    };
    const double loadMs = bench.timeMs([&] { load(ours); }, [] {}, 1);
    const double referenceMs = bench.timeMs([&] { load(reference); }, [] {}, 1);
    const Table hits = reference.dataFor(study)->event(3)->hits;
    bench.report({"move a layer: load 4 events", loadMs, "plain C++", referenceMs, 0,
                  !firstDifference(ours.dataFor(study)->event(3)->hits, hits)});
    if (!bench.quick())
        bench.report({.job = "  and find and fit the tracks of one",
                      .ms = bench.timeMs([&] { track(ours); }, [] {}, 1),
                      .equal = !ours.verify(jobs::tracks)});
}

void benchmarkSimulator(Bench& bench) {
    keepFreedMemory(); // as the window does
    timeSimulation(bench, "silicon");
    timeSimulation(bench, "tpc");
    timeMovedLayer(bench);
}

} // namespace

SEEDBED_BENCHMARK("simulate", benchmarkSimulator)

} // namespace seedbed::bench
