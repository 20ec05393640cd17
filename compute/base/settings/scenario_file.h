// Scenarios in a study file. Each is a table `[scenario.NAME]` of the settings in which it differs from the study.
#pragma once

#include "compute/base/settings/study.h"

#include <filesystem>
#include <span>

namespace seedbed {

/// That of a study file with scenarios. One without them stays at `studyFormat`, which more programs read.
constexpr std::int64_t scenarioStudyFormat = 2;

/// A named study whose result is compared with others.
struct Scenario {
    std::string name;
    Study study;

    bool operator==(const Scenario&) const = default;
};

/// Lays each of the file's scenarios over `study`, in the file's order. Throws InputError, naming the line.
std::vector<Scenario> readScenarios(const std::filesystem::path& file, const Study& study);

/// The names must differ.
std::string studyFileText(const Study& study, std::span<const Scenario> scenarios, const std::filesystem::path& folder);

} // namespace seedbed
