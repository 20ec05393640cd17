#include "ui/pages/tracks/event_tab.h"

#include "compute/base/core/text.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "ui/kit/basics/step_button.h"
#include "ui/kit/views/arrange.h"

#include <QGridLayout>
#include <QToolButton>

#include <algorithm>

namespace seedbed::ui {
namespace {

std::optional<std::uint32_t> trackOfHit(Pipeline& pipeline, std::uint64_t id) {
    const Table hits = pipeline.table(tables::hits);
    return hits["hit_id"].visit([&]<class Id>(const std::vector<Id>& ids) {
        const auto found = std::ranges::find(ids, static_cast<Id>(id));
        return found == ids.end() ? std::nullopt : trackWithHit(pipeline, found - ids.begin());
    });
}

} // namespace

EventTab::Scene EventTab::Request::prepare(Pipeline& pipeline, const PreviewInput& input) const {
    const Table tracks = pipeline.table(tables::tracks);
    std::optional<std::uint32_t> track;
    if (const auto* hit = std::get_if<HitId>(&pick)) {
        track = trackOfHit(pipeline, hit->id);
    } else if (const auto* listed = std::get_if<TrackRow>(&pick); listed && listed->row < tracks.rowCount()) {
        track = listed->row;
    } else if (const auto* click = std::get_if<Click>(&pick)) {
        const TrackView view{click->camera, input.data->beam, {}, TrackStyles(tracks, choice, {}).groupOfTrack};
        track = trackNear(pipeline, view, {static_cast<float>(click->point.x()), static_cast<float>(click->point.y())},
                          reach);
    }
    Scene scene{pick, nullptr, illustrator.draw(pipeline, input, {tracks, choice, track})};
    if (shown.picked && shown.picked->track == track &&
        input.agreesWith(shown.drawing.flat.input, jobs::tracks.stages()))
        scene.picked = shown.picked;
    else if (track)
        scene.picked = std::make_shared<const PickedTrack>(pipeline, *track);
    return scene;
}

EventTab::EventTab() {
    tightColumnIn(this, {makeToolRow(), {stacked({{m_display, 60}, {makeDetails(), 40}}), 1}}, 4);
    m_details->hide();
    connect(m_display, &EventDisplay::viewportChanged, this, &EventTab::changed);
    connect(m_display, &TrackDisplay::clickedAt, this, [this](TrackAngle angle, QPointF point) {
        if (const std::optional<TrackView>& view = m_scene.drawing.views.at(static_cast<std::size_t>(angle)))
            setPick(Click{view->camera, point});
    });
}

QWidget* EventTab::makeToolRow() {
    m_match->addItems({"All tracks", "Matched", "Duplicate", "Fake"});
    m_colouring->addItems({"By match", "By pass", "By charge"});
    QToolButton* back = stepButton("previousTrack", Qt::LeftArrow, "Previous drawn track", Qt::ALT | Qt::Key_Up);
    QToolButton* forward = stepButton("nextTrack", Qt::RightArrow, "Next drawn track", Qt::ALT | Qt::Key_Down);
    auto* tools = new QWidget;
    QBoxLayout* row = rowIn(tools, {plainLabel("pT ≥"), {m_minPt, 3}, m_match, m_colouring, back, forward});
    row->setContentsMargins(8, 3, 6, 0);
    row->addStretch(1);

    connect(m_minPt, &NumberBox::edited, this, &EventTab::changed);
    for (const QComboBox* choices : {m_match, m_colouring})
        connect(choices, &QComboBox::currentIndexChanged, this, &EventTab::changed);
    connect(back, &QToolButton::clicked, this, [this] { step(-1); });
    connect(forward, &QToolButton::clicked, this, [this] { step(1); });
    return tools;
}

QWidget* EventTab::makeDetails() {
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_title->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* unpick = named("unpick", new QToolButton);
    unpick->setText("Deselect");
    auto* banner = new QWidget;
    auto* grid = new QGridLayout(banner);
    grid->setContentsMargins(8, 2, 6, 0);
    grid->setVerticalSpacing(0);
    grid->addWidget(m_title, 0, 0);
    grid->addWidget(unpick, 0, 1);
    grid->addWidget(m_words, 1, 0, 1, 2);
    connect(unpick, &QToolButton::clicked, this, [this] { setPick({}); });
    connect(m_visits, &TableView::rowPicked, this, &EventTab::zoomToVisit);
    m_details = beneath(banner, sideBySide({{m_visits, 66}, {m_pulls, 34}}));
    return m_details;
}

void EventTab::setPick(const Pick& pick) {
    m_pick = pick;
    emit changed();
}

void EventTab::turnTo(const PreviewInput& input) {
    if (input.data != m_requested.data || input.event != m_requested.event)
        m_pick = {};
    m_requested = input;
}

EventTab::Request EventTab::request() const {
    const bool anyMatch = m_match->currentIndex() == 0 || !hasTruth(*m_requested.data);
    const TrackChoice choice{m_minPt->leastPt(), anyMatch ? "" : m_match->currentText().toLower().toStdString(),
                             static_cast<TrackColouring>(m_colouring->currentIndex())};
    return {m_display->illustrator(), choice, m_pick, m_scene, static_cast<float>(8 * devicePixelRatioF())};
}

void EventTab::present(const Scene& scene) {
    if (scene.asked == m_pick && !std::holds_alternative<HitId>(m_pick))
        m_pick = scene.picked ? Pick(HitId{scene.picked->anchor()}) : Pick();
    const bool samePick = scene.picked && scene.picked == m_scene.picked;
    m_scene = scene;
    m_display->present(scene.drawing, scene.picked ? scene.picked->marks() : std::vector<Overlay>());
    m_display->plot(Projection::RZ)->setTitle("r–z", scene.drawing.styles.note());
    m_display->plot(Projection::XY)->setTitle("x–y", scene.picked ? "" : "click a track to follow it");
    m_match->setEnabled(hasTruth(*scene.drawing.flat.input.data));
    if (!samePick)
        presentDetails();
}

void EventTab::presentDetails() {
    const PickedTrack* track = picked();
    const auto* hit = std::get_if<HitId>(&m_scene.asked);
    Panes::setShown(*m_details, track || hit);
    m_title->setText(track ? track->title() : "The picked track is gone");
    m_title->setToolTip(plainTip(m_title->text()));
    m_words->setText(track ? track->words()
                     : hit ? QString("With these settings, no track has its hit %1.").arg(hit->id)
                           : QString());
    m_visits->setTable(track ? track->listing() : Table());
    m_pulls->setContent(track ? track->pullsPlot() : PlotContent());
}

/// It goes round at the ends.
void EventTab::step(int direction) {
    const std::vector<std::uint32_t>& groups = m_scene.drawing.styles.groupOfTrack;
    const std::size_t count = groups.size();
    std::size_t track = picked() ? picked()->track : direction > 0 ? count - 1 : 0;
    for (std::size_t tried = 0; tried < count; ++tried) {
        track = (track + count + direction) % count;
        if (groups[track] != NO_STROKE)
            return setPick(TrackRow{static_cast<std::uint32_t>(track)});
    }
}

void EventTab::zoomToVisit(std::size_t visit) {
    const LayerVisit& chosen = picked()->visits.at(visit);
    const shared::SearchWindow bounds = chosen.window.value_or(SearchedWindow()).bounds;
    const double reach = std::max({3.0 * bounds.halfPhi * bounds.r, 3.0 * bounds.halfAlong, 4.0});
    for (const Projection projection : {Projection::RZ, Projection::XY}) {
        const QPointF middle = project({chosen.place.x, chosen.place.y, chosen.place.z}, projection, picked()->beam);
        m_display->plot(projection)
            ->zoomTo({middle.x() - reach, middle.x() + reach}, {middle.y() - reach, middle.y() + reach});
    }
}

} // namespace seedbed::ui
