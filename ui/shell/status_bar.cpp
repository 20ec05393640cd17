#include "ui/shell/status_bar.h"

#include "compute/base/core/text.h"
#include "ui/kit/basics/theme.h"
#include "ui/studies/study_words.h"

namespace seedbed::ui {
namespace {

std::vector<std::string> reportParts(const Previewer::Report& report) {
    QStringList stages;
    for (const Job& job : allJobs())
        if (const double ms = msOf(report.timingsMs, job.name); ms > 0)
            stages.push_back(toQt(job.name) + " " + durationText(ms));
    const QString where = report.onDevice ? " on the device" : " in plain C++";
    if (stages.isEmpty())
        return {};
    return {counted(report.hits, "hit"), (stages.join(", ") + where).toStdString()};
}

} // namespace

StatusBar::StatusBar(Workbench& bench) : m_bench(bench) {
    setSizeGripEnabled(false);
    m_report->setIndent(6);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(160, fontMetrics().height() * 3 / 4);
    m_cancel->setText("Cancel");
    m_cancel->setShortcut(Qt::Key_Escape);
    m_cancel->setToolTip("Stop this job (Esc).");
    // Its coming and going must not resize the views, which would draw them all again.
    setFixedHeight(m_cancel->sizeHint().height() + 6);
    addWidget(m_report);
    addWidget(m_verdict);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_job, m_progress, m_cancel})
        addPermanentWidget(widget);

    Runner& runner = bench.runner();
    connect(m_cancel, &QToolButton::clicked, this, [this] {
        m_bench.runner().isRunning() ? m_bench.runner().cancel() : m_bench.source().cancel();
        showMessage("Cancelled", 3000);
    });
    connect(&bench.previewer(), &Previewer::changed, this, &StatusBar::followPreview);
    connect(&bench.source(), &DataSource::changed, this, &StatusBar::followJobs);
    connect(&bench.devices(), &DeviceKeeper::changed, this, &StatusBar::followJobs);
    connect(&runner, &Runner::busyChanged, this, &StatusBar::followJobs);
    connect(&runner, &Runner::progressed, this,
            [this](std::size_t done, std::size_t total) { showProgress(done, total, "event"); });
    connect(&bench.source(), &DataSource::progressed, this, [this](std::size_t done, std::size_t total) {
        if (!m_bench.runner().isRunning() && !m_bench.source().isReadingQuietly())
            showProgress(done, total, m_bench.source().isBehind() ? "event" : "file");
    });
    followJobs();
}

void StatusBar::followPreview() {
    const Previewer& previewer = m_bench.previewer();
    const Previewer::Report report = previewer.report().value_or(Previewer::Report());
    // The panels that alter the hits may be closed, and every page's figures depend on them.
    std::vector<std::string> parts = reportParts(report);
    std::ranges::copy(alterationsOf(m_bench.study()), std::back_inserter(parts));
    m_report->setText(toQt(joined(parts, " · ")));
    QString verdict;
    if (previewer.verifies() && report.onDevice)
        verdict = !report.verified ? "verifying…" : *report.verified ? "✓ verified" : "✗ not verified";
    if (verdict != m_verdict->text())
        say(*m_verdict, verdict, !report.verified ? Ink::Muted : *report.verified ? Ink::Good : Ink::Bad);
}

void StatusBar::followJobs() {
    const bool going = m_bench.runner().isRunning();
    const bool reading = m_bench.source().isReading() && !m_bench.source().isReadingQuietly();
    const char* kind = m_bench.source().isBehind() ? "Simulating" : "Reading";
    const QString other = going ? "Go" : reading ? kind : m_bench.runner().isSaving() ? "Saving" : "";
    const std::optional<DeviceKeeper::TestStep> test =
        other.isEmpty() ? m_bench.devices().state().testing : std::nullopt;
    const QString doing = test ? "Compiling and testing the kernels, once for this device" : other;
    m_progress->setVisible(!doing.isEmpty());
    m_cancel->setVisible(going || reading);
    if (std::exchange(m_doing, doing) != doing) {
        m_job->setText(doing.isEmpty() ? doing : doing + "…");
        m_progress->setRange(0, 0);
        m_timeLeft = {};
    }
    if (test) {
        m_timeLeft = {}; // the steps are too unequal to tell the time left
        showProgress(test->done, test->total, "step");
    }
}

void StatusBar::showProgress(std::size_t done, std::size_t total, std::string_view thing) {
    m_job->setText(m_doing + ": " + toQt(withCommas(done) + " of " + counted(total, thing)) +
                   m_timeLeft.after(done, total));
    m_progress->setRange(0, 1000);
    m_progress->setValue(static_cast<int>(1000 * done / std::max<std::size_t>(total, 1)));
}

} // namespace seedbed::ui
