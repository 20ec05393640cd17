#include "compute/pipeline/job.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"

#include <fmt/core.h>

namespace seedbed {

Job Job::with(StageId stage) const {
    Job more = *this;
    more.added.insert(stage);
    return more;
}

Stages Job::ownStages() const {
    Stages own = added;
    for (const Stage* stage : declaredStages())
        if (stage->job && stage->job->name == name)
            own.insert(stage->id);
    return own;
}

Stages Job::stages() const {
    Stages all;
    for (const StageId stage : ownStages())
        all.insert(upTo(stage).begin(), upTo(stage).end());
    return all;
}

Stages Job::stagesRun(const Study& study, const Dataset& data) const {
    Stages all = stages();
    for (const Stage* reader : inOrder(all)) {
        if (const std::optional<TableId> table = reader->readsTable ? reader->readsTable(study, data) : std::nullopt) {
            const Stage& giver = stageNamed(table->stage);
            all.merge(giver.job ? giver.job->stages() : Stages(upTo(giver.id)));
        }
    }
    return all;
}

std::vector<TableId> Job::tables() const {
    std::vector<TableId> ids = tablesOf(ownStages());
    std::ranges::stable_partition(ids, [](TableId id) { return infoOf(id).comesFirst; });
    return ids;
}

std::vector<TableId> Job::tablesNamed(std::span<const std::string> wanted) const {
    std::vector<TableId> ids = tables();
    const std::vector<std::string> names = namesOf(ids);
    for (const std::string& table : wanted)
        if (std::ranges::count(names, table) == 0)
            throw InputError(fmt::format("`seedbed {}` has no table '{}'", name, table),
                             fmt::format("Its tables are {}", joined(names)));
    std::erase_if(ids, [&](TableId id) {
        return wanted.empty() ? infoOf(id).onlyOnRequest : std::ranges::count(wanted, id.name) == 0;
    });
    return ids;
}

std::vector<Job> allJobs() {
    std::vector<Job> jobs;
    for (const Stage* stage : declaredStages()) {
        if (stage->job) { // a job stands where its last stage does
            std::erase(jobs, *stage->job);
            jobs.push_back(*stage->job);
        }
    }
    std::ranges::stable_partition(jobs, &Job::needsEvents);
    return jobs;
}

Job findJob(std::string_view name) {
    for (const Job& job : allJobs())
        if (job.name == name)
            return job;
    throw InputError(fmt::format("This Seedbed has no job '{}'", name), "Use the version that wrote this");
}

std::string tableFileName(std::string_view table) {
    return fmt::format("{}.csv", table);
}

} // namespace seedbed
