// What a look at a file's columns tells, where its name leaves doubt.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/discovery/folder_listing.h"

namespace seedbed {

/// "two_tracks.csv" is named as a side file, but belongs to no other file and has positions.
bool holdsHitsAfterAll(const NamedFile& file, const FolderListing& folder, const Study& study);

/// Truth or particles, if a table without a telling name has their columns and no positions.
std::optional<SideRole> roleByColumns(const std::filesystem::path& path, const Study& study);

/// Whether ACTS's measurements can stand in for the simulated hits beside them: they have positions, or a geometry
/// gives them some, and they lose no truth. The first file that has rows decides for all.
bool measurementsCanBePlaced(std::span<const std::filesystem::path> files, const FolderListing& folder, bool hasModules,
                             const Study& study);

} // namespace seedbed
