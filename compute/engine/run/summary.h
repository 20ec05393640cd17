#pragma once

#include "compute/engine/run/suited_study.h"
#include "compute/engine/scheduling/run_totals.h"
#include "compute/pipeline/job.h"
#include "compute/pipeline/metrics.h"
#include "compute/pipeline/timings.h"

#include <nlohmann/json_fwd.hpp>

namespace seedbed {

/// What a command that builds on a job, as `explain` does on Booklet, adds to its summary.
struct Supplement {
    virtual ~Supplement() = default;

    virtual std::string_view command() const = 0;
    virtual void addFields(nlohmann::ordered_json& json) const = 0;
    virtual std::string lines() const = 0;
};

struct Summary {
    Job job;
    std::vector<InputFile> inputs;
    std::string device; ///< the names of all that were given
    std::vector<DeviceWork> devices;
    std::uint64_t peakDeviceBytes = 0;
    std::uint64_t events = 0;
    EventRange eventRange;
    SettingsOrigin origin;
    std::string truthCuts;     ///< which particles are targets; empty if the run judges none
    std::string truthCoverage; ///< as truthCoverageText()
    Metrics metrics;
    std::map<std::string, std::string> lines; ///< RunFacts::lines, by stage
    std::shared_ptr<const Supplement> supplement;
    std::vector<std::string> skipped; ///< why each file was left out under `input.skip_bad`
    std::vector<std::string> warnings;
    Timings timingsMs;
    std::optional<bool> verified;
    std::string difference; ///< the first that verification found
};

std::string toJson(const Summary& summary);
std::string toText(const Summary& summary);

} // namespace seedbed
