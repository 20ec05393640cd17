#pragma once

#include "ui/state/subject.h"

namespace seedbed::ui {

/// What a Go ran on. The study alone does not say, since its files can be written anew and opened again.
struct RunOrigin {
    Study study;
    std::weak_ptr<const Dataset> data;

    /// Whether the Go's figures belong beside a preview of this.
    bool suits(const Subject& subject) const { return data.lock() == subject.data && study == subject.study; }
};

} // namespace seedbed::ui
