#include "ui/tools/devices/timeline.h"

#include "ui/kit/basics/theme.h"

#include <QPainter>

#include <algorithm>

namespace seedbed::ui {
namespace {

Ink inkOfStatus(BatchStatus status) {
    return status == BatchStatus::Counted ? Ink::Primary : status == BatchStatus::Failed ? Ink::Bad : Ink::Muted;
}

} // namespace

Timeline::Timeline() {
    setFixedHeight(2 * fontMetrics().height());
    setMinimumWidth(8 * fontMetrics().height());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void Timeline::setBatches(std::vector<BatchSpan> batches, double runMs) {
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

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const double rowHeight = 1.0 * height() / std::max<std::size_t>(m_rowCount, 1);
    for (std::size_t i = 0; i < m_batches.size(); ++i) {
        const BatchSpan& batch = m_batches[i];
        const double length = (batch.endMs - batch.startMs) / m_runMs * width();
        // Gaps part the bars only while there is room for them.
        const QRectF bar(batch.startMs / m_runMs * width(), m_rows[i] * rowHeight,
                         length > 4 ? length - 1 : std::max(length, 1.0), rowHeight > 3 ? rowHeight - 1 : rowHeight);
        painter.fillRect(bar, colourOf(inkOfStatus(batch.status)));
    }
}

} // namespace seedbed::ui
