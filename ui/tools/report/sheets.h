#pragma once

#include "compute/base/core/progress.h"
#include "compute/engine/results/destination.h"
#include "ui/tools/report/imposition.h"
#include "ui/tools/report/typeset.h"

namespace seedbed::ui {

/// A report, typeset and imposed. It needs no widget, so any thread may make and use one.
class Sheets {
public:
    /// Throws InputError if the imposition does not suit the report.
    Sheets(std::shared_ptr<const Report> report, const Imposition& imposition);

    std::size_t sideCount() const { return m_sides.size(); }
    /// "8 pages on 2 sheets of 297 × 210 mm, printed on both sides".
    QString describe() const;
    /// "Sheet 1, front: 8 | 1".
    QString describeSide(std::size_t side) const;

    QImage pictureOfSide(std::size_t side, QSize largest) const;
    /// The file appears whole or not at all. Progress counts sides.
    void writePdf(const Destination& destination, const Progress& progress = {}) const;

private:
    /// The painter's unit is 1 mm.
    void paintSide(QPainter& painter, std::size_t side) const;

    std::shared_ptr<const Report> m_report;
    Imposition m_imposition;
    SheetPlan m_plan;
    std::vector<ReportPage> m_pages;
    std::vector<std::size_t> m_listed;
    std::vector<SheetSide> m_sides;
};

} // namespace seedbed::ui
