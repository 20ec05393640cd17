#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/events/hit_source.h"

#include <span>
#include <string>

namespace seedbed {

struct InputFiles {
    std::vector<HitSource> sources;
    std::filesystem::path geometry; ///< one that was named, or else the one beside the hits
    std::vector<std::string> warnings;
};

/// Sorts files, and the files in folders and archives, by their names, and by their columns where a name leaves doubt.
/// Throws InputError if they hold neither hits nor a geometry, or if a file that is named cannot be used.
InputFiles findInputFiles(std::span<const std::string> paths, const Study& study = {});

} // namespace seedbed
