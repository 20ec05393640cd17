#pragma once

#include "compute/base/settings/study.h"
#include "compute/pipeline/job.h"

namespace seedbed::ui {

/// One line for a POSIX shell that runs the job under this study, from any folder. It leaves out the settings that
/// have their default or belong to a later page. Without an event's position, it runs all events.
std::string commandFor(const Job& job, const Study& study, std::optional<std::size_t> event = {});

} // namespace seedbed::ui
