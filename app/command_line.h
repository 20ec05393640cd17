#pragma once

namespace seedbed::app {

/// Parses the arguments, runs the command that they name, and returns the exit status. Throws what the command throws.
int runCommandLine(int argc, char** argv);

} // namespace seedbed::app
