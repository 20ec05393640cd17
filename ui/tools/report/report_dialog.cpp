#include "ui/tools/report/report_dialog.h"

#include "compute/base/core/text.h"
#include "compute/base/device/device.h"
#include "compute/pipeline/validate.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/tools/report/sheets.h"

#include <QGridLayout>
#include <QScreen>

#include <utility>

namespace seedbed::ui {
namespace {

constexpr QSize sheetPreviewSize(400, 400);

QString whyNoReport(Workbench& bench, bool withTracks) {
    if (QString reason = bench.whyNoFullRun(); !reason.isEmpty())
        return reason;
    for (const Problem& problem : bench.problems(reportJob(withTracks)))
        if (problem.severity == Severity::Blocking)
            return "A setting needs mending first. " + toQt(toText(problem));
    return {};
}

} // namespace

ReportDialog::ReportDialog(Workbench& bench, QWidget* parent, bool withTracks)
    : QDialog(parent),
      m_request{.input = bench.input(), .withTracks = withTracks, .scenarios = bench.scenarios().pins()},
      m_devices(bench.devices().state().inUse),
      m_blocker(whyNoReport(bench, withTracks)) {
    setObjectName("reportDialog");
    setWindowTitle("Report");
    setAttribute(Qt::WA_DeleteOnClose);
    m_request.events = {0, m_request.input.data ? m_request.input.data->events.size() : 0};
    m_request.verify = bench.previewer().verifies() && m_devices;
    for (std::size_t layout = 0; layout < sheetLayoutNames.size(); ++layout) {
        auto* tab = new LayoutTab(static_cast<SheetLayout>(layout));
        m_tabs->addTab(tab, capitalised(sheetLayoutNames[layout]));
        connect(tab, &LayoutTab::edited, this, [this] {
            m_sheets->setEnabled(false); // they are out of date
            revalidate();
        });
        connect(tab, &LayoutTab::previewWanted, this, &ReportDialog::preview);
        connect(tab, &LayoutTab::saveWanted, this, &ReportDialog::save);
    }
    arrange();
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        m_sheets->clear();
        revalidate();
        if (m_report)
            preview();
    });
    for (const QLineEdit* line : {m_title, m_note})
        connect(line, &QLineEdit::textChanged, this, [this] {
            m_sheets->setEnabled(false); // they are out of date
            retitle();
        });
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        m_worker.cancel();
        say(*m_status, "Cancelled.", Ink::Muted);
    });
    connect(&m_worker, &Worker::busyChanged, this, &ReportDialog::followWorker);
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) { say(*m_status, message, Ink::Bad); });
    connect(&m_worker, &Worker::progressed, this, [this](std::size_t done, std::size_t total) {
        m_progress->setValue(static_cast<int>(100 * done / total));
    });
    say(*m_status, m_blocker, Ink::Bad);
    followWorker();
    preview();
}

void ReportDialog::arrange() {
    m_tabs->setAccessibleName("Paper layout");
    m_tabs->setFixedWidth(20 * fontMetrics().height());
    m_sheets->setViewMode(QListView::IconMode);
    m_sheets->setMovement(QListView::Static);
    m_sheets->setResizeMode(QListView::Adjust);
    m_sheets->setSelectionMode(QListView::NoSelection);
    m_sheets->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_sheets->setIconSize(sheetPreviewSize);
    m_sheets->setSpacing(6);
    m_sheets->viewport()->setBackgroundRole(QPalette::Window);
    m_progress->setAccessibleName("Progress");
    auto* closer = new QPushButton("Close");
    connect(closer, &QPushButton::clicked, this, &ReportDialog::reject);
    auto* grid = new QGridLayout(this);
    m_title->setPlaceholderText("Title, in place of the input's name");
    m_note->setPlaceholderText("A note, which stands under the title");
    grid->addWidget(m_title, 0, 0);
    grid->addWidget(m_note, 0, 1);
    grid->addLayout(columnIn(nullptr, {headingLabel("Paper layout"), m_tabs}), 1, 0);
    grid->addWidget(m_sheets, 1, 1);
    grid->addLayout(rowIn(nullptr, {{m_status, 1}, m_progress, m_cancel, closer}), 2, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    resize(QSize(1240, 720).boundedTo(screen()->availableSize() - QSize(20, 60)));
}

LayoutTab& ReportDialog::currentTab() const {
    return *static_cast<LayoutTab*>(m_tabs->currentWidget());
}

void ReportDialog::revalidate() {
    currentTab().validate(m_report, m_writing ? "The report is being written." : m_blocker);
}

void ReportDialog::retitle() {
    if (m_gathered)
        m_report = std::make_shared<const Report>(withHeading(*m_gathered, m_title->text(), m_note->text()));
    revalidate();
}

void ReportDialog::withReport(const std::function<void()>& step) {
    if (!currentTab().canRun())
        return;
    if (m_report)
        return step();
    m_nextStep = step;
    if (std::exchange(m_gathering, true))
        return;
    say(*m_status, "Running " + toQt(counted(m_request.events.size(), "event")) + "…", Ink::Muted);
    m_worker.submit([this, request = m_request, inUse = m_devices](const Progress& progress) -> Delivery {
        const auto devices = inUse ? std::span(*inUse) : std::span<const Device>();
        return [this, report = std::make_shared<const Report>(gatherReport(request, devices, progress))] {
            m_gathered = report;
            say(*m_status, {}, Ink::Muted);
            retitle();
            withReport(m_nextStep);
        };
    });
}

void ReportDialog::preview() {
    withReport([this] {
        const Imposition imposition = currentTab().imposition();
        const double ratio = devicePixelRatioF();
        m_worker.submit([this, report = m_report, imposition, ratio](const Progress& progress) -> Delivery {
            const Sheets sheets(report, imposition);
            std::vector<std::pair<QImage, QString>> sides;
            for (std::size_t side = 0; side < sheets.sideCount(); ++side) {
                progress.report(side, sheets.sideCount());
                sides.emplace_back(sheets.pictureOfSide(side, sheetPreviewSize * ratio), sheets.describeSide(side));
                sides.back().first.setDevicePixelRatio(ratio);
            }
            return [this, sides, imposition] {
                m_sheets->clear();
                m_sheets->setEnabled(imposition == currentTab().imposition());
                for (const auto& [picture, words] : sides)
                    new QListWidgetItem(QPixmap::fromImage(picture), words, m_sheets);
            };
        });
    });
}

void ReportDialog::save() {
    if (const auto file =
            askWhereToSave(*this, "Save the report", "report", {{"PDF document", "pdf", OutputKind::Pdf}}))
        withReport([this, file] { write(*file); });
}

void ReportDialog::write(const Destination& file) {
    const QString name = toQt(file.path().string());
    m_writing = true;
    say(*m_status, "Writing " + name + "…", Ink::Muted);
    m_worker.submit(
        [this, report = m_report, imposition = currentTab().imposition(), file, name](const Progress& progress) {
            Sheets(report, imposition).writePdf(file, progress);
            return Delivery([this, name] { say(*m_status, "Saved as " + name, Ink::Good); });
        });
    revalidate();
}

void ReportDialog::followWorker() {
    if (!isBusy())
        m_gathering = m_writing = false;
    m_progress->setValue(0);
    m_progress->setVisible(isBusy());
    m_cancel->setVisible(isBusy());
    revalidate();
}

} // namespace seedbed::ui
