#pragma once

#include "ui/kit/basics/theme.h"

#include <QWidget>

namespace seedbed::ui {

struct Headline {
    QString label;  ///< "Efficiency"
    QString value;  ///< "96.6%"
    QString detail; ///< "849 of 879"; further lines show on hover, and on paper
    QString help;
    QString change; ///< "+1.2 points", against a reference; it takes the place of the detail
    Ink changeInk = Ink::Muted;
    QString briefValue; ///< stands in for a value that does not fit
    std::string metric; ///< its key, if it shows one

    bool operator==(const Headline&) const = default;
};

/// A row of headline figures, each with one line beneath it and the rest on hover.
class HeadlineRow : public QWidget {
    Q_OBJECT

public:
    HeadlineRow();

    void setHeadlines(std::vector<Headline> headlines);
    const std::vector<Headline>& headlines() const { return m_headlines; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    QRect cellOf(std::size_t index) const;

    std::vector<Headline> m_headlines;
};

} // namespace seedbed::ui
