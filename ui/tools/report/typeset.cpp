#include "ui/tools/report/typeset.h"

#include "ui/tools/report/page_flow.h"

#include <algorithm>
#include <span>
#include <utility>

namespace seedbed::ui {
namespace {

constexpr double blockGap = 12;
constexpr double narrowestFigure = 118;
constexpr double narrowestPlotPair = 500;

/// A heading, and about two rows of figures.
constexpr double sectionOpening = 190;

double plotHeightIn(const PageFlow& flow) {
    return std::min(std::clamp(0.39 * flow.width(), 215.0, 330.0), flow.fullHeight());
}

void setLines(PageFlow& flow, const QString& text, const TextStyle& style) {
    for (const QString& line : wrapped(text, style, flow.width())) {
        flow.need(lineHeightOf(style));
        flow.write({}, line, style);
        flow.advance(lineHeightOf(style));
    }
}

void setBlock(PageFlow& flow, const Heading& heading) {
    const TextStyle large{.pixels = 16, .bold = true};
    const TextStyle quiet{.ink = Ink::Muted};
    flow.leaveGap(blockGap);
    flow.need(150); // with the beginning of what it heads
    const double noteLeft = widthOf(heading.text, large) + 10;
    const bool beside = noteLeft + widthOf(heading.note, quiet) <= flow.width();
    if (beside)
        flow.write({noteLeft, static_cast<double>(large.pixels - quiet.pixels)}, heading.note, quiet);
    setLines(flow, heading.text, large);
    if (!beside)
        setLines(flow, heading.note, quiet);
    flow.shade({0, 1, flow.width(), 0.7}, 1);
    flow.advance(-3);
}

void setBlock(PageFlow& flow, const Paragraph& paragraph) {
    flow.need(3 * lineHeightOf({}));
    setLines(flow, paragraph.text, {.ink = paragraph.ink});
    flow.advance(-4);
}

/// A line that is too long goes on further in, after a mark.
void setBlock(PageFlow& flow, const Verbatim& verbatim) {
    const TextStyle style{.pixels = 9, .fixedWidth = true};
    constexpr double inset = 6;
    constexpr double indent = 12;
    for (const QString& whole : verbatim.text.split('\n')) {
        const double height = lineHeightOf(style) * (whole.isEmpty() ? 0.5 : 1);
        for (bool goesOn = false; const QString& line : wrapped(whole, style, flow.width() - 2 * inset - indent)) {
            flow.need(height * (line.startsWith('[') ? 2 : 1));
            flow.shade({0, 0, 1.5, height}, 0.4F);
            if (goesOn)
                flow.shade({inset, height / 2, indent - 5, 0.7}, 0.7F);
            flow.write({inset + (std::exchange(goesOn, true) ? indent : 0), 0}, line, style);
            flow.advance(height);
        }
    }
}

/// Returns its height, and writes it only if there is a flow.
double setFigure(PageFlow* flow, const Headline& figure, double left, double width) {
    double top = 0;
    const auto write = [&](const QString& text, const TextStyle& style) {
        for (const QString& line : text.isEmpty() ? QStringList() : wrapped(text, style, width)) {
            if (flow)
                flow->write({left, top}, line, style);
            top += 1.25 * style.pixels;
        }
    };
    TextStyle large{.pixels = 17, .bold = true};
    while (large.pixels > 10 && widthOf(figure.value, large) > width)
        --large.pixels;
    write(figure.label, {.pixels = 10, .ink = Ink::Muted});
    write(figure.value, large);
    write(figure.detail, {.pixels = 10, .ink = Ink::Muted});
    return top;
}

void setBlock(PageFlow& flow, const std::vector<Headline>& figures) {
    const auto most = std::max<std::size_t>(static_cast<std::size_t>(flow.width() / narrowestFigure), 1);
    const std::size_t rows = std::max<std::size_t>((figures.size() + most - 1) / most, 1);
    const std::size_t across = std::max((figures.size() + rows - 1) / rows, std::min<std::size_t>(most, 3));
    const double step = flow.width() / static_cast<double>(across);
    for (std::size_t first = 0; first < figures.size(); first += across) {
        const auto row = std::span(figures).subspan(first, std::min(across, figures.size() - first));
        double height = 0;
        for (const Headline& figure : row)
            height = std::max(height, setFigure(nullptr, figure, 0, step - 8));
        flow.advance(first > 0 ? 8 : 0);
        flow.need(height);
        for (std::size_t i = 0; i < row.size(); ++i)
            setFigure(&flow, row[i], static_cast<double>(i) * step, step - 8);
        flow.advance(height);
    }
}

void setBlock(PageFlow& flow, const PlotRow& row) {
    const bool paired = row.plots.size() == 2 && flow.width() >= narrowestPlotPair;
    const bool withRatios =
        std::ranges::any_of(row.plots, [](const TitledPlot& plot) { return plot.content.withRatios; });
    const double height = std::min((withRatios ? 1.2 : 1) * plotHeightIn(flow), flow.fullHeight());
    const double split = row.firstShare * flow.width();
    for (std::size_t i = 0; i < row.plots.size(); ++i) {
        QRectF place(0, 0, flow.width(), height);
        if (paired)
            i == 0 ? place.setRight(split - 6) : place.setLeft(split + 6);
        else if (i > 0)
            flow.advance(height + blockGap);
        flow.need(height);
        flow.page().plots.push_back({flow.place(place), &row.plots[i]});
    }
    flow.advance(height);
}

void setBlock(PageFlow& flow, const Gallery& gallery) {
    const TextStyle style{.pixels = 9, .ink = Ink::Muted};
    const QSize source(gallery.strip.width(), gallery.strip.height() / static_cast<int>(gallery.names.size()));
    const int across = static_cast<int>(flow.width() / 52);
    const double step = (flow.width() + 4) / across;
    const QSizeF size = QSizeF(source) * (step - 4) / source.width();
    const double rowHeight = size.height() + lineHeightOf(style) + 2;
    flow.need(2 * rowHeight);
    setLines(flow, gallery.title, {});
    flow.advance(4);
    for (int i = 0; i < gallery.names.size(); ++i) {
        flow.advance(i > 0 && i % across == 0 ? rowHeight : 0);
        flow.need(rowHeight);
        const QRectF place(QPointF(i % across * step, 0), size);
        flow.shade(place, 0.08F);
        flow.page().pictures.push_back(
            {flow.place(place), gallery.strip.copy({QPoint(0, i * source.height()), source})});
        flow.write({place.center().x() - widthOf(gallery.names[i], style) / 2, place.bottom()}, gallery.names[i],
                   style);
    }
    flow.advance(rowHeight - 4);
}

} // namespace

std::vector<ReportPage> typeset(const Report& report, QSizeF pageSize) {
    PageFlow flow(pageSize);
    setLines(flow, report.title, {.pixels = 24, .bold = true});
    setLines(flow, report.subtitle, {.ink = Ink::Muted});
    const std::vector<ReportBlock>& blocks = report.blocks;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        flow.leaveGap(blockGap);
        // A section's heading and figures stay with its first plots.
        if (i > 0 && i + 2 < blocks.size() && holds_alternative<Heading>(blocks[i]) &&
            holds_alternative<PlotRow>(blocks[i + 2]))
            flow.need(sectionOpening + plotHeightIn(flow));
        std::visit([&](const auto& some) { setBlock(flow, some); }, blocks[i]);
    }
    return std::move(flow).finish(report.title);
}

} // namespace seedbed::ui
