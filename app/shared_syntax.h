// The spelling and the help of the options that several commands take.
#pragma once

#include "app/options.h"

#include <CLI/CLI.hpp>

namespace seedbed::app {

/// INPUT, `--set` and `--preset`.
void addStudyOptions(CLI::App& command, Options& options);
void addDeviceOption(CLI::App& command, Options& options);
/// `--device` and `--verify`.
void addDeviceChoice(CLI::App& command, Options& options);
/// Those two, and `--trace`.
void addDeviceOptions(CLI::App& command, Options& options);
/// `--force`, and `--out`, which it returns.
CLI::Option* addOutOptions(CLI::App& command, Options& options, const std::string& help);
void addOfOption(CLI::App& command, Options& options, const std::string& help);
void addJsonOption(CLI::App& command, Options& options);
void addEventsOption(CLI::App& command, Options& options);
void addTablesOption(CLI::App& command, Options& options);
void addUhiOption(CLI::App& command, Options& options);
/// All that a command takes which runs a job over events.
void addRunOptions(CLI::App& command, Options& options);

} // namespace seedbed::app
