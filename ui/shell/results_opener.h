#pragma once

#include "compute/input/outside/result_columns.h"
#include "ui/kit/basics/worker.h"

#include <QStringList>

namespace seedbed::ui {

class MainWindow;

/// Sets another program's seeds or tracks beside Seedbed's own. It reads their files on a thread of its own, and leaves
/// the study as it is if they do not fit the data.
class ResultsOpener {
public:
    explicit ResultsOpener(MainWindow& window);

    /// For files that the user has said to be results.
    void compareWith(const QStringList& paths) { look(paths, true); }
    /// For any files. Unless all are results, they are opened as data or as a study.
    void openDropped(const QStringList& paths);

    bool isBusy() const { return m_worker.isBusy(); }

private:
    void look(const QStringList& paths, bool areResults);
    void show(const std::vector<std::string>& paths, ResultKind kind, std::size_t event);

    MainWindow& m_window;
    Worker m_worker;
};

} // namespace seedbed::ui
