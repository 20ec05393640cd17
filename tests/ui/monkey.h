#pragma once

#include "tests/ui/window_driver.h"

#include <random>

namespace seedbed::test {

/// A user who never waits for the window.
class Monkey {
public:
    /// The first of the paths must be good data.
    Monkey(Driver& window, std::vector<std::filesystem::path> droppable, unsigned seed);

    /// Does one thing that the window allows at this moment, and says what.
    QString act();
    /// Lets the window take one turn of its event loop or, now and then, many.
    void dawdle();
    /// Takes away the first thing that blocks the page.
    QString mend();

    /// How often each kind of action was taken.
    const std::map<QString, int>& tally() const { return m_tally; }
    QString unpin();

private:
    /// Each returns an empty text if it cannot be done now.
    QString edit();
    QString choose();
    QString switchTab();
    QString open();
    QString go();
    QString cancel();
    QString changeDevice();
    QString undo();
    QString preview();
    QString showEvent();
    QString clickPlot();
    QString zoom();
    QString pickRow();
    QString toggle();
    QString compare();
    QString design();
    QString editLayer(const ui::Page& page);
    QString sweep();
    QString resize();

    void answerAnyQuestion(const QString& reply);
    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    /// One of the widgets that are on show and enabled; null if there is none.
    template <class Widget>
    Widget* anyOnShow(const QWidget& within);

    Driver& m_window;
    ui::Workbench& m_bench;
    std::vector<std::filesystem::path> m_droppable;
    std::mt19937 m_random;
    std::map<QString, int> m_tally;
};

} // namespace seedbed::test
