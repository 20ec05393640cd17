// What stands above a page's views: its declared metrics, and notes on how they came about.
#pragma once

#include "compute/pipeline/metrics.h"
#include "compute/stages/truth/targets.h"
#include "ui/kit/views/headlines.h"
#include "ui/state/preview_input.h"

#include <initializer_list>

class QLabel;

namespace seedbed::ui {

/// One for each metric that is declared a headline, with the rates and ratios first.
std::vector<Headline> headlinesOf(const Metrics& metrics, const TruthCuts& targets);

/// Adds what the headline's metric is without misalignment.
void addNominal(Headline& headline, const Metrics& nominal);

/// Which preset and field apply, and why.
QString describeOrigin(const PreviewInput& input);

QWidget* headerOf(HeadlineRow* headlines, std::initializer_list<QLabel*> notes);

} // namespace seedbed::ui
