#pragma once

#include "compute/input/discovery/folder_listing.h"
#include "compute/input/events/hit_source.h"

namespace seedbed {

struct SideCandidate {
    NamedFile file;
    SideRole role;
};

/// The files that may go with the hits, besides those that lie beside them.
struct SideCandidates {
    std::vector<SideCandidate> named;
    std::vector<SideCandidate> found; ///< in the folders that were searched, without hits of their own name
};

/// Gives each source its side files. A source that turns out to be another's side file is removed. Throws InputError
/// if several files fit alike.
void pairSideFiles(std::vector<HitSource>& sources, const SideCandidates& candidates, FolderListings& listings);

/// The truth and particles files of a folder that no file of hits there has the name of.
std::vector<SideCandidate> looseFilesOf(const FolderListing& folder);

} // namespace seedbed
