#pragma once

#include <QSplitter>

#include <functional>
#include <memory>

class QLabel;
class QPushButton;
class QTabWidget;
class QTextEdit;

namespace seedbed {
struct Result;
}

namespace seedbed::ui {

class Workbench;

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
    QLabel* m_heading;
    QTextEdit* m_summary;
    QLabel* m_changed;
    QLabel* m_saved;
    QPushButton* m_save;
    QTabWidget* m_tables;
    std::weak_ptr<const Result> m_beingSaved;
    std::weak_ptr<const Result> m_lastSaved;
    std::function<void()> m_afterSaving;
};

} // namespace seedbed::ui
