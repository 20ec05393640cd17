#include "app/commands.h"
#include "compute/analysis/explain/run_explain.h"
#include "compute/base/core/error.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"

namespace seedbed::app {

void explain(const Options& options, const ExplainOptions& own) {
    if (own.event.value_or(0) < 0)
        throw InputError("--event cannot be negative", "Give an event's number");
    const ExplainFocus focus{own.event, own.particle};
    runJobWith(options, options.isOfTracks() ? jobs::tracks : jobs::booklet,
               [&](const RunRequest& request, std::span<const Device> devices, const Progress& progress) {
                   return runExplain(request, focus, devices, progress);
               });
}

} // namespace seedbed::app
