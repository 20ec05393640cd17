#pragma once

#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"

#include <fmt/core.h>

#include <span>

namespace seedbed {

/// A study file with these settings alone, under the notes as comments.
inline std::string partialStudyText(std::span<const std::string> notes, const Study::Values& values) {
    std::string text;
    for (const std::string& note : notes)
        text += "# " + note + "\n";
    text += fmt::format("format = {}\n", studyFormat);
    for (const auto& [key, value] : values)
        text += fmt::format("{} = {}\n", key, toToml(value));
    return text;
}

} // namespace seedbed
