#pragma once

#include "compute/pipeline/stage.h"

namespace seedbed::ui {

/// What a preview is of.
struct PreviewInput {
    Study study;
    std::shared_ptr<const Dataset> data;
    std::size_t event = 0; ///< a position in Dataset::events

    /// Whether these stages give the same for both.
    bool agreesWith(const PreviewInput& other, const Stages& stages = allStages()) const {
        return data == other.data && event == other.event && !differIn(stages, study, other.study);
    }
};

} // namespace seedbed::ui
