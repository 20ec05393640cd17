#include "ui/tools/report/sheets.h"

#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/plot_print.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace seedbed::ui {
namespace {

void paintReportPage(QPainter& painter, const ReportPage& page, QPointF corner, const Inks& inks) {
    painter.save();
    painter.translate(corner);
    painter.scale(1 / page.unitsPerMm, 1 / page.unitsPerMm);
    for (const auto& [place, opacity] : page.shades)
        painter.fillRect(place, inks(Ink::Muted, opacity));
    for (const auto& [place, image] : page.pictures)
        painter.drawImage(place, image);
    for (const auto& [place, plot] : page.plots)
        printPlot(painter, *plot, place, inks);
    for (const auto& [start, text, style] : page.texts) {
        painter.setFont(style.font());
        painter.setPen(inks(style.ink));
        painter.drawText(start, text);
    }
    painter.restore();
}

} // namespace

Sheets::Sheets(std::shared_ptr<const Report> report, const Imposition& imposition)
    : m_report(std::move(report)),
      m_imposition(imposition),
      m_plan(planSheets(imposition)),
      m_pages(typeset(*m_report, m_plan.page)),
      m_listed(listedPages(imposition.pages, m_pages.size())),
      m_sides(impose(imposition, m_listed)) {}

QString Sheets::describe() const {
    const bool both = printsBothSides(m_imposition);
    const bool wide = m_plan.sheet.width() > m_plan.sheet.height();
    return QString("%1 on %2 of %3 × %4 mm%5")
        .arg(toQt(counted(m_listed.size(), "page")), toQt(counted(sideCount() / (both ? 2 : 1), "sheet")),
             QString::number(m_plan.sheet.width()), QString::number(m_plan.sheet.height()),
             both ? QString(", to print on both sides, flipped on the %1 edge").arg(wide ? "short" : "long") : "");
}

QString Sheets::describeSide(std::size_t side) const {
    QStringList numbers;
    for (const std::optional<std::size_t>& page : m_sides[side])
        numbers.push_back(page ? QString::number(*page + 1) : "–");
    const QString sheet = printsBothSides(m_imposition)
                              ? QString("Sheet %1, %2").arg(side / 2 + 1).arg(side % 2 == 0 ? "front" : "back")
                              : QString("Sheet %1").arg(side + 1);
    return sheet + (numbers.size() == 1 ? ": page " : ": ") + numbers.join(" | ");
}

void Sheets::paintSide(QPainter& painter, std::size_t side) const {
    const Inks inks = Inks::onPaper();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
    painter.setPen(QPen(inks(Ink::Muted), 0.12));
    for (std::size_t place = 0; place < m_plan.places.size(); ++place) {
        const std::optional<std::size_t> page = m_sides[side][place];
        if (page)
            paintReportPage(painter, m_pages[*page], m_plan.places[place].topLeft(), inks);
        if (page && m_imposition.layout == SheetLayout::Grid)
            painter.drawRect(m_plan.places[place]);
    }
    // The marks reach past the margin, since printers leave the rim of a sheet blank.
    const double mark = m_plan.margin + 4;
    for (const double fold : m_plan.folds) {
        painter.drawLine(QLineF(fold, 0, fold, mark));
        painter.drawLine(QLineF(fold, m_plan.sheet.height() - mark, fold, m_plan.sheet.height()));
    }
}

QImage Sheets::pictureOfSide(std::size_t side, QSize largest) const {
    // Fine lines and dense images survive better if they are painted large and then shrunk.
    const QSize size = m_plan.sheet.scaled(largest, Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
    QImage image(2 * size, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.scale(image.width() / m_plan.sheet.width(), image.height() / m_plan.sheet.height());
    paintSide(painter, side);
    painter.end();
    return image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

void Sheets::writePdf(const Destination& destination, const Progress& progress) const {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&file);
    pdf.setTitle(m_report->title);
    pdf.setCreator("Seedbed " + toQt(version()));
    pdf.setPageSize(QPageSize(m_plan.sheet, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QPainter painter(&pdf);
    painter.scale(pdf.resolution() / 25.4, pdf.resolution() / 25.4);
    for (std::size_t side = 0; side < sideCount(); ++side) {
        progress.report(side, sideCount());
        if (side > 0)
            pdf.newPage();
        paintSide(painter, side);
    }
    painter.end();
    progress.report(sideCount(), sideCount());
    destination.write(std::string_view(file.data().constData(), file.data().size()));
}

} // namespace seedbed::ui
