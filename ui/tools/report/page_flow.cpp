#include "ui/tools/report/page_flow.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/views/plot_print.h"

#include <QFontMetricsF>
#include <QTextLayout>

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

/// In mm: a page on A4, where a unit is 1/96 inch, and the blank border inside every page.
constexpr QSizeF fullSizePage(182, 269);
constexpr double pagePadding = 4;
constexpr double footHeight = 22;

double unitsPerMmOf(QSizeF page) {
    const double share = std::min(page.width() / fullSizePage.width(), page.height() / fullSizePage.height());
    return 96 / 25.4 / std::max(std::sqrt(share), 0.72);
}

} // namespace

QFont TextStyle::font() const {
    QFont made = printFont(pixels, bold);
    if (fixedWidth) {
        made.setFamily("DejaVu Sans Mono");
        made.setStyleHint(QFont::Monospace);
    }
    return made;
}

double widthOf(const QString& text, const TextStyle& style) {
    return QFontMetricsF(style.font()).horizontalAdvance(text);
}

double lineHeightOf(const TextStyle& style) {
    return 1.35 * style.pixels;
}

QStringList wrapped(const QString& text, const TextStyle& style, double width) {
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    QStringList lines;
    for (const QString& paragraph : text.split('\n')) {
        QTextLayout layout(paragraph, style.font());
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            lines.push_back(paragraph.mid(line.textStart(), line.textLength()));
        }
        layout.endLayout();
    }
    return lines;
}

PageFlow::PageFlow(QSizeF pageSize)
    : m_unitsPerMm(unitsPerMmOf(pageSize)),
      m_body(QPointF(pagePadding, pagePadding) * m_unitsPerMm,
             (pageSize - 2 * QSizeF(pagePadding, pagePadding)) * m_unitsPerMm - QSizeF(0, footHeight)),
      m_top(m_body.top()),
      m_pages{{m_unitsPerMm}} {}

bool PageFlow::need(double height) {
    if (m_top + height <= m_body.bottom() || m_top == m_body.top())
        return false;
    m_pages.push_back({m_unitsPerMm});
    m_top = m_body.top();
    return true;
}

void PageFlow::write(QPointF corner, const QString& text, const TextStyle& style) {
    page().texts.push_back({corner + QPointF(m_body.left(), m_top + style.pixels), text, style});
}

std::vector<ReportPage> PageFlow::finish(const QString& title) && {
    const TextStyle style{.pixels = 10, .ink = Ink::Muted};
    const double baseline = m_body.bottom() + footHeight - 2;
    for (std::size_t i = 0; i < m_pages.size(); ++i) {
        const QString number = QString("Page %1 of %2").arg(i + 1).arg(m_pages.size());
        const double numberLeft = m_body.right() - widthOf(number, style);
        const QString name =
            fitted(QFontMetricsF(style.font()), title, numberLeft - m_body.left() - 20, Qt::ElideMiddle);
        m_pages[i].texts.push_back({{m_body.left(), baseline}, name, style});
        m_pages[i].texts.push_back({{numberLeft, baseline}, number, style});
    }
    return std::move(m_pages);
}

} // namespace seedbed::ui
