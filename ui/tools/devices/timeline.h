#pragma once

#include "compute/engine/run/summary.h"

#include <QWidget>

namespace seedbed::ui {

/// A device's batches as bars along the time of a run. Those that it held at once are stacked.
class Timeline : public QWidget {
public:
    Timeline();

    /// `runMs` is the time at the right edge.
    void setBatches(std::vector<BatchSpan> batches, double runMs);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<BatchSpan> m_batches; ///< by start
    std::vector<std::size_t> m_rows;  ///< for each batch
    std::size_t m_rowCount = 0;
    double m_runMs = 0;
};

} // namespace seedbed::ui
