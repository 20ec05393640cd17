#include "ui/tools/import/import_dialog.h"

#include "compute/base/core/text.h"
#include "compute/input/columns/column_guess.h"
#include "compute/input/experiments/open_table.h"
#include "ui/kit/views/overlay.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QPainter>
#include <QPushButton>
#include <QScreen>

namespace seedbed::ui {
namespace {

PlotContent axesAround(const LayerShape& extent) {
    const double margin = 0.03 * extent.size(Axis::Z) + 1e-3 * (std::abs(extent.max[0]) + 1);
    return {.x = {"z [mm]", Interval{extent.min[0] - margin, extent.max[0] + margin}},
            .y = {"r [mm]", Interval{0, 1.05 * extent.max[1] + 1e-3}}};
}

/// Neighbouring layers take turns at the colours.
QImage dotsByLayer(const ImportPreview& preview, const Viewport& viewport, double pixelsPerDot) {
    const std::array colours{colourOf(Ink::Primary), colourOf(Ink::Secondary), colourOf(Ink::Tertiary)};
    QImage image(viewport.width, viewport.height, QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        return image;
    image.fill(Qt::transparent);
    const QTransform toPixels = pixelsOf(viewport);
    const int size = qRound(pixelsPerDot * (preview.points.size() < 2000 ? 3 : 2));
    QPainter painter(&image);
    for (std::size_t i = 0; i < preview.points.size(); ++i)
        if (const QPointF at = toPixels.map(QPointF(preview.points[i][0], preview.points[i][1]));
            QRectF(image.rect()).contains(at))
            painter.fillRect(qRound(at.x()) - size / 2, qRound(at.y()) - size / 2, size, size,
                             colours[preview.layers[i] % colours.size()]);
    return image;
}

} // namespace

ImportDialog::ImportDialog(const QString& file, const Study& study, QWidget* parent) : QDialog(parent) {
    setWindowTitle("Import a table");
    setAttribute(Qt::WA_DeleteOnClose);
    QLabel* question =
        plainLabel("What do the columns of " + QFileInfo(file).fileName() +
                   " hold? If the choices are right, barrels show as level lines and discs as upright ones.");
    question->setWordWrap(true);
    m_message->setAlignment(Qt::AlignTop);
    m_message->setMinimumHeight(2 * fontMetrics().lineSpacing()); // so that the views stand still
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    m_open = named("importOpen", buttons->button(QDialogButtonBox::Open));
    m_open->setEnabled(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->addWidget(question, 0, 0, 1, 2);
    grid->addWidget(m_form, 1, 0, Qt::AlignTop);
    grid->addWidget(m_picture, 1, 1);
    grid->addWidget(m_rows, 2, 0, 1, 2);
    grid->addWidget(m_message, 3, 0, 1, 2);
    grid->addWidget(buttons, 4, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(1, 3);
    grid->setRowStretch(2, 2);
    resize(QSize(960, 690).boundedTo(screen()->availableSize() - QSize(0, 40)));

    connect(m_form, &RoleForm::changed, this, &ImportDialog::tryChoices);
    connect(m_picture, &Plot::viewportChanged, this, &ImportDialog::drawHits);
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) { present({}, message); });
    drawHits();
    readFile(file, study);
}

void ImportDialog::readFile(const QString& file, const Study& study) {
    m_worker.submit([this, path = file.toStdString(), study](const Progress&) -> Delivery {
        const std::shared_ptr<const TableFile> opened = openTable(path, study, sampleRows);
        const Table sample = sampleOf(*opened);
        return [this, opened, sample, choices = firstImportChoices(study, *opened, sample)] {
            m_file = opened;
            m_rows->setTitle(sample.rowCount() < sampleRows ? "The file" : "The start of the file");
            m_rows->setTable(sample);
            m_form->present(*opened, choices);
        };
    });
}

void ImportDialog::tryChoices() {
    m_worker.submit([this, file = m_file, study = study()](const Progress&) -> Delivery {
        return [this, preview = previewImport(*file, study)] { present(preview, {}); };
    });
}

void ImportDialog::present(ImportPreview preview, const QString& failure) {
    m_preview = std::move(preview);
    m_open->setEnabled(failure.isEmpty());
    if (failure.isEmpty())
        say(*m_message, toQt(joined(m_preview.warnings, "\n")), Ink::Caution);
    else
        say(*m_message, failure, Ink::Bad);
    const std::string counts = counted(m_preview.points.size(), "hit") + " in " +
                               counted(m_preview.layerCount, "layer") + " and " +
                               counted(m_preview.eventCount, "event");
    m_picture->setTitle("r–z", failure.isEmpty() ? toQt(counts) : QString());
    m_picture->resetZoom();
    drawHits();
}

void ImportDialog::drawHits() {
    if (m_preview.points.empty())
        return m_picture->setContent(
            {.message = m_message->text().isEmpty() && !m_file ? "Reading…" : "No hits to show"});
    PlotContent content = axesAround(m_preview.extent);
    const Viewport viewport = m_picture->isZoomed() ? m_picture->viewport() : atHome(m_picture->viewport(), content);
    content.images.push_back({dotsByLayer(m_preview, viewport, devicePixelRatioF()), viewport});
    m_picture->setContent(std::move(content));
}

} // namespace seedbed::ui
