#pragma once

#include "ui/kit/views/plot.h"

namespace seedbed::ui {

/// A plot, and a panel of ratios beneath it that shares its x axis.
class RatioPlot : public QWidget {
public:
    /// The plot's object name is `name`, and the panel's is `name` + "Ratio".
    RatioPlot(const QString& name, const QString& title);

    /// The panel is hidden unless the content has ratios.
    void setContent(PlotContent content);
    Plot& plot() const { return *m_plot; }

private:
    Plot* m_plot;
    Plot* m_ratios;
};

} // namespace seedbed::ui
