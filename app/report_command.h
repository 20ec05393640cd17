#pragma once

#include "app/options.h"

namespace seedbed::app {

/// What only `seedbed report` takes, as it was typed.
struct ReportOptions {
    std::string layout = "pages";
    std::string paper = "A4";
    std::string pageSize = "auto";
    std::optional<double> margin;
    std::string pages;
    bool twoSided = false;
    std::optional<int> panels;
};

void writeReport(const Options& options, const ReportOptions& report);

} // namespace seedbed::app
