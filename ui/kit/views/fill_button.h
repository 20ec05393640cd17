#pragma once

#include <QToolButton>

namespace seedbed::ui {

/// Lets a view fill its page, until it is pressed again or the view is left. F11 in the view presses it too.
class FillButton : public QToolButton {
public:
    explicit FillButton(QWidget& view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget& m_view;
};

} // namespace seedbed::ui
