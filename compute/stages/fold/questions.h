#pragma once

#include "compute/base/settings/study.h"
#include "compute/base/table/table.h"

namespace seedbed {

/// A fold that is often wanted, ready to fill the form.
struct Question {
    std::string title;
    std::string table;
    std::string where;
    std::vector<std::string> by;
    std::vector<std::string> values;
    bool largestFirst = false; ///< it is best read with the table sorted by its first value, falling
};

/// The questions about the table of this name that its columns can answer.
std::vector<Question> questionsAbout(std::string_view table, const Schema& columns);

/// The study with every `fold.*` setting taken from the question.
Study ask(Study study, const Question& question);

} // namespace seedbed
