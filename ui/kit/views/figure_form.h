#pragma once

#include "ui/kit/views/figure.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QFormLayout;
class QLineEdit;

namespace seedbed::ui {

/// The fields of a figure's style. They start with what the plot has, and write each edit into the style.
class FigureForm : public QWidget {
public:
    /// The style must outlive it.
    FigureForm(const TitledPlot& plot, FigureStyle& style, std::function<void()> edited);

private:
    void addSize();
    void addText(const QString& name, const QString& label, const QString& own, std::optional<QString>& text);
    void addRange(const QString& name, const QString& label, TypedRange& range, QCheckBox* box);
    void addBins(const TitledPlot& plot);
    void addSeries(const PlotContent& content);
    QLineEdit* makeLine(const QString& name, const QString& label, const QString& text,
                        const std::function<void(const QString&)>& write);
    QCheckBox* makeBox(const QString& name, const QString& label, bool own, std::optional<bool>& choice);

    FigureStyle& m_style;
    std::function<void()> m_edited;
    QFormLayout* m_rows;
};

} // namespace seedbed::ui
