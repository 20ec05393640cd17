// The columns of other tables that an expression reaches: `true_pt` by a `particle_id`, and `track_pt` by a `track`.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"
#include "compute/pipeline/job.h"

namespace seedbed {

enum class JoinedFrom { Tracks, Particles, TrackParticles };

struct JoinedColumn {
    Field field; ///< as expressions see it
    JoinedFrom from = JoinedFrom::Particles;
    std::string source; ///< its name there
};

/// None has the name of one of the table's own columns, or of a define.
std::vector<JoinedColumn> joinedColumnsOf(TableId table, const Study& study, const Dataset& data);

/// The table's own columns, then the joined ones.
Schema reachableColumns(TableId table, const Study& study, const Dataset& data);

} // namespace seedbed
