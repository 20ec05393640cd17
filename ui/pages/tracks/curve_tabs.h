// The Tracks page's plots against η and pT.
#pragma once

#include "ui/kit/basics/widgets.h"
#include "ui/pages/compare/ratio_plot.h"
#include "ui/pages/tracks/track_plots.h"

#include <QComboBox>

namespace seedbed {
struct Comparison;
}

namespace seedbed::ui {

/// All that the plots compare. It points into the page's values, and so serves for one call.
struct ComparedTracks {
    std::vector<TrackLine> lines; ///< the shown event, perhaps after its nominal twin and before the events of a Go
    TruthCuts cuts;
    const TrackPerformance* reference = nullptr;
    const Comparison* comparison = nullptr;

    std::vector<TrackLine> withReference() const;
};

class EfficiencyTab : public QWidget {
    Q_OBJECT

public:
    EfficiencyTab();
    void present(const ComparedTracks& compared);

signals:
    /// It wants to be presented again.
    void changed();

private:
    QComboBox* m_wrongKind = named("wrongKind", "Fakes or duplicates", new QComboBox);
    // Both are by CurveAxis.
    std::array<RatioPlot*, 2> m_efficiency{new RatioPlot("trackEfficiencyEta", "Efficiency against η"),
                                           new RatioPlot("trackEfficiencyPt", "Efficiency against pT")};
    std::array<Plot*, 2> m_wrong{named("fakesEta", new Plot("Fakes against η")),
                                 named("fakesPt", new Plot("Fakes against pT"))};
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
    std::array<Plot*, 2> m_resolution{named("resolutionEta", new Plot("Resolution against η")),
                                      named("resolutionPt", new Plot("Resolution against pT"))};
    Plot* m_pulls = named("pulls", new Plot("Pulls"));
    Plot* m_trend = named("pullTrend", new Plot("Pulls against η"));
};

} // namespace seedbed::ui
