#include "ui/kit/basics/theme.h"

#include "ui/kit/basics/unclipped_numbers.h"

#include <QApplication>
#include <QEvent>
#include <QStyleOption>
#include <QWidget>

#include <array>

namespace seedbed::ui {
namespace {

struct Shades {
    QRgb onLight;
    QRgb onDark;
};

constexpr std::array<Shades, inkCount> inkShades{{{0x0b6bcb, 0x5aaeff},
                                                  {0xd9730d, 0xffa94d},
                                                  {0x8452c9, 0xb999f5},
                                                  {0x00835f, 0x3ecf9f},
                                                  {0xc62828, 0xff7b72},
                                                  {0x946200, 0xe8b84a},
                                                  {0xe5187a, 0xff5ca8},
                                                  {0xdcc9a0, 0x5e5234},
                                                  {0x687078, 0x9aa3ad},
                                                  {0x1c2024, 0xe6e8eb}}};

constexpr std::array textRoles{QPalette::WindowText, QPalette::Text, QPalette::ButtonText};

bool isDark() {
    return QApplication::palette().color(QPalette::Base).lightness() < 128;
}

/// Gives a widget its ink anew whenever the rest of its palette changes.
class InkKeeper : public QObject {
public:
    InkKeeper(QWidget& widget, Ink ink) : QObject(&widget), m_widget(widget), m_ink(ink) {
        widget.installEventFilter(this);
        paint();
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::PaletteChange)
            paint();
        return false;
    }

private:
    void paint() {
        if (m_painted == colourOf(m_ink))
            return;
        m_painted = colourOf(m_ink);
        // Which of these a widget writes in depends on the parent that it may yet be given.
        QPalette palette;
        for (const QPalette::ColorRole role : textRoles)
            palette.setColor(role, m_painted);
        m_widget.setPalette(palette);
    }

    QWidget& m_widget;
    Ink m_ink;
    QColor m_painted;
};

/// Fusion outlines a check box in a darker shade of the window, which cannot be seen on a dark one.
class OutlinedBoxes : public UnclippedNumbersStyle {
public:
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const auto* box = qstyleoption_cast<const QStyleOptionButton*>(option);
        if (element != PE_IndicatorCheckBox || !box || !isDark()) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
            return;
        }
        QStyleOptionButton lighter = *box;
        lighter.palette.setColor(QPalette::Window, colourOf(Ink::Muted));
        QProxyStyle::drawPrimitive(element, &lighter, painter, widget);
    }
};

QPalette makePalette(bool dark) {
    const auto pick = [dark](Shades shades) { return QColor(dark ? shades.onDark : shades.onLight); };
    QPalette palette(pick({0xf3f4f6, 0x363a40}), pick({0xf3f4f6, 0x2a2d32}));
    palette.setColor(QPalette::Base, pick({0xffffff, 0x1b1d21}));
    palette.setColor(QPalette::AlternateBase, pick({0xf6f7f9, 0x222529}));
    palette.setColor(QPalette::Highlight, pick({0x0b6bcb, 0x2f7fd6}));
    palette.setColor(QPalette::Link, pick(inkShades.front()));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, pick({0x8a9199, 0x7d858f}));
    for (const QPalette::ColorRole role : textRoles) {
        palette.setColor(role, pick(inkShades.back()));
        palette.setColor(QPalette::Disabled, role, pick({0xa5abb2, 0x6b727a}));
    }
    return palette;
}

} // namespace

QColor colourOf(Ink ink) {
    const Shades shades = inkShades.at(static_cast<std::size_t>(ink));
    return {isDark() ? shades.onDark : shades.onLight};
}

QColor lightColourOf(Ink ink) {
    return {inkShades.at(static_cast<std::size_t>(ink)).onLight};
}

void setInk(QWidget& widget, Ink ink) {
    const QString name = "inkKeeper";
    delete widget.findChild<QObject*>(name, Qt::FindDirectChildrenOnly);
    (new InkKeeper(widget, ink))->setObjectName(name);
}

void adoptStyle() {
    QApplication::setStyle(new OutlinedBoxes);
}

void applyTheme(Theme theme) {
    QApplication::setPalette(theme == Theme::System ? QPalette() : makePalette(theme == Theme::Dark));
}

} // namespace seedbed::ui
