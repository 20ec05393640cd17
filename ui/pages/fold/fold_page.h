#pragma once

#include "ui/pages/common/page.h"
#include "ui/pages/fold/fold_drawing.h"
#include "ui/state/run_origin.h"

class QCheckBox;
class QComboBox;

namespace seedbed {
struct Question;
}

namespace seedbed::ui {

class Plot;
class TableView;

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

    void linkViews();
    void followGo();
    void ask(const Question& question);
    void pick(std::optional<std::size_t> group);
    std::optional<std::size_t> groupAt(QPointF point) const;
    void present(const Answer& answer);
    /// Brings the box and the picture into agreement. `runOnShow` is null if the picture is of one event.
    void settleAllEvents(const FoldResult* runOnShow);
    void presentPlot(const FoldDrawing& drawing);
    void presentGroups();

    HeadlineRow* m_headlines;
    QCheckBox* m_allEvents;
    Plot* m_plot;
    QComboBox* m_value;
    QCheckBox* m_logX;
    QCheckBox* m_logY;
    QCheckBox* m_logColour;
    TableView* m_groups;
    TableView* m_rows;

    FoldScene m_scene;
    std::optional<std::size_t> m_group; ///< the picked one, in m_scene
    bool m_followsViewport = false;
    std::optional<Pick> m_pick;
    WholeRun m_wholeRun;
    std::optional<Study> m_toRank; ///< a question whose groups are to be sorted once they come
};

} // namespace seedbed::ui
