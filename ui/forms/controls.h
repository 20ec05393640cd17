#pragma once

#include <QWidget>

class QLineEdit;
class QSlider;

namespace seedbed {
struct SettingInfo;
struct Slider;
} // namespace seedbed

namespace seedbed::ui {

/// From 0 to 1 along a slider. What lies beyond an end is at that end.
double shareAlong(const Slider& slider, double value);
double valueAlong(const Slider& slider, double share);

/// A box for one number, with the setting's slider and unit. The text may go beyond the slider's ends.
class NumberBox : public QWidget {
    Q_OBJECT

public:
    explicit NumberBox(const SettingInfo& info);

    QString text() const;
    void setText(const QString& text);

signals:
    /// By the user, in the box or with the slider.
    void edited(const QString& text);

private:
    void followSlider(int position);
    void moveSlider();
    QString textAt(int position) const;

    const SettingInfo& m_info;
    QLineEdit* m_box;
    QSlider* m_slider = nullptr;
    int m_grabbedAt = 0;
    QString m_textWhenGrabbed;
};

/// Until the control has the focus, the wheel scrolls the form around it and leaves its value alone.
void ignoreStrayWheel(QWidget& control);

} // namespace seedbed::ui
