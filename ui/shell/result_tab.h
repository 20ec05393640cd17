#pragma once

#include "compute/engine/run/result.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/state/workbench.h"

#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>
#include <QTextEdit>

#include <functional>
#include <memory>

namespace seedbed::ui {

/// The summary and the tables of the last Go.
class ResultTab : public QSplitter {
public:
    explicit ResultTab(Workbench& bench);

    /// Asks for a folder. `then` runs only once the result is written.
    void save(const std::function<void()>& then = {});
    bool isUnsaved() const;
    /// Runs `then` once the result is saved or the user has chosen not to: at once, if it is not unsaved.
    void afterAsking(const std::function<void()>& then);

private:
    void present();
    void followStudy();
    void noteSaved(const QString& folder);

    Workbench& m_bench;
    QLabel* m_heading = headingLabel();
    QTextEdit* m_summary = named("summary", "Summary", new QTextEdit);
    QLabel* m_changed = noteLabel("changedSince");
    QLabel* m_saved = noteLabel("savedIn");
    QPushButton* m_save = new QPushButton("&Save…");
    QTabWidget* m_tables = new QTabWidget;
    std::weak_ptr<const Result> m_beingSaved;
    std::weak_ptr<const Result> m_lastSaved;
    std::function<void()> m_afterSaving;
};

} // namespace seedbed::ui
