#pragma once

#include "compute/base/core/stopwatch.h"
#include "ui/forms/form.h"
#include "ui/kit/views/plot_export.h"
#include "ui/state/workbench.h"

#include <QSplitter>

namespace seedbed::ui {

class RunControls;
class StaleBadge;
struct Wedge;

/// One tab: a form, the Preview and Go buttons that it gates, and views. It previews only while it is on show.
///
/// A page builds its views, hands them to setViews(), and implements previewTask().
class Page : public QSplitter, public SampledView {
    Q_OBJECT

public:
    struct Words {
        QString purpose;              ///< for its tab: "find seeds"
        QString activity = "Working"; ///< while a picture is on its way: "Finding seeds"
    };

    const Job& job() const { return m_job; }
    QString title() const;
    const Words& words() const { return m_words; }
    void setWords(Words words) { m_words = std::move(words); }
    Form& form() const { return *m_form; }
    /// Whether the views show something other than the present study, data and event.
    bool isStale() const;

    bool canRun() const { return m_canRun; }
    /// These two do nothing while their buttons are disabled, and wait for events that are being simulated.
    void preview();
    void go();

    /// Called when this page's Go has finished. Returning false leaves it to the Result tab.
    virtual bool presentResult(const Result& /*result*/) { return false; }
    /// On a page that has a Compare tab: shows the particles that only this result or the reference finds.
    virtual void showComparison() {}
    /// The shown event.
    QString describeSample() const override;

signals:
    /// A preview has been handed to the views.
    void presented();
    /// So has a part of one, whose whole is still to come.
    void presentedPart();
    /// The user wants to see the field, elsewhere, that blocks this page.
    void fieldWanted(const QString& key);
    void sweepWanted(const QString& key);

protected:
    /// The form has the settings of the job's own stages. The factory may supply editors of the page's own.
    Page(Workbench& bench, const Job& job, const EditorFactory& factory = {}, std::vector<LeadingGroup> leading = {});
    /// For a page that runs another's job, and has other settings. It takes the form over.
    Page(Workbench& bench, const Job& job, const QString& name, Form* form);

    Workbench& bench() const { return m_bench; }
    /// The badge lies over all the views, unless only a part of them comes from the preview.
    void setViews(QWidget* views, QWidget* previewed = nullptr);
    StaleBadge& badge() const { return *m_badge; }
    /// Why the page has nothing to run, whatever the settings; empty if it has.
    virtual QString whyIdle() const { return m_bench.whyNotReady(); }

    /// Called on the GUI thread for each preview. Return makeTask(...).
    virtual PreviewTask previewTask() = 0;
    /// Views that show a wedge of the event first if `slowStage` must run again and was slow the last time.
    struct PartialPreview {
        QWidgetList views;
        StageId slowStage;
        PreviewTask task; ///< it gets the wedge as if that were the event
    };
    /// Called after previewTask().
    virtual std::optional<PartialPreview> partialPreview(const Wedge& /*wedge*/) { return std::nullopt; }
    /// What Go keeps. By default, all of the job's tables.
    virtual std::vector<TableId> keptTables() const { return m_job.tables(); }

    /// `compute(Pipeline&, const PreviewInput&)` runs on the worker, so it captures copies and never `this`. Its value
    /// goes to `present` on the GUI thread.
    template <class Compute, class Present>
    static PreviewTask makeTask(const Compute& compute, const Present& present) {
        return [compute, present](Pipeline& pipeline, const PreviewInput& input) -> Delivery {
            using Scene = decltype(compute(pipeline, input));
            return [present, scene = std::make_shared<const Scene>(compute(pipeline, input))] { present(*scene); };
        };
    }

    /// Previews the last input again, for when a zoom or a pick has changed what the views need.
    void redraw();
    /// What the latest preview is of. It is already set when previewTask() runs.
    const PreviewInput& requested() const { return m_requested; }
    /// What the views show. It is already set when `present` runs, and has no data before the first preview.
    const PreviewInput& shown() const { return m_shown; }

    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void reconsider();
    /// Returns false if the data is up to date.
    bool putOff(void (Page::*action)());
    void request(const PreviewInput& input);
    /// Empty if the whole should come at once.
    PreviewTask taskForPart(const PreviewInput& input);
    QString describeWork() const;
    void updateBadge();

    Workbench& m_bench;
    Job m_job;
    Words m_words;
    Stages m_followed;
    Form* m_form;
    RunControls* m_controls;
    StaleBadge* m_badge = nullptr;
    PreviewInput m_requested;
    PreviewInput m_shown;
    std::optional<PreviewInput> m_shownInPart; ///< while one view is ahead of the others
    double m_shownMs = 0;                      ///< what the job's own stages took
    bool m_canRun = false;
    QString m_blocker; ///< the label of the setting at fault, whose field may be out of view
    void (Page::*m_putOff)() = nullptr;
    QTimer m_redrawSoon;
    Stopwatch m_sinceRequest;
    QTimer m_progressTick;
};

/// "the Grid page", "the Input panel": where a stage's settings are edited.
QString placeOf(StageId stage);

} // namespace seedbed::ui
