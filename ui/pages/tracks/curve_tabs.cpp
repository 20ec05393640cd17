#include "ui/pages/tracks/curve_tabs.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/pages/compare/compare_plots.h"

namespace seedbed::ui {
namespace {

constexpr std::array curveAxes{CurveAxis::Eta, CurveAxis::Pt};

QString against(CurveAxis axis) {
    return axis == CurveAxis::Pt ? " against pT" : " against η";
}

void fillWithFour(QWidget& tab, const std::array<QWidget*, 4>& views) {
    const auto column = [&](std::size_t i) { return Pane{stacked({{views[i], 52}, {views[i + 2], 48}}), 50}; };
    tightColumnIn(&tab, {sideBySide({column(0), column(1)})});
}

} // namespace

std::vector<TrackLine> ComparedTracks::withReference() const {
    std::vector<TrackLine> all = lines;
    if (reference)
        all.insert(all.begin(), {"reference", referenceInk, reference});
    return all;
}

EfficiencyTab::EfficiencyTab() {
    m_wrongKind->addItems({"Fakes", "Duplicates"});
    m_wrong[0]->addTool(m_wrongKind);
    fillWithFour(*this, {m_efficiency[0], m_efficiency[1], m_wrong[0], m_wrong[1]});
    connect(m_wrongKind, &QComboBox::currentIndexChanged, this, &EfficiencyTab::changed);
}

void EfficiencyTab::present(const ComparedTracks& compared) {
    const auto rate = m_wrongKind->currentIndex() == 0 ? &TrackBin::fakes : &TrackBin::duplicates;
    for (const CurveAxis axis : curveAxes) {
        const auto i = static_cast<std::size_t>(axis);
        PlotContent efficiency = trackEfficiencyPlot(compared.lines, compared.cuts, axis);
        efficiency.y.range = efficiencyRange(compared.withReference(), axis);
        presentAgainst(compared.comparison, axis, std::move(efficiency), *m_efficiency[i]);
        m_wrong[i]->setTitle(m_wrongKind->currentText() + against(axis));
        m_wrong[i]->setContent(wrongTracksPlot(compared.withReference(), rate, axis));
    }
}

ResolutionTab::ResolutionTab() {
    m_parameter->setToolTip(m_parameter->accessibleName());
    for (const ComparedParameter& parameter : comparedParameters)
        m_parameter->addItem(toQt(parameter.label));
    m_trendAxis->addItems({"η", "pT"});
    m_resolution[0]->addTool(m_parameter);
    m_trend->addTool(m_trendAxis);
    fillWithFour(*this, {m_resolution[0], m_resolution[1], m_pulls, m_trend});
    for (const QComboBox* choices : {m_parameter, m_trendAxis})
        connect(choices, &QComboBox::currentIndexChanged, this, &ResolutionTab::changed);
}

void ResolutionTab::present(const ComparedTracks& compared) {
    const auto parameter = static_cast<std::size_t>(m_parameter->currentIndex());
    for (const CurveAxis axis : curveAxes) {
        Plot& plot = *m_resolution.at(static_cast<std::size_t>(axis));
        plot.setTitle("Resolution of " + m_parameter->currentText() + against(axis));
        plot.setContent(resolutionPlot(compared.withReference(), compared.cuts, parameter, axis));
    }
    // Pulls need many tracks, so they are of a Go's events once there are any.
    const TrackLine& fullest = compared.lines.back();
    TitledPlot pulls = pullHistogram(*fullest.performance, parameter);
    m_pulls->setTitle(pulls.title, pulls.note);
    m_pulls->setContent(std::move(pulls.content));
    const CurveAxis axis = curveAxes.at(m_trendAxis->currentIndex());
    m_trend->setTitle(pulls.title + against(axis), fullest.name);
    m_trend->setContent(pullTrendPlot(*fullest.performance, parameter, axis));
}

} // namespace seedbed::ui
