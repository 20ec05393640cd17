#pragma once

#include "compute/base/core/progress.h"
#include "compute/base/table/table.h"

#include <stop_token>

namespace seedbed::app {

/// Prints on stdout. Control characters from a user's file are shown, not obeyed.
void printResult(std::string_view text);
/// The table in columns, for reading. A long one is cut short, and says so.
std::string alignedText(const Table& table);
/// Prints "seedbed: KIND: message" on stderr.
void printNotice(std::string_view kind, std::string_view message);
void printWarnings(std::span<const std::string> warnings);

/// Shows "VERB 3 of 100 NOUNs" on a terminal's stderr, and nothing elsewhere. Ctrl-C stops it.
Progress consoleProgress(std::string_view verb, std::string_view noun);
/// The same for a job that keeps its results so far. The first Ctrl-C stops it after its current step, and a second
/// ends the program.
Progress interruptibleProgress(std::string_view noun);

/// From now on SIGINT, SIGTERM and SIGHUP ask the command to stop, so that it can remove what it has half written.
/// One that does not stop in time is ended all the same.
void watchForInterruption();

std::stop_token interruption();

/// Ends the process by the signal that came, which is how a shell or a batch system knows what happened.
[[noreturn]] void endAsInterrupted();

} // namespace seedbed::app
