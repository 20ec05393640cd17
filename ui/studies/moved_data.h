#pragma once

#include "compute/base/settings/study.h"
#include "ui/state/workbench.h"

#include <filesystem>

class QWidget;

namespace seedbed::ui {

/// The first file or folder that the study names and that is not there.
std::optional<std::filesystem::path> findMissingPath(const Study& study);

/// Puts `found` in the place of `missing`, or the entry of that name if `found` is a folder that has one. Other missing
/// paths follow, where the same move leads to something.
Study withMovedData(const Study& study, const std::filesystem::path& missing, const std::filesystem::path& found);

/// Asks about each missing path in turn, until none is left or the user gives up.
void askWhereDataWent(Workbench& bench, QWidget& window);

} // namespace seedbed::ui
