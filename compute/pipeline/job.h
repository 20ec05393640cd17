#pragma once

#include "compute/base/settings/stage_id.h"

#include <span>
#include <string>
#include <vector>

namespace seedbed {

class Study;
struct Dataset;

/// A stage may give a fuller form of an earlier stage's table, under the same name.
struct TableId {
    StageId stage;
    std::string_view name;

    auto operator<=>(const TableId&) const = default;
};

/// What a page or a command runs: a set of stages, over one pass through the events.
struct Job {
    std::string_view name; ///< of its command
    std::string_view help;
    bool needsEvents = true; ///< if not, it takes a geometry alone too
    Stages added;            ///< beside the stages that name this job as theirs

    Job with(StageId stage) const;

    /// The stages whose tables it gives.
    Stages ownStages() const;
    /// Those and all that they read. It reports their metrics.
    Stages stages() const;
    /// Those, and the job of any table that the study has one of them read. The study need not be valid.
    Stages stagesRun(const Study& study, const Dataset& data) const;

    std::vector<TableId> tables() const;
    /// Its tables that have these names, or its usual ones if none is named. Throws InputError for any other name.
    std::vector<TableId> tablesNamed(std::span<const std::string> wanted = {}) const;

    bool operator==(const Job&) const = default;
};

std::vector<Job> allJobs();
/// Throws InputError.
Job findJob(std::string_view name);

std::string tableFileName(std::string_view table);

} // namespace seedbed
