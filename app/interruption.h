#pragma once

#include <stop_token>

namespace seedbed::app {

/// From now on SIGINT, SIGTERM and SIGHUP ask the command to stop, so that it can remove what it has half written.
/// One that does not stop in time is ended all the same.
void watchForInterruption();

std::stop_token interruption();

/// Ends the process by the signal that came, which is how a shell or a batch system knows what happened.
[[noreturn]] void endAsInterrupted();

} // namespace seedbed::app
