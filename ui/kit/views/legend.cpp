#include "ui/kit/views/legend.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/views/plot_marks.h"

#include <algorithm>

namespace seedbed::ui {
namespace {

/// In pixels, before each name: a gap, the sample, and a smaller gap.
constexpr double legendIndent = 22;

} // namespace

Legend::Legend(const PlotContent& content, const QFont& font, double width)
    : m_font(font), m_entries(entriesOf(content)) {
    const QFontMetricsF metrics(m_font);
    double top = 0;
    for (auto first = m_entries.begin(); first != m_entries.end(); top += metrics.height()) {

        double used = 0;
        auto entry = first;
        for (; entry != m_entries.end(); ++entry) {
            double length = metrics.horizontalAdvance(entry->name);
            if (length > width - legendIndent) {
                entry->name = fitted(metrics, entry->name, width - legendIndent);
                length = metrics.horizontalAdvance(entry->name);
            }
            entry->place = {used, top, legendIndent + length, metrics.height()};
            if (entry != first && (entry->startsRow || entry->place.right() > width))
                break;
            used = entry->place.right();
        }
        for (; first != entry; ++first)
            first->place.translate(width - used, 0);
    }
}

std::vector<Legend::Entry> Legend::entriesOf(const PlotContent& content) {
    std::vector<Entry> entries;
    const auto add = [&](const QString& name, Ink ink, Sample sample) {
        if (!name.isEmpty() && std::ranges::count(entries, name, &Entry::name) == 0)
            entries.push_back({name, ink, sample, {}});
    };
    for (const ColourKey& key : content.keys)
        add(key.name, key.ink, Sample::Patch);
    constexpr std::array bySeriesStyle{Sample::Patch, Sample::Line, Sample::Dot};
    for (const Series& series : content.series)
        add(series.name, series.ink, bySeriesStyle.at(static_cast<std::size_t>(series.style)));
    for (const Lines& lines : content.lines)
        if (!lines.followsFrame)
            add(lines.name, lines.ink, lines.segments.empty() && !lines.rings.empty() ? Sample::Ring : Sample::Line);
    for (const Band& band : content.bands)
        add(band.name, band.ink, band.outlined ? Sample::Frame : Sample::Shade);
    for (const Lines& lines : content.lines)
        if (lines.followsFrame)
            entries.push_back({lines.name, lines.ink, Sample::Line, {}, true});
    return entries;
}

void Legend::paint(QPainter& painter, QPointF topLeft, const Inks& inks) const {
    painter.setFont(m_font);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [name, ink, sample, place, startsRow] : m_entries) {
        const QRectF room = place.translated(topLeft);
        const QRectF patch(room.left() + 10, room.center().y() - 4, 8, 8);
        const QLineF line(patch.left() - 1, patch.center().y(), patch.right() + 1, patch.center().y());
        painter.fillRect(room, inks.ground);
        painter.setPen(QPen(inks(ink), sample == Sample::Dot ? 1 : 1.5));
        painter.setBrush(sample == Sample::Dot ? QBrush(inks(ink)) : QBrush());
        if (sample == Sample::Patch || sample == Sample::Shade)
            painter.fillRect(patch, inks(ink, sample == Sample::Patch ? 1 : 1.5F * bandOpacity));
        else if (sample == Sample::Frame)
            painter.drawRect(patch);
        else if (sample == Sample::Ring)
            painter.drawEllipse(patch);
        else
            painter.drawLine(line);
        if (sample == Sample::Dot)
            paintMarker(painter, patch.center(), ink);
        painter.setPen(inks(Ink::Text));
        painter.drawText(room.adjusted(legendIndent, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, name);
    }
}

} // namespace seedbed::ui
