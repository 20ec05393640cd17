#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/figure.h"

#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

#include <memory>

namespace seedbed::ui {

/// Styles a plot as it stood when the dialog opened, shows the figure, and saves it. It deletes itself when closed.
class FigureDialog : public QDialog {
public:
    /// It edits the style, which its plot keeps for the next time.
    FigureDialog(TitledPlot plot, std::shared_ptr<FigureStyle> style, QWidget* parent);

    /// Nothing while a field is wrong.
    const std::optional<PlotPicture>& figure() const { return m_figure; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void restyle();
    void preview();
    void save();

    TitledPlot m_plot;
    std::shared_ptr<FigureStyle> m_style;
    std::optional<PlotPicture> m_figure;
    QLabel* m_preview = named("figurePreview", "The figure", new QLabel);
    QLabel* m_message = noteLabel("figureMessage");
    QPushButton* m_copy = named("copyFigure", new QPushButton("Co&py"));
    QPushButton* m_save = named("saveFigure", new QPushButton("&Save…"));
    QTimer m_previewSoon;
};

} // namespace seedbed::ui
