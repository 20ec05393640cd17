#include "ui/pages/compare/ratio_plot.h"

#include "ui/kit/views/caption.h"
#include "ui/kit/views/ratios.h"

#include <QBoxLayout>

namespace seedbed::ui {
namespace {

/// Gives `follower` the leader's range of x, and leaves its y alone.
void followZoom(const Plot& leader, Plot& follower) {
    const Viewport wanted = leader.viewport();
    const Viewport own = follower.viewport();
    if (wanted.left == own.left && wanted.right == own.right)
        return;
    if (leader.isZoomed())
        follower.zoomTo({wanted.left, wanted.right}, {own.bottom, own.top});
    else
        follower.resetZoom();
}

} // namespace

RatioPlot::RatioPlot(const QString& name, const QString& title)
    : m_plot(new Plot(title)), m_ratios(new Plot(title + ", ratio to the reference")) {
    m_plot->setObjectName(name);
    m_ratios->setObjectName(name + "Ratio");
    m_ratios->findChild<Caption*>()->hide();
    m_ratios->hide();
    m_ratios->exportAs(*m_plot);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_plot, 62);
    column->addWidget(m_ratios, 38);
    for (const auto& [leader, follower] : {std::pair(m_plot, m_ratios), {m_ratios, m_plot}})
        connect(leader, &Plot::viewportChanged, this, [this, from = leader, to = follower] {
            if (!m_ratios->isHidden()) // by itself, and not just with its tab
                followZoom(*from, *to);
        });
}

void RatioPlot::setContent(PlotContent content) {
    std::optional<PlotContent> ratios = ratioPanel(content);
    if (ratios) // on screen the panel is low, and its legend names the reference
        ratios->y.title = "ratio";
    m_ratios->setVisible(ratios.has_value());
    content.x.titled = !ratios;
    m_plot->setContent(std::move(content));
    m_ratios->setContent(ratios.value_or(PlotContent()));
    if (ratios)
        followZoom(*m_plot, *m_ratios);
}

} // namespace seedbed::ui
