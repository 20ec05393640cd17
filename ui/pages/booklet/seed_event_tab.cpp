#include "ui/pages/booklet/seed_event_tab.h"

#include "ui/kit/views/plot.h"
#include "ui/pages/booklet/booklet_plots.h"

#include <array>

namespace seedbed::ui {

SeedEventTab::SeedEventTab(const BookletScene& scene) : m_scene(scene) {
    m_kind->addItems({"All seeds", "True seeds", "Fake seeds"});
    m_words->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_words->setContentsMargins(8, 0, 6, 3);
    auto* tools = new QWidget;
    QBoxLayout* row = rowIn(tools, {plainLabel("pT ≥"), {m_minPt, 3}, m_kind});
    row->setContentsMargins(8, 3, 6, 0);
    row->addStretch(1);
    tightColumnIn(this, {tools, {m_display, 1}, m_words}, 4);
    m_display->setSizes({5400, 4600});
    setPick({});

    connect(m_minPt, &NumberBox::edited, this, &SeedEventTab::changed);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &SeedEventTab::changed);
    connect(m_display, &EventDisplay::viewportChanged, this, &SeedEventTab::changed);
    connect(m_display, &EventDisplay::clicked, this, [this](Projection projection, QPointF point) {
        const std::vector<std::uint32_t>& drawn = m_scene.drawnIn.at(static_cast<std::size_t>(projection));
        const auto hit = drawn.empty() ? std::nullopt : m_display->findHit(m_scene.hitsOf(drawn), projection, point);
        setPick(hit ? std::optional(drawn[*hit / 3]) : std::nullopt);
    });
}

BookletRequest SeedEventTab::request() const {
    constexpr std::array<std::optional<SeedKind>, 3> kinds{std::nullopt, SeedKind::True, SeedKind::Fake};
    return {m_display->artist(), kinds.at(m_kind->currentIndex()), m_minPt->leastPt()};
}

void SeedEventTab::present() {
    m_kind->setEnabled(m_scene.performance.hasTruth());
    m_display->present(m_scene.display);
    for (const auto& [projection, title] : {std::pair(Projection::RZ, "r–z"), {Projection::XY, "x–y"}}) {
        Plot& plot = *m_display->plot(projection);
        plot.setTitle(title, plot.content().images.empty() ? "" : describeDrawn(m_scene, projection));
    }
}

void SeedEventTab::setPick(std::optional<std::uint32_t> seed) {
    m_pick = seed;
    if (!seed) {
        say(*m_words, "Click a hit of a seed to see that seed.", Ink::Muted);
        return m_display->setMarks({});
    }
    Overlay mark(m_scene.display.input.data->beam, Ink::Picked, {}, 2.5);
    const Table hits = m_scene.hitsOf({&*seed, 1});
    for (std::size_t hit = 0; hit < hits.rowCount(); ++hit) {
        mark.addRing(positionOf(hits, hit));
        if (hit > 0)
            mark.addSegment(positionOf(hits, hit - 1), positionOf(hits, hit));
    }
    m_display->setMarks({mark});
    say(*m_words, describeSeed(m_scene, *seed), Ink::Text);
}

} // namespace seedbed::ui
