#include "ui/forms/controls.h"

#include "compute/base/settings/setting.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QStyle>

#include <cmath>

namespace seedbed::ui {
namespace {

constexpr int sliderSteps = 1000;

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus())
            return false;
        event->ignore();
        return true;
    }
};

} // namespace

double shareAlong(const Slider& slider, double value) {
    const auto [low, high, logarithmic] = slider;
    const double inside = std::clamp(value, low, high);
    return logarithmic ? std::log(inside / low) / std::log(high / low) : (inside - low) / (high - low);
}

double valueAlong(const Slider& slider, double share) {
    const auto [low, high, logarithmic] = slider;
    return logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share);
}

void ignoreStrayWheel(QWidget& control) {
    control.setFocusPolicy(Qt::StrongFocus);
    control.installEventFilter(new WheelGuard(&control));
}

NumberBox::NumberBox(const SettingInfo& info) : m_info(info), m_box(new QLineEdit) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(5);
    if (info.slider) {
        m_slider = new QSlider(Qt::Horizontal);
        m_slider->setRange(0, sliderSteps);
        m_slider->setSingleStep(sliderSteps / 100);
        m_slider->setPageStep(sliderSteps / 10);
        m_slider->setAccessibleName(toQt(info.label));
        ignoreStrayWheel(*m_slider);
        row->addWidget(m_slider, 1);
        m_box->setFixedWidth(fontMetrics().horizontalAdvance("00000000") + 4);
        connect(m_slider, &QSlider::valueChanged, this, &NumberBox::followSlider);
        connect(m_slider, &QSlider::sliderPressed, this, [this] {
            m_grabbedAt = m_slider->value();
            m_textWhenGrabbed = text();
        });
    }
    m_box->setAccessibleName(toQt(info.label));
    m_box->setPlaceholderText(info.optional ? toQt(info.whenUnset) : QString());
    row->addWidget(m_box);
    setFocusProxy(m_box);
    if (!info.unit.empty() || (info.slider && info.parts.empty())) { // so that the boxes of a form line up
        QLabel* unit = plainLabel(toQt(info.unit));
        unit->setMinimumWidth(fontMetrics().horizontalAdvance("GeV"));
        setInk(*unit, Ink::Muted);
        row->addWidget(unit);
    }
    connect(m_box, &QLineEdit::textEdited, this, [this](const QString& typed) {
        moveSlider();
        emit edited(typed);
    });
}

QString NumberBox::text() const {
    return m_box->text();
}

void NumberBox::setText(const QString& text) {
    m_box->setText(text);
    m_box->setCursorPosition(0);
    moveSlider();
}

/// A pixel spans many values, so the handle snaps to the value that it had when it was grabbed.
void NumberBox::followSlider(int position) {
    const int travel = m_slider->width() - style()->pixelMetric(QStyle::PM_SliderLength, nullptr, m_slider);
    const auto pixelOf = [travel](int steps) { return QStyle::sliderPositionFromValue(0, sliderSteps, steps, travel); };
    const bool back = m_slider->isSliderDown() && std::abs(pixelOf(position) - pixelOf(m_grabbedAt)) <= 1;
    if (const QString moved = back ? m_textWhenGrabbed : textAt(position); moved != text()) {
        m_box->setText(moved);
        emit edited(moved);
    }
}

void NumberBox::moveSlider() {
    bool isNumber = false;
    const double typed = text().toDouble(&isNumber);
    if (!m_slider || !isNumber || std::isnan(typed))
        return;
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(qRound(shareAlong(*m_info.slider, typed) * sliderSteps));
}

QString NumberBox::textAt(int position) const {
    const double value = valueAlong(*m_info.slider, static_cast<double>(position) / sliderSteps);
    if (m_info.type == ValueType::Integer)
        return QString::number(std::llround(value));
    const double threeDigits = QString::number(value, 'g', 3).toDouble();
    return QString::number(threeDigits);
}

} // namespace seedbed::ui
