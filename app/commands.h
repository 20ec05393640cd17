#pragma once

#include "app/options.h"

namespace seedbed::app {

// Each command prints its result, and throws an Error if it fails.

void openWindow(const Options& options);
void listDevices(const Options& options);
void describeInput(const Options& options);
void runJob(const Options& options, Job job);
void submitJob(const Options& options, Job job);
/// The shards' folders are the inputs.
void mergeResults(const Options& options);
void explain(const Options& options);
void sweepSettings(const Options& options);
/// The two result folders are the inputs.
void compareResults(const Options& options);
void exportCuts(const Options& options);
void simulate(const Options& options);
void listSettings(const Options& options);

} // namespace seedbed::app
