#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"
#include "compute/input/geometry/modules.h"

namespace seedbed {

/// The `misalign.*` settings, worked out on the host so that every device moves the hits alike.
struct Misalignment : Placements {
    /// Each maps a point to its displacement: one for each module, or one for all hits, or none if nothing moves.
    std::vector<Transform> motions;
    float smearAround = 0;
    float smearAlong = 0;
    std::optional<InputFile> file; ///< `misalign.file`

    bool smears() const { return smearAround != 0 || smearAlong != 0; }
    bool changesHits() const { return smears() || !motions.empty(); }
};

/// The study must be free of blocking problems. Reads `misalign.file`, and throws InputError if that is bad.
Misalignment planMisalignment(const Study& study, const Dataset& data);

/// With every `misalign.*` setting at its default.
Study withoutMisalignment(Study study);

/// For results that are judged by the truth: nothing unless the positions are a simulation's own, and not smeared.
std::optional<std::string> exactPositionsWarning(const Study& study, const Dataset& data);

/// What is wrong with the `misalign.*` settings, beyond their ranges. It reads no file, and the data may be null.
std::vector<Problem> findDetectorProblems(const Study& study, const Dataset* data);

} // namespace seedbed
