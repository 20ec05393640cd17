#pragma once

#include "ui/tools/report/typeset.h"

namespace seedbed::ui {

double widthOf(const QString& text, const TextStyle& style);
double lineHeightOf(const TextStyle& style);
/// Breaks between words if it can, and loses no letter.
QStringList wrapped(const QString& text, const TextStyle& style, double width);

/// Pages that are filled from the top. Places are relative to the left edge of the body and the height reached.
class PageFlow {
public:
    explicit PageFlow(QSizeF pageSize);

    double width() const { return m_body.width(); }
    double fullHeight() const { return m_body.height(); }

    /// Starts a new page unless this much height is left, and says whether it did.
    bool need(double height);
    void advance(double height) { m_top += height; }
    /// The same, but not at the top of a page.
    void leaveGap(double height) { m_top += m_top > m_body.top() ? height : 0; }

    ReportPage& page() { return m_pages.back(); }
    QRectF place(const QRectF& relative) const { return relative.translated(m_body.left(), m_top); }
    /// One line, by its top left corner.
    void write(QPointF corner, const QString& text, const TextStyle& style);
    void shade(const QRectF& relative, float opacity) { page().shades.push_back({place(relative), opacity}); }

    /// Puts the title and the page's number at the foot of each.
    std::vector<ReportPage> finish(const QString& title) &&;

private:
    double m_unitsPerMm;
    QRectF m_body;
    double m_top;
    std::vector<ReportPage> m_pages;
};

void setBlock(PageFlow& flow, const Listing& listing);

} // namespace seedbed::ui
