#pragma once

#include "compute/pipeline/metrics.h"
#include "ui/kit/basics/theme.h"

#include <QWidget>

namespace seedbed::ui {

struct Headline {
    QString label;  ///< "Efficiency"
    QString value;  ///< "96.6%"
    QString detail; ///< "849 of 879"; further lines show on hover, and on paper
    QString help;
    QString change; ///< "▲1.2", against a reference: beside the value, or for want of room in the detail's place
    Ink changeInk = Ink::Muted;
    QString briefValue; ///< stands in for a value that does not fit
    std::string metric; ///< its key, if it shows one

    /// Both are in the value's unit, and count only to so many decimals.
    void setChange(double reference, double current, int decimals, Better better);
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
