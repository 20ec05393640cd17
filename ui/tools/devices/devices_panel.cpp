#include "ui/tools/devices/devices_panel.h"

#include "compute/base/core/text.h"
#include "compute/base/device/device.h"
#include "compute/engine/run/summary.h"
#include "ui/kit/basics/theme.h"
#include "ui/state/run_so_far.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <utility>

namespace seedbed::ui {
namespace {

constexpr int timelineColumn = 4;

struct StateLook {
    const char* text;
    Ink ink;
    const char* meaning;
};

StateLook lookOf(const DeviceWork& work, bool going, bool wentAtAll) {
    if (work.retired)
        return {"retired", Ink::Bad, "It failed, and its batches went to the others."};
    if (going && work.heldBatches > 0)
        return {"working", Ink::Good, "It holds a batch of events."};
    if (going)
        return {"waiting", Ink::Muted, "The others would finish sooner without it, or writing has fallen behind."};
    if (wentAtAll && work.batches == 0)
        return {"unused", Ink::Muted, "The others finished sooner without it."};
    return {wentAtAll ? "done" : "ready", Ink::Text, "It is open and idle."};
}

Ink inkOfStatus(BatchStatus status) {
    return status == BatchStatus::Counted ? Ink::Primary : status == BatchStatus::Failed ? Ink::Bad : Ink::Muted;
}

} // namespace

/// A device's batches as bars along the time of a run. Those that it held at once are stacked.
class Timeline : public QWidget {
public:
    Timeline() {
        setFixedHeight(2 * fontMetrics().height());
        setMinimumWidth(8 * fontMetrics().height());
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }

    /// `runMs` is the time at the right edge.
    void setBatches(std::vector<BatchSpan> batches, double runMs) {
        m_batches = std::move(batches);
        m_runMs = runMs;
        std::ranges::sort(m_batches, {}, &BatchSpan::startMs);
        m_rows.clear();
        std::vector<double> rowEnds;
        for (const BatchSpan& batch : m_batches) {
            auto row = std::ranges::find_if(rowEnds, [&](double endMs) { return endMs <= batch.startMs; });
            if (row == rowEnds.end())
                row = rowEnds.insert(row, 0);
            *row = batch.endMs;
            m_rows.push_back(row - rowEnds.begin());
        }
        m_rowCount = rowEnds.size();
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), palette().base());
        const double rowHeight = 1.0 * height() / std::max<std::size_t>(m_rowCount, 1);
        for (std::size_t i = 0; i < m_batches.size(); ++i) {
            const BatchSpan& batch = m_batches[i];
            const double length = (batch.endMs - batch.startMs) / m_runMs * width();
            // Gaps part the bars only while there is room for them.
            const QRectF bar(batch.startMs / m_runMs * width(), m_rows[i] * rowHeight,
                             length > 4 ? length - 1 : std::max(length, 1.0),
                             rowHeight > 3 ? rowHeight - 1 : rowHeight);
            painter.fillRect(bar, colourOf(inkOfStatus(batch.status)));
        }
    }

private:
    std::vector<BatchSpan> m_batches; ///< by start
    std::vector<std::size_t> m_rows;  ///< for each batch
    std::size_t m_rowCount = 0;
    double m_runMs = 0;
};

DevicesPanel::DevicesPanel(Workbench& bench) : QDockWidget("Timeline of Go"), m_bench(bench) {
    setObjectName("devices");
    toggleViewAction()->setText("Ti&meline of Go");
    setFeatures(DockWidgetClosable);
    setWidget(new QWidget);
    widget()->setLayout(m_grid);
    widget()->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_grid->setHorizontalSpacing(fontMetrics().height());
    m_grid->setColumnStretch(timelineColumn, 1);
    for (int column = 0; QLabel * heading : {plainLabel("Device"), plainLabel("State"),
                                             plainLabel("Share of the events"), plainLabel("Busy"), m_span}) {
        setInk(*heading, Ink::Muted);
        m_grid->addWidget(heading, 0, column++);
    }
    // The timelines keep their place while the figures change.
    for (int column = 1; const char* widest : {"working ", "100.0%, 000,000 events", "000 min"})
        m_grid->setColumnMinimumWidth(column++, fontMetrics().horizontalAdvance(widest));

    connect(&bench.runner(), &Runner::advanced, this, &DevicesPanel::followGo);
    connect(&bench.runner(), &Runner::busyChanged, this, &DevicesPanel::present);
    connect(&bench.devices(), &DeviceKeeper::changed, this, &DevicesPanel::present);
    connect(this, &QDockWidget::visibilityChanged, this, &DevicesPanel::present);
}

void DevicesPanel::followGo() {
    if (const auto& inUse = m_bench.devices().state().inUse;
        inUse && inUse->size() > 1 && !std::exchange(m_offered, true))
        show();
    present();
}

std::vector<DeviceWork> DevicesPanel::shownWork() const {
    if (const std::shared_ptr<const RunSoFar>& soFar = m_bench.runner().soFar())
        return soFar->devices;
    const std::shared_ptr<const std::vector<Device>>& inUse = m_bench.devices().state().inUse;
    if (!inUse)
        return {{.name = referenceName}};
    std::vector<DeviceWork> works;
    for (const Device& device : *inUse)
        works.push_back({.name = device.info().name});
    return works;
}

void DevicesPanel::setRowCount(std::size_t count) {
    const auto widgetsOf = [](const Row& row) {
        return std::array<QWidget*, timelineColumn + 1>{row.name, row.state, row.share, row.busy, row.timeline};
    };
    for (; m_rows.size() > count; m_rows.pop_back())
        qDeleteAll(widgetsOf(m_rows.back()));
    while (m_rows.size() < count) {
        const QString suffix = ":" + QString::number(m_rows.size());
        const Row& row = m_rows.emplace_back(Row{plainLabel(), plainLabel(), plainLabel(), plainLabel(), new Timeline});
        row.state->setObjectName("deviceState" + suffix);
        row.share->setObjectName("deviceShare" + suffix);
        row.timeline->setToolTip(plainTip("Each bar is a batch. A red one failed and was run again; a grey one only "
                                          "measured the device's speed."));
        for (int column = 0; QWidget * cell : widgetsOf(row))
            m_grid->addWidget(cell, static_cast<int>(m_rows.size()), column++);
    }
}

void DevicesPanel::present() {
    if (isHidden())
        return;
    std::vector<DeviceWork> works = shownWork();
    std::uint64_t events = 0;
    double runMs = 0;
    for (const DeviceWork& work : works) {
        events += work.events;
        runMs = std::max(runMs, work.timeline.empty() ? 0 : work.timeline.back().endMs);
    }
    m_span->setText(runMs > 0 ? "Batches, over " + durationText(runMs) : "Batches: press Go");
    setRowCount(works.size());
    for (std::size_t i = 0; i < works.size(); ++i) {
        DeviceWork& work = works[i];
        const Row& row = m_rows[i];
        const StateLook look = lookOf(work, m_bench.runner().isRunning(), runMs > 0);
        row.name->setText(fontMetrics().elidedText(toQt(work.name), Qt::ElideMiddle, 18 * fontMetrics().height()));
        row.name->setToolTip(plainTip(toQt(work.name)));
        if (row.state->text() != look.text)
            setInk(*row.state, look.ink);
        row.state->setText(look.text);
        row.state->setToolTip(look.meaning);
        row.share->setText(
            events > 0 ? toQt(seedbed::percentText({work.events, events}) + ", " + counted(work.events, "event")) : "");
        row.busy->setText(work.busyMs > 0 ? durationText(work.busyMs) : "");
        row.timeline->setAccessibleName("Timeline of " + toQt(work.name));
        row.timeline->setBatches(std::move(work.timeline), runMs);
    }
}

} // namespace seedbed::ui
