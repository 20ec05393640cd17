#pragma once

#include "app/options.h"

namespace seedbed::app {

// Each command prints its result, and throws an Error if it fails.

void openWindow(const Options& options);
void listDevices(const Options& options);
void describeInput(const Options& options);
void runJob(const Options& options, Job job);
void simulate(const Options& options);

} // namespace seedbed::app
