#pragma once

#include "compute/base/settings/study.h"

#include <QStringList>

namespace seedbed::ui {

/// The members of a family of texts, such as `define.*`, as "name = value".
QStringList linesOfFamily(const Study& study, const SettingInfo& family);

/// Replaces the members with those of the lines. Throws InputError.
void readFamily(Study& study, const SettingInfo& family, const QStringList& lines);

} // namespace seedbed::ui
