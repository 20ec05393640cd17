#include "ui/kit/views/picture_file.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "ui/kit/views/plot_print.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace seedbed::ui {
namespace {

void paintPicture(const PlotPicture& picture, QPaintDevice& device) {
    QPainter painter(&device);
    painter.scale(picture.magnification, picture.magnification);
    const QRectF whole({}, QSizeF(picture.size) / picture.magnification);
    painter.fillRect(whole, picture.inks.ground);
    printPlot(painter, picture.plot, whole.adjusted(8, 8, -8, -8), picture.inks);
}

void printSvg(const PlotPicture& picture, QIODevice& file) {
    QSvgGenerator svg;
    svg.setOutputDevice(&file);
    svg.setTitle("Plot");
    svg.setDescription("Made by Seedbed");
    svg.setResolution(pictureDpi);
    svg.setSize(picture.size);
    svg.setViewBox(QRect({}, picture.size));
    paintPicture(picture, svg);
}

void printPdf(const PlotPicture& picture, QIODevice& file) {
    QPdfWriter pdf(&file);
    pdf.setTitle(picture.plot.title);
    pdf.setCreator("Seedbed");
    pdf.setResolution(pictureDpi);
    pdf.setPageSize(QPageSize(QSizeF(picture.size) / pictureDpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintPicture(picture, pdf);
}

} // namespace

QImage renderPicture(const PlotPicture& picture) {
    QImage image(picture.density * picture.size, QImage::Format_RGB32);
    image.fill(picture.inks.ground);
    image.setDevicePixelRatio(picture.density);
    paintPicture(picture, image);
    image.setDevicePixelRatio(1);
    return image;
}

void savePicture(const PlotPicture& picture, const Destination& destination) {
    const std::filesystem::path& path = destination.path();
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    const std::string suffix = lowerCase(path.extension().string());
    if (suffix == ".png")
        renderPicture(picture).save(&file, "png");
    else if (suffix == ".svg")
        printSvg(picture, file);
    else if (suffix == ".pdf")
        printPdf(picture, file);
    else
        throw InputError({path.string()}, "a plot cannot be saved in this format",
                         "End the name in .png, .svg or .pdf");
    destination.write(std::string_view(file.data().constData(), file.data().size()));
}

} // namespace seedbed::ui
