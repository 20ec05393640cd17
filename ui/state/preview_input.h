#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed::ui {

/// What a preview is of.
struct PreviewInput {
    Study study;
    std::shared_ptr<const Dataset> data;
    std::size_t event = 0; ///< a position in Dataset::events

    /// Whether the stages up to `last` give the same for both.
    bool agreesWith(const PreviewInput& other, Stage last) const {
        const std::optional<Stage> changed = firstChangedStage(study, other.study);
        return data == other.data && event == other.event && (!changed || *changed > last);
    }
};

} // namespace seedbed::ui
