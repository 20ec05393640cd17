#pragma once

#include "compute/analysis/explain/explain.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/basics/worker.h"
#include "ui/kit/views/caption.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/common/event_display.h"
#include "ui/pages/losses/cut_gauge.h"
#include "ui/pages/losses/particle_pick.h"
#include "ui/pages/losses/reason_chart.h"
#include "ui/pages/losses/story_banner.h"
#include "ui/state/document.h"

#include <QWidget>

namespace seedbed::ui {

/// The lost targets of one event by reason, the particles of one reason, and the story of one of them. It also feeds
/// the gauges of a form. Its work has a thread of its own, so no preview waits for it.
class LossView : public QWidget {
public:
    /// What a page's preview brings for this view.
    struct Scene {
        PreviewInput input;
        std::optional<SearchedBatch> batch;         ///< nothing without truth
        std::optional<EventDisplay::Scene> display; ///< nothing while the view is hidden
        Table unexplained;                          ///< the targets that another program has lost
    };

    struct Request {
        std::optional<EventDisplay::Artist> artist;

        /// For the preview's worker.
        Scene prepare(Pipeline& pipeline, const PreviewInput& input) const;
    };

    /// `form` is searched for the gauges of gaugedEditor().
    LossView(Document& document, const QWidget& form);

    EventDisplay& display() const { return *m_display; }
    Request request() const;
    void present(const Scene& scene);
    /// Picks the particle, once its event is on show.
    void askAbout(ParticleKey particle) { m_pick.ask(particle); }
    bool isBusy() const { return m_worker.isBusy(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    using Spreads = std::map<const SettingInfo*, std::shared_ptr<const CutSpread>>;
    struct Findings {
        std::optional<Spreads> spreads;
        std::optional<std::vector<Loss>> losses; ///< only once the view is on show, as is the story
        Table particles;
        std::optional<ParticleStory> story;
    };

    static Findings complete(Findings known, const SearchedBatch& batch, bool onShow,
                             std::optional<ParticleKey> picked);

    void investigate();
    void presentFindings(Findings findings);
    void presentGauges();
    void presentReason();
    void presentStory();
    void pick(std::size_t row);

    QList<CutGauge*> m_gauges;
    Caption* m_heading = new Caption("Losses");
    ReasonChart* m_chart = named("reasons", new ReasonChart);
    TableView* m_particles = named("lostParticles", new TableView("Particles"));
    Caption* m_gaugeHeading = new Caption;
    QLabel* m_gaugeSummary = noteLabel("gaugeSummary");
    CutGauge* m_gauge;
    EventDisplay* m_display = named("lossDisplay", new EventDisplay);
    StoryBanner* m_banner;

    PreviewInput m_input;
    std::optional<SearchedBatch> m_batch;
    Table m_unexplained;
    Findings m_findings;
    bool m_findingsAreCurrent = false;
    ParticlePick m_pick;
    Worker m_worker;
};

} // namespace seedbed::ui
