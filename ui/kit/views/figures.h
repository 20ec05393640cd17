#pragma once

#include "ui/kit/basics/theme.h"

#include <QWidget>

namespace seedbed::ui {

struct Figure {
    QString label;  ///< "Efficiency"
    QString value;  ///< "96.6%"
    QString detail; ///< "849 of 879"; it may have several lines
    QString help;
    QString change; ///< "+1.2 points", against a reference
    Ink changeInk = Ink::Muted;
    QString briefValue; ///< stands in for a value that does not fit

    bool operator==(const Figure&) const = default;
};

/// A row of headline figures.
class Figures : public QWidget {
    Q_OBJECT

public:
    Figures();

    void setFigures(std::vector<Figure> figures);
    const std::vector<Figure>& figures() const { return m_figures; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    void makeRoomFor(int detailLines);
    QRect cellOf(std::size_t index) const;

    std::vector<Figure> m_figures;
};

} // namespace seedbed::ui
