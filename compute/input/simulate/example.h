#pragma once

#include "compute/base/core/progress.h"
#include "compute/base/settings/study.h"
#include "compute/input/events/file_events.h"
#include "compute/input/simulate/example_detector.h"

#include <filesystem>

namespace seedbed {

/// The example that is the study's only input, or null.
const ExampleDetector* exampleOf(const Study& study);

std::uint32_t exampleParticleCount(const Study& study, const ExampleDetector& example);

FileEvents simulateExample(const Study& study, const ExampleDetector& example, std::uint64_t eventNumber);

/// Writes the study's example as TrackML-style files, which load back to the same events, and returns the number of
/// hits. Makes the folder if need be. Progress counts events. Throws InputError if the input is no example.
std::uint64_t writeExample(const Study& study, const std::filesystem::path& folder, const Progress& progress = {});

} // namespace seedbed
