// What stands above a page's views: its declared metrics, and notes on how they came about.
#pragma once

#include "compute/pipeline/metrics.h"
#include "compute/stages/truth/targets.h"
#include "ui/kit/views/headlines.h"
#include "ui/state/preview_input.h"

#include <initializer_list>

class QLabel;

namespace seedbed::ui {

bool dependsOnTargets(const Metric& metric);

/// One for each metric that is declared a headline, with the rates and ratios first.
std::vector<Headline> headlinesOf(const Metrics& metrics, const TruthCuts& targets);

/// Adds what the headline's metric is without misalignment.
void addNominal(Headline& headline, const Metrics& nominal);

/// Which preset and field apply, and why.
QString describeOrigin(const PreviewInput& input);

/// The headlines, a note beneath them, and any cautions.
class MetricsHeader : public QWidget {
public:
    MetricsHeader();

    void setHeadlines(std::vector<Headline> headlines) { m_headlines->setHeadlines(std::move(headlines)); }
    void setNotes(const QString& note, const QStringList& cautions);
    QLabel& note() const { return *m_note; }

private:
    HeadlineRow* m_headlines;
    QLabel* m_note;
    QLabel* m_cautions;
};

} // namespace seedbed::ui
