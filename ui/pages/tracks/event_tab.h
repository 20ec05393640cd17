#pragma once

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/common/drawn_pt_box.h"
#include "ui/pages/tracks/picked_track.h"
#include "ui/pages/tracks/track_display.h"

#include <QComboBox>
#include <QLabel>

#include <variant>

namespace seedbed::ui {

/// The tracks of one event in large displays, with the controls that thin them out, and the picked track layer by
/// layer.
class EventTab : public QWidget {
    Q_OBJECT

public:
    /// A track is followed through edits by one of its hits. The other two ways to name it last for one preview.
    struct HitId {
        std::uint64_t id = 0;
        bool operator==(const HitId&) const = default;
    };
    struct TrackRow {
        std::uint32_t row = 0;
        bool operator==(const TrackRow&) const = default;
    };
    struct Click {
        Camera camera;
        QPointF point;
        bool operator==(const Click&) const = default;
    };
    using Pick = std::variant<std::monostate, HitId, TrackRow, Click>;

    /// What a page's preview brings for this tab.
    struct Scene {
        Pick asked;
        std::shared_ptr<const PickedTrack> picked;
        TrackDisplay::Drawing drawing;
    };

    struct Request {
        /// For the preview's worker.
        Scene prepare(Pipeline& pipeline, const PreviewInput& input) const;

        TrackDisplay::Illustrator illustrator;
        TrackChoice choice;
        Pick pick;
        Scene shown;
        float reach = 0; ///< of a click, in pixels
    };

    EventTab();

    /// A pick does not outlive its event.
    void turnTo(const PreviewInput& input);
    Request request() const;
    void present(const Scene& scene);

    const Pick& pick() const { return m_pick; }
    void setPick(const Pick& pick);
    const PickedTrack* picked() const { return m_scene.picked.get(); }
    TrackDisplay& display() const { return *m_display; }

signals:
    /// It wants to be drawn again.
    void changed();

private:
    QWidget* makeToolRow();

    QWidget* makeDetails();
    void presentDetails();
    void step(int direction);
    void zoomToVisit(std::size_t visit);

    TrackDisplay* m_display = named("trackDisplay", new TrackDisplay);
    DrawnPtBox* m_minPt = new DrawnPtBox(
        "Draw only the tracks with at least this pT. With auto, the few hundred with the highest pT are drawn.");
    QComboBox* m_match = named("trackChoice", "The tracks to draw", new QComboBox);
    QComboBox* m_colouring = named("trackColouring", "What their colours show", new QComboBox);
    QWidget* m_details = nullptr;
    QLabel* m_title = named("trackTitle", headingLabel());
    QLabel* m_words = noteLabel("trackWords");
    TableView* m_visits = named("trackVisits", new TableView("Layer by layer"));
    Plot* m_pulls = named("trackResiduals", new Plot("Unbiased residuals"));

    Pick m_pick;
    PreviewInput m_requested;
    Scene m_scene;
};

} // namespace seedbed::ui
