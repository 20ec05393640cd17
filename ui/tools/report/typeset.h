#pragma once

#include "ui/tools/report/report.h"

#include <QFont>

namespace seedbed::ui {

struct TextStyle {
    int pixels = 11;
    bool bold = false;
    bool fixedWidth = false;
    Ink ink = Ink::Text;

    QFont font() const;
};

struct PlacedText {
    QPointF start; ///< on the baseline
    QString text;
    TextStyle style;
};

struct PlacedShade {
    QRectF place;
    float opacity = 1; ///< of Ink::Muted
};

struct PlacedPlot {
    QRectF place;
    const TitledPlot* plot = nullptr;
};

struct PlacedPicture {
    QRectF place;
    QImage image;
};

/// Its marks are painted in the order of these members.
struct ReportPage {
    double unitsPerMm = 1;
    std::vector<PlacedShade> shades;
    std::vector<PlacedPicture> pictures;
    std::vector<PlacedPlot> plots;
    std::vector<PlacedText> texts;
};

/// Flows a report onto pages of this size in mm. Smaller pages get somewhat smaller type, and narrow ones a single
/// column of plots. The pages point into the report.
std::vector<ReportPage> typeset(const Report& report, QSizeF pageSize);

} // namespace seedbed::ui
