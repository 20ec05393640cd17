#pragma once

#include "compute/stages/fold/questions.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/common/page.h"
#include "ui/pages/fold/fold_drawing.h"
#include "ui/state/run_origin.h"

#include <QCheckBox>
#include <QComboBox>

namespace seedbed::ui {

/// Groups and aggregates any table as the user types. Picking a group, in the plot or the table, lists its rows.
class FoldPage : public Page {
public:
    explicit FoldPage(Workbench& bench);

    bool presentResult(const Result& result) override;

protected:
    PreviewTask previewTask() override;

private:
    /// A group, by its keys and by what they are keys of.
    struct Pick {
        std::string table;
        std::vector<std::string> by;
        std::vector<KeyValue> keys;
    };
    /// The fold of all events, from the last Go; or of the first, while it runs.
    struct WholeRun {
        RunOrigin origin;
        std::shared_ptr<const FoldResult> fold;
        std::string events; ///< in words
    };
    struct Request;
    struct Answer;

    static Answer answer(const Request& request, Pipeline& pipeline, const PreviewInput& input);

    void followGo();
    void ask(const Question& question);
    void pick(std::optional<std::size_t> group);
    std::optional<std::size_t> groupAt(QPointF point) const;
    void present(const Answer& answer);
    /// Brings the box and the picture into agreement. `runOnShow` is null if the picture is of one event.
    void settleAllEvents(const FoldResult* runOnShow);
    void presentPlot(const FoldDrawing& drawing);
    void presentGroups();

    HeadlineRow* m_headlines = named("figures", new HeadlineRow);
    QCheckBox* m_allEvents = named("allEvents", new QCheckBox("All events"));
    Plot* m_plot = new Plot("Fold");
    QComboBox* m_value = named("plotted", "Plotted value", new QComboBox);
    QCheckBox* m_logX = named("logX", new QCheckBox("Log x"));
    QCheckBox* m_logY = named("logY", new QCheckBox("Log y"));
    QCheckBox* m_logColour = named("logColour", new QCheckBox("Log colour"));
    QCheckBox* m_normalised = named("normalised", new QCheckBox("Normalise"));
    QCheckBox* m_asMap = named("asMap", new QCheckBox("Map"));
    TableView* m_groups = named("groups", new TableView("Groups"));
    TableView* m_rows = named("rows", new TableView("Rows"));

    FoldScene m_scene;
    FoldScene m_plotted;                ///< the same, unless that has no key
    std::optional<std::size_t> m_group; ///< the picked one, in m_scene
    std::vector<CurveMark> m_curveMarks;
    bool m_followsViewport = false;
    std::optional<Pick> m_pick;
    WholeRun m_wholeRun;
    std::optional<Study> m_toRank; ///< a question whose groups are to be sorted once they come
};

} // namespace seedbed::ui
