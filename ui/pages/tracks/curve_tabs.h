// The Tracks page's plots against η and pT.
#pragma once

#include "ui/kit/basics/widgets.h"
#include "ui/pages/compare/ratio_plot.h"
#include "ui/pages/tracks/compared_tracks.h"

#include <QComboBox>

namespace seedbed::ui {

struct WedgeEfficiency;

class EfficiencyTab : public QWidget {
    Q_OBJECT

public:
    EfficiencyTab();

    void present(const ComparedTracks& compared);
    /// In partialViews() alone.
    void present(const WedgeEfficiency& part);
    QWidgetList partialViews() const { return {m_efficiency[0], m_efficiency[1]}; }

signals:
    /// It wants to be presented again.
    void changed();

private:
    QComboBox* m_wrongKind = named("wrongKind", "Fakes or duplicates", new QComboBox);
    // Both are by CurveAxis.
    std::array<RatioPlot*, 2> m_efficiency{new RatioPlot("trackEfficiencyEta", "Track efficiency against η"),
                                           new RatioPlot("trackEfficiencyPt", "Track efficiency against pT")};
    std::array<RatioPlot*, 2> m_wrong{new RatioPlot("fakesEta", "Fakes against η"),
                                      new RatioPlot("fakesPt", "Fakes against pT")};
};

class ResolutionTab : public QWidget {
    Q_OBJECT

public:
    ResolutionTab();
    void present(const ComparedTracks& compared);

signals:
    /// It wants to be presented again.
    void changed();

private:
    QComboBox* m_parameter = named("parameter", "The parameter of all four plots", new QComboBox);
    QComboBox* m_trendAxis = named("trendAxis", "Pulls against", new QComboBox);
    /// By CurveAxis.
    std::array<RatioPlot*, 2> m_resolution{new RatioPlot("resolutionEta", "Resolution against η"),
                                           new RatioPlot("resolutionPt", "Resolution against pT")};
    Plot* m_pulls = named("pulls", new Plot("Pulls"));
    Plot* m_trend = named("pullTrend", new Plot("Pulls against η"));
};

} // namespace seedbed::ui
