#include "ui/tools/report/printed_display.h"

namespace seedbed::ui {

QString eventName(const PreviewInput& input) {
    return QString("event %1").arg(input.data->events[input.event].number);
}

EventDisplay::Artist artistFor(const PreviewInput& input) {
    const std::uint32_t hits = input.data->events[input.event].hitCount;
    const QSize size = QSize(900, 620) * (hits < 5'000 ? 0.45 : hits < 40'000 ? 0.7 : 1);
    return EventDisplay::Artist::forPaper({size, QSize(size.height(), size.height())});
}

PlotRow displayRow(const EventDisplay::Scene& display, const QString& note) {
    PlotRow row{{{"r–z", note, display.contents[0]}, {"x–y", note, display.contents[1]}}, 0.58};
    // The arrows are spaced for the image's pixels, which are finer than a screen's.
    for (TitledPlot& plot : row.plots)
        for (Lines& arrows : plot.content.lines)
            arrows.width = 0.4;
    return row;
}

} // namespace seedbed::ui
