#pragma once

#include "compute/base/settings/study.h"

#include <filesystem>

namespace seedbed {

constexpr std::int64_t studyFormat = 1;

/// Lays a study file's settings over `study`. Throws InputError, naming the line, and then changes nothing.
void applyStudyFile(Study& study, const std::filesystem::path& path);

/// The text of a study file that will stand in `folder`. It holds every setting that has a value, so that it means
/// the same if a default ever changes; but `input.unit` only if it was given.
std::string studyFileText(const Study& study, const std::filesystem::path& folder);

/// A built-in set of settings.
struct Preset {
    std::string name; ///< as `--preset` takes it
    std::string title;
    std::vector<std::string> fits; ///< the Dataset formats that it was made for
    Study::Values values;
};

const std::vector<Preset>& builtInPresets();

/// Takes a built-in preset's name, or the path of a file of settings. Throws InputError.
void applyPreset(Study& study, std::string_view nameOrPath);

} // namespace seedbed
