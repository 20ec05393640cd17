#pragma once

#include "compute/analysis/explain/explain_tracks.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/basics/worker.h"
#include "ui/kit/views/caption.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/common/event_display.h"
#include "ui/pages/losses/particle_pick.h"
#include "ui/pages/losses/reason_chart.h"
#include "ui/pages/losses/story_banner.h"
#include "ui/pages/tracks/remedy_trials.h"

#include <QWidget>

namespace seedbed::ui {

class Workbench;

/// The targets of one event that have no track, by reason, with the story of one of them; and what its fakes are made
/// of. The explaining has a thread of its own, so no preview waits for it.
class LossesTab : public QWidget {
    Q_OBJECT

public:
    /// What a page's preview brings for this tab.
    struct Scene {
        EventDisplay::Scene display;
        std::shared_ptr<const TrackedBatch> batch; ///< null without truth, or with another program's results
        Table fakes;
        Table unexplained; ///< the targets that another program has lost
    };

    struct Request {
        /// For the preview's worker.
        Scene prepare(Pipeline& pipeline, const PreviewInput& input) const;

        EventDisplay::Artist artist;
        Scene shown;
    };

    explicit LossesTab(Workbench& bench);

    Request request() const { return {m_display->artist(), m_scene}; }
    void present(const Scene& scene);
    /// Picks the particle, once its event is on show.
    void askAbout(ParticleKey particle) { m_pick.ask(particle); }
    bool isBusy() const { return m_worker.isBusy() || m_trials.waiting() > 0; }

signals:
    /// It wants to be drawn again.
    void changed();
    void fakePicked(std::uint32_t track);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    using Losses = std::shared_ptr<const std::vector<TrackLoss>>;
    /// Kept so that its cost can be told.
    struct Loosening {
        JudgedEvent before;
        Study study;
    };

    void investigate();
    void presentLosses(const Losses& losses);
    void presentReason();
    void presentStory(const std::optional<TrackStory>& story);
    void presentWords();
    void addCheapestRemedy();
    void presentTrials();
    /// Those to the chosen reason, in the order of their rows.
    std::vector<TrackLoss> listedLosses() const;
    Column remedyCells(std::span<const TrackLoss> losses) const;
    void tryRemedies();
    void offer(const TrackLoss& loss);

    Workbench& m_bench;
    Caption* m_heading = new Caption("Losses");
    ReasonChart* m_chart = named("reasons", new ReasonChart);
    TableView* m_particles = named("lostParticles", new TableView("Particles"));
    TableView* m_fakes = named("fakes", new TableView("Fakes"));
    StoryBanner* m_banner;
    EventDisplay* m_display = named("lossDisplay", new EventDisplay);

    Scene m_scene;
    Losses m_losses;
    Scene m_explained; ///< what the losses are of
    std::optional<TrackStory> m_story;
    std::optional<Loosening> m_loosening;
    ParticlePick m_pick;
    RemedyTrials m_trials;
    Worker m_worker;
};

} // namespace seedbed::ui
