// The tracker's settings that are tables.
#pragma once

#include "compute/base/table/table.h"
#include "compute/stages/tracks/found_tracks.h"
#include "ui/forms/rows_editor.h"

namespace seedbed::ui {

/// For `tracks.passes`, `tracks.layers` or `tracks.passive`.
RowsGuide guideTo(const SettingInfo& setting);

/// An EditorFactory that gives those their guides.
Editor* trackRowsEditor(Document& document, const SettingInfo& info);

/// What each pass yields, and how long it takes.
std::vector<RowsRemarks::Figure> passFigures(std::span<const PassYield> yields, const Table& tracks, bool hasTruth);

/// With the values that the study's passes come to, unless they cannot be worked out.
RowsRemarks passRemarks(const Study& study, std::vector<RowsRemarks::Figure> figures);

} // namespace seedbed::ui
