#include "ui/kit/views/figure_dialog.h"

#include "compute/base/core/error.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/views/binning.h"
#include "ui/kit/views/figure_form.h"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QScreen>

#include <algorithm>

namespace seedbed::ui {
namespace {

/// Says where typed edges have gone, and what the ranges hide.
QString remarksOn(const PlotContent& content, bool isRebinned) {
    QStringList remarks;
    if (isRebinned) {
        QStringList edges;
        for (const double edge : binEdges(content))
            edges << QString::number(edge, 'g', 4);
        remarks << "Bins can only be merged, so the edges are " + edges.join(", ") + ".";
    }
    const Interval x = homeOfX(content), y = homeOfY(content);
    std::size_t hidden = 0;
    for (const Series& series : content.series)
        hidden += std::ranges::count_if(series.data, [&](const Datum& datum) {
            return series.style == SeriesStyle::Points && datum.x.high > x.low && datum.x.low < x.high &&
                   (datum.y < y.low || datum.y > y.high);
        });
    if (hidden > 0)
        remarks << "Points beyond the range of y: " + countText(hidden) + ".";
    return remarks.join(' ');
}

} // namespace

FigureDialog::FigureDialog(TitledPlot plot, std::shared_ptr<FigureStyle> style, QWidget* parent)
    : QDialog(parent), m_plot(std::move(plot)), m_style(std::move(style)) {
    setObjectName("figureDialog");
    setWindowTitle("Figure");
    setAttribute(Qt::WA_DeleteOnClose);
    m_previewSoon.setSingleShot(true);
    m_previewSoon.callOnTimeout(this, &FigureDialog::preview);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* form = new FigureForm(m_plot, *m_style, [this] { restyle(); });
    form->setFixedWidth(21 * fontMetrics().height());
    auto* closer = new QPushButton("Close");
    auto* grid = new QGridLayout(this);
    grid->addWidget(form, 0, 0);
    grid->addWidget(m_preview, 0, 1);
    grid->addLayout(rowIn(nullptr, {{m_message, 1}, m_copy, m_save, closer}), 1, 0, 1, 2);
    grid->setRowStretch(0, 1);
    for (QPushButton* button : {m_copy, m_save, closer})
        button->setAutoDefault(false); // Enter in a field must leave the preview in sight
    resize(QSize(1240, 620).boundedTo(screen()->availableSize() - QSize(20, 60)));

    connect(closer, &QPushButton::clicked, this, &FigureDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &FigureDialog::save);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setImage(renderPicture(*m_figure));
        say(*m_message, "Copied.", Ink::Good);
    });
    restyle();
}

void FigureDialog::restyle() {
    try {
        m_figure = figureOf(m_plot, *m_style);
        const bool isRebinned = !m_style->bins.trimmed().isEmpty() && canRebin(m_plot.content);
        say(*m_message, remarksOn(m_figure->plot.content, isRebinned), Ink::Muted);
    } catch (const Error& error) {
        m_figure.reset();
        say(*m_message, error.what(), Ink::Bad);
    }
    for (QWidget* widget : std::initializer_list<QWidget*>{m_preview, m_copy, m_save})
        widget->setEnabled(m_figure.has_value());
    m_previewSoon.start(0);
}

void FigureDialog::preview() {
    if (!m_figure || m_preview->size().isEmpty())
        return;
    PlotPicture picture = *m_figure;
    const QSizeF shown = QSizeF(picture.size).scaled(m_preview->size(), Qt::KeepAspectRatio);
    picture.density = devicePixelRatioF();
    picture.magnification *= shown.width() / picture.size.width();
    picture.size = shown.toSize();
    QImage image = renderPicture(picture);
    image.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(QPixmap::fromImage(image));
}

void FigureDialog::resizeEvent(QResizeEvent* /*event*/) {
    m_previewSoon.start(0);
}

void FigureDialog::save() try {
    if (const auto file = askWhereToSave(*this, "Save the figure", m_figure->plot.title,
                                         {{"PDF document", "pdf", OutputKind::Pdf},
                                          {"SVG drawing", "svg", OutputKind::Svg},
                                          {"PNG image", "png", OutputKind::Png}})) {
        savePicture(*m_figure, *file);
        say(*m_message, "Saved as " + toQt(file->path().string()), Ink::Good);
    }
} catch (const Error& error) {
    say(*m_message, error.what(), Ink::Bad);
}

} // namespace seedbed::ui
