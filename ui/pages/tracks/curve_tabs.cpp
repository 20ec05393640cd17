#include "ui/pages/tracks/curve_tabs.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/arrange.h"
#include "ui/pages/tracks/wedge_efficiency.h"

namespace seedbed::ui {
namespace {

constexpr std::array curveAxes{CurveAxis::Eta, CurveAxis::Pt};

QString against(CurveAxis axis) {
    return axis == CurveAxis::Pt ? " against pT" : " against η";
}

} // namespace

EfficiencyTab::EfficiencyTab() {
    m_wrongKind->addItems({"Fakes", "Duplicates"});
    m_wrong[0]->plot().addTool(m_wrongKind);
    tightColumnIn(this, {twoByTwo({m_efficiency[0], m_efficiency[1], m_wrong[0], m_wrong[1]})});
    connect(m_wrongKind, &QComboBox::currentIndexChanged, this, &EfficiencyTab::changed);
}

void EfficiencyTab::present(const ComparedTracks& compared) {
    const auto rate = m_wrongKind->currentIndex() == 0 ? &TrackBin::fakes : &TrackBin::duplicates;
    for (const CurveAxis axis : curveAxes) {
        const auto i = static_cast<std::size_t>(axis);
        m_efficiency[i]->setContent(compared.efficiency(axis));
        m_wrong[i]->plot().setTitle(m_wrongKind->currentText() + against(axis));
        m_wrong[i]->setContent(compared.wrongTracks(rate, axis));
    }
}

void EfficiencyTab::present(const WedgeEfficiency& part) {
    for (const CurveAxis axis : curveAxes) {
        RatioPlot& plot = *m_efficiency.at(static_cast<std::size_t>(axis));
        PlotContent content = part.plot(axis);
        if (const PlotContent& before = plot.plot().content(); !before.series.empty())
            content.x.range = homeOfX(before); // so that the axis stands still
        plot.setContent(std::move(content));
    }
}

ResolutionTab::ResolutionTab() {
    m_parameter->setToolTip(m_parameter->accessibleName());
    for (const ComparedParameter& parameter : comparedParameters)
        m_parameter->addItem(toQt(parameter.label));
    m_parameter->setCurrentIndex(ptParameter);
    m_trendAxis->addItems({"η", "pT"});
    m_resolution[0]->plot().addTool(m_parameter);
    m_trend->addTool(m_trendAxis);
    tightColumnIn(this, {twoByTwo({m_resolution[0], m_resolution[1], m_pulls, m_trend})});
    for (const QComboBox* choices : {m_parameter, m_trendAxis})
        connect(choices, &QComboBox::currentIndexChanged, this, &ResolutionTab::changed);
}

void ResolutionTab::present(const ComparedTracks& compared) {
    const auto parameter = static_cast<std::size_t>(m_parameter->currentIndex());
    for (const CurveAxis axis : curveAxes) {
        RatioPlot& plot = *m_resolution.at(static_cast<std::size_t>(axis));
        plot.plot().setTitle("Resolution of " + m_parameter->currentText() + against(axis), compared.whoseFit);
        plot.setContent(compared.resolution(parameter, axis));
    }
    const std::size_t pulled = pulledFor(parameter);
    const TrackLine& current = compared.lines.at(compared.current);
    const QString sample = (compared.lineup ? current.name + " · " : "") + compared.sample;
    TitledPlot pulls = pullHistogram(*current.performance, pulled);
    pulls.content.sample = sample;
    m_pulls->setTitle(pulls.title, pulls.note);
    m_pulls->setContent(std::move(pulls.content));
    const CurveAxis axis = curveAxes.at(m_trendAxis->currentIndex());
    PlotContent trend = pullTrendPlot(*current.performance, pulled, axis);
    trend.sample = sample;
    m_trend->setTitle(pulls.title + against(axis), current.name);
    m_trend->setContent(std::move(trend));
}

} // namespace seedbed::ui
