#pragma once

#include <QProxyStyle>
#include <QTableView>

namespace seedbed::ui {

/// Qt's widgets clip what they have no room for. Under this style labels, buttons, lists and headings fit such a text
/// instead, as do boxes while they are not being edited.
class UnclippedNumbersStyle : public QProxyStyle {
public:
    using QProxyStyle::polish;
    void polish(QWidget* widget) override;
    void drawItemText(QPainter* painter, const QRect& rect, int flags, const QPalette& palette, bool enabled,
                      const QString& text, QPalette::ColorRole role) const override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

/// The same for a table's cells, which its edge may cut as well as their column.
void keepNumbersUnclipped(QTableView& table);

} // namespace seedbed::ui
