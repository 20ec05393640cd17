// Guesses at what the columns of an unfamiliar file mean. They are only ever offered, never applied.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/tables/table_file.h"

namespace seedbed {

/// Enough rows to judge the columns by, and to picture a detector.
constexpr std::size_t sampleRows = 100'000;

/// The file's first rows, with each column in the type that its values have.
Table sampleOf(const TableFile& file);

/// The study with a guess for each `input.columns.*` that it leaves unset and that is not recognised, for `input.unit`
/// unless it is set, and with `input.infer_layers` where no column gives the layers.
Study withGuessedColumns(Study study, const TableFile& file, const Table& sample);

/// What `guessed` adds to `study`, as options for a shell.
std::string asSetOptions(const Study& guessed, const Study& study);

} // namespace seedbed
