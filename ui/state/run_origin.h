#pragma once

#include "ui/state/preview_input.h"

namespace seedbed::ui {

/// What a Go ran on. The study alone does not say, since its files can be written anew and opened again.
struct RunOrigin {
    Study study;
    std::weak_ptr<const Dataset> data;

    /// Whether the Go's figures belong beside a preview of this, on a page that follows these stages.
    bool suits(const PreviewInput& input, const Stages& stages = allStages()) const {
        return input.agreesWith({.study = study, .data = data.lock(), .event = input.event}, stages);
    }
};

} // namespace seedbed::ui
