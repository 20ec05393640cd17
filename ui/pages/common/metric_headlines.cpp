#include "ui/pages/common/metric_headlines.h"

#include "compute/base/core/mapped.h"
#include "compute/engine/run/suited_study.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/setting_words.h"

#include <QBoxLayout>
#include <QLabel>

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

/// Where unknown seeds leave a rate open by over a point, that range takes its place.
Headline rateHeadline(const Measurement& measured) {
    const Rate rate = measured.counts;
    const QString label = toQt(measured.metric->label), help = toQt(measured.metric->help);
    const QString counts = countText(rate.part) + " of " + countText(rate.whole);
    const std::string wide = wideRangeText(measured.range);
    if (wide.empty())
        return {label, toQt(percentText(rate)), counts + "\n" + toQt(intervalText(rate)),
                help + " The interval is Clopper–Pearson's, at 68%."};
    return {
        .label = label,
        .value = toQt(wide),
        .detail =
            counts + (measured.metric->whole == "targets" ? " surely found" : " known seeds") + "\nunknown both ways",
        .help = help + "\nThe range counts the seeds with an unlabelled hit both ways. Without them it is " +
                toQt(toText(rate)) + ".",
        .briefValue =
            QString("%1–%2%").arg(std::floor(100 * measured.range->low)).arg(std::ceil(100 * measured.range->high))};
}

} // namespace

bool dependsOnTargets(const Metric& metric) {
    return metric.part.ends_with("targets") || metric.whole.ends_with("targets");
}

std::vector<Headline> headlinesOf(const Metrics& metrics, const TruthCuts& targets) {
    std::vector<Measurement> shown = metrics.all();
    std::erase_if(shown, [](const Measurement& measured) { return measured.metric->shown != Shown::AsHeadline; });
    std::ranges::stable_partition(shown, &Metric::isQuotient, &Measurement::metric);
    std::vector<Headline> headlines;
    for (const Measurement& measured : shown) {
        const Metric& metric = *measured.metric;
        Headline& headline = headlines.emplace_back(
            metric.kind == MetricKind::Rate
                ? rateHeadline(measured)
                : Headline{toQt(metric.label), toQt(briefText(measured)), {}, toQt(metric.help)});
        headline.metric = metric.key;
        if (dependsOnTargets(metric))
            headline.help += "\nTargets: " + toQt(toText(targets)) + ".";
    }
    return headlines;
}

void addNominal(Headline& headline, const Metrics& nominal) {
    const Measurement measured = nominal[headline.metric];
    headline.detail = ("nominal " + toQt(briefText(measured)) + "\n" + headline.detail).trimmed();
    headline.help += "\nWithout misalignment: " + toQt(toText(measured)) + ".";
}

QString describeTruth(const std::string& cuts, const std::string& coverage) {
    return toQt("Targets: " + cuts + "." + (coverage.empty() ? "" : " There is truth " + coverage + "."));
}

QString describeOrigin(const PreviewInput& input) {
    const SettingsOrigin origin = originOf(input.study, traitsOf(*input.data), true);
    QString note = toQt(origin.presetNote);
    // It ends in keys, as the command line wants them.
    if (const QString keys = note.section("your own ", 1); !keys.isEmpty())
        note = note.chopped(keys.size()) + labelsOfFields(mapped(keys.split(", "), &QString::toStdString));
    const QString preset = origin.preset.empty() ? "" : "Preset: " + toQt(origin.preset) + ", " + note + ". ";
    return preset + QString("Field: %1 T, %2.").arg(*origin.field).arg(toQt(origin.fieldNote));
}

MetricsHeader::MetricsHeader()
    : m_headlines(named("figures", new HeadlineRow)),
      m_note(noteLabel("truthNote")),
      m_cautions(noteLabel("cautions")) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    tightColumnIn(this, {m_headlines, m_note, m_cautions}, 0)->setContentsMargins(0, 0, 0, 3);
    for (const auto& [label, ink] : {std::pair(m_note, Ink::Muted), {m_cautions, Ink::Caution}}) {
        label->setIndent(10);
        setInk(*label, ink);
    }
    m_cautions->hide();
}

void MetricsHeader::setNotes(const QString& note, const QStringList& cautions) {
    m_note->setText(note);
    m_cautions->setText(cautions.join('\n'));
    m_cautions->setVisible(!cautions.isEmpty());
}

} // namespace seedbed::ui
