#pragma once

#include "ui/kit/views/plot_content.h"

#include <QFont>
#include <QPainter>

namespace seedbed::ui {

/// A plot's named marks and colours, in rows that end at the right.
class Legend {
public:
    Legend(const PlotContent& content, const QFont& font, double width);

    /// 0 if nothing has a name.
    double height() const { return m_entries.empty() ? 0 : m_entries.back().place.bottom(); }
    void paint(QPainter& painter, QPointF topLeft, const Inks& inks) const;

private:
    enum class Sample { Patch, Shade, Frame, Line, Dot, Ring };

    struct Entry {
        QString name;
        Ink ink;
        Sample sample;
        QRectF place;
        bool startsRow = false;
    };

    static std::vector<Entry> entriesOf(const PlotContent& content);

    QFont m_font;
    std::vector<Entry> m_entries;
};

} // namespace seedbed::ui
