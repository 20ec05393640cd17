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

/// Which particles are targets, and which hits have truth unless all do. It takes the words of a Summary.
QString describeTruth(const std::string& cuts, const std::string& coverage);
/// Which preset and field apply, and why.
QString describeOrigin(const PreviewInput& input);

/// The headlines, a note beneath them, and any cautions.
class MetricsHeader : public QWidget {
public:
    MetricsHeader();

    void setHeadlines(std::vector<Headline> headlines) { m_headlines->setHeadlines(std::move(headlines)); }
    void setNotes(const QString& note, const QStringList& cautions);
    HeadlineRow& headlineRow() const { return *m_headlines; }
    QLabel& note() const { return *m_note; }

private:
    HeadlineRow* m_headlines;
    QLabel* m_note;
    QLabel* m_cautions;
};

} // namespace seedbed::ui
