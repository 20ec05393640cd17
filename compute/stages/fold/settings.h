#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed::stages {
inline constexpr StageId fold{"fold"};
} // namespace seedbed::stages

namespace seedbed::settings {

inline const Setting<std::string> foldTable{"hits",
                                            {.key = "fold.table",
                                             .stage = stages::fold,
                                             .label = "Table",
                                             .group = "Rows",
                                             .help = "The table to fold, such as hits, cells, seeds or particles."}};

inline const Setting<std::string> foldWhere{"",
                                            {.key = "fold.where",
                                             .stage = stages::fold,
                                             .label = "Where",
                                             .group = "Rows",
                                             .role = TextRole::Expression,
                                             .help = "Only the rows for which this holds are folded, as in r < 200."}};

inline const Setting<std::string> foldWeight{
    "",
    {.key = "fold.weight",
     .stage = stages::fold,
     .label = "Weight",
     .group = "Rows",
     .role = TextRole::Expression,
     .help = "What each row counts for in count(), sum, mean and std, as in 1 / pt. Without one, each counts once."}};

inline const Setting<std::vector<std::string>> foldBy{
    {},
    {.key = "fold.by",
     .stage = stages::fold,
     .label = "Group by",
     .group = "Groups",
     .role = TextRole::Expression,
     .help = "Up to three keys: whole numbers, yes/no, text, or the bins of a real: bin(EXPR), bin(EXPR, COUNT, LOW, "
             "HIGH), "
             "bin(EXPR, [EDGES]) or log_bin(EXPR). With none, the whole table is one group."}};

inline const Setting<std::vector<std::string>> foldValues{
    std::vector<std::string>{"count()"},
    {.key = "fold.values",
     .stage = stages::fold,
     .label = "Values",
     .group = "Groups",
     .role = TextRole::Expression,
     .help = "What to work out for each group: count(), sum(EXPR), min(EXPR), max(EXPR), mean(EXPR), std(EXPR), "
             "median(EXPR), quantile(EXPR, Q), core_width(EXPR), or arithmetic on those."}};

inline const Setting<bool> foldRunning{false,
                                       {.key = "fold.running",
                                        .stage = stages::fold,
                                        .label = "Running totals",
                                        .group = "Groups",
                                        .help = "Adds a running total, down the table, of each count and sum."}};

} // namespace seedbed::settings
