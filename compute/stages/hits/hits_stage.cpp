// The first stages: choosing how to run, reading the events, and bringing their hits to the device.
#include "compute/stages/hits/hits_stage.h"

#include "compute/base/settings/run_settings.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/stage.h"

namespace seedbed {
namespace {

const DeclaredStage runStage{{
    .id = stages::run,
    .timedAs = "read",
    .problems =
        [](const Checked& checked) {
            return checked.device ? findProblems(deviceOptions(checked.study), *checked.device)
                                  : std::vector<Problem>();
        },
}};

const DeclaredStage inputStage{{
    .id = stages::input,
    .reads = {stages::run},
    .timedAs = "read",
    .metrics = {{.key = "input_hits", .label = "Hits read", .shown = Shown::InSummary},
                {.key = "layers", .label = "Layers", .addsUp = false, .shown = Shown::InSummary}},
    .facts =
        [](Pipeline& run) {
            return RunFacts{
                {{"input_hits", countHits(run.data(), run.events())}, {"layers", run.data().layout.size()}}};
        },
    .lines = [](const Metrics&) { return std::string(); }, // the summary opens with them
    .problems = [](const Checked& checked) { return findInputProblems(checked.study); },
}};

const DeclaredStage hitsStage{{.id = stages::hits, .reads = {stages::input}, .timedAs = "upload"}};

} // namespace
} // namespace seedbed
