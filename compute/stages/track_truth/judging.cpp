#include "compute/stages/track_truth/judging.h"

#include "compute/base/core/text.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/track_truth/settings.h"
#include "compute/stages/truth/coverage.h"
#include "compute/stages/truth/truth_index.h"

namespace seedbed {
namespace {

bool describesSeeds(const Metric& metric) {
    const bool isOfTargets = metric.key == "targets" || metric.key == "acceptance";
    return !isOfTargets && std::ranges::count(metricsOf(jobs::booklet.ownStages()), &metric) > 0;
}

} // namespace

std::string matchRuleText(const Study& study) {
    constexpr std::array rules{"by double majority", "by TrackML's rule (over half of both)",
                               "by LHCb's rule (over 70% of the track)"};
    return rules.at(static_cast<std::size_t>(study[settings::truthMatch]));
}

std::string judgingText(const Study& study, const Dataset& data, const Stages& stages) {
    std::vector<std::string> parts;
    if (const std::string coverage = truthCoverageText(data); !coverage.empty())
        parts.push_back("truth " + coverage);
    if (hasTruth(data) && stages.contains(stages::trackMatching))
        parts.push_back("tracks match " + matchRuleText(study));
    return joined(parts, "; ");
}

Metrics shownMetrics(const Metrics& metrics) {
    std::vector<Measurement> shown = metrics.all();
    if (metrics.has("tracks"))
        std::erase_if(shown, [](const Measurement& measured) { return describesSeeds(*measured.metric); });
    return Metrics(std::move(shown));
}

} // namespace seedbed
