#pragma once

#include "compute/engine/results/stored_result.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot_content.h"

#include <variant>

namespace seedbed::ui {

/// What the result of a Go and a result folder have in common.
struct ResultContents {
    explicit ResultContents(const Result& result);
    explicit ResultContents(const StoredResult& result);

    Study study;
    std::uint64_t events = 0;
    Metrics metrics;
    std::map<std::string, std::variant<Table, std::shared_ptr<const StoredTable>>> tables;
    std::shared_ptr<const FoldResult> fold;
    std::vector<std::string> warnings;
    std::string truthCuts;     ///< as in Summary
    std::string truthCoverage; ///< likewise
    std::string source;        ///< for the line under a figure
};

std::vector<Headline> resultHeadlines(const ResultContents& result);

/// The plots that the result's tables give. It reads those tables, so it is for a worker.
std::vector<TitledPlot> resultPlots(const ResultContents& result, const std::stop_token& stop);

} // namespace seedbed::ui
