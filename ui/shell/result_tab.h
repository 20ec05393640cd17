#pragma once

#include "compute/engine/run/result.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/workbench.h"
#include "ui/tools/results/result_panes.h"

#include <QLabel>
#include <QPushButton>

#include <functional>
#include <memory>

namespace seedbed::ui {

/// The figures, plots and tables of the last Go.
class ResultTab : public QWidget {
public:
    explicit ResultTab(Workbench& bench);

    /// Asks for a folder. `then` runs only once the result is written.
    void save(const std::function<void()>& then = {});
    bool isUnsaved() const;
    bool isBusy() const { return m_panes->isBusy(); }
    /// Runs `then` once the result is saved or the user has chosen not to: at once, if it is not unsaved.
    void afterAsking(const std::function<void()>& then);

private:
    void present();
    void followStudy();
    void noteSaved(const QString& folder);

    Workbench& m_bench;
    QLabel* m_heading = headingLabel();
    QLabel* m_changed = noteLabel("changedSince");
    QLabel* m_saved = noteLabel("savedIn");
    QPushButton* m_save = new QPushButton("&Save…");
    ResultPanes* m_panes = new ResultPanes;
    std::weak_ptr<const Result> m_beingSaved;
    std::weak_ptr<const Result> m_lastSaved;
    std::function<void()> m_afterSaving;
};

} // namespace seedbed::ui
