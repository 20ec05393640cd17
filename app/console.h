#pragma once

#include "compute/core/progress.h"
#include "compute/dataset/dataset.h"
#include "compute/study/study.h"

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

/// Throws InputError unless there is an input and its settings are sound.
void requireValidInput(const Study& study);
/// Checks the input's settings, then loads it.
std::shared_ptr<const Dataset> loadInput(const Study& study);

} // namespace seedbed::app
