#include "compute/engine/cluster/submission_room.h"

#include "compute/engine/results/result_folder.h"

namespace seedbed {

void requireRoomForSubmission(const SlurmPlan& plan, std::span<const TableId> tables, const WriteGuard& guard) {
    requireRoomForResult(plan.folder, tables, guard);
    guard.requireNoInput(plan.workFolder());
    guard.requireNoInput(plan.shardsFolder());
    std::error_code absent;
    if (exists(plan.runFile(), absent))
        return;
    for (const std::filesystem::path& folder : {plan.workFolder(), plan.shardsFolder()})
        if (exists(folder, absent) && !is_empty(folder, absent))
            throw InputError({folder.string()}, "no submission wrote this, and this one would replace files in it",
                             "Move it away, or choose another folder");
}

} // namespace seedbed
