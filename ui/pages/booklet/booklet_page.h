#pragma once

#include "ui/pages/booklet/booklet_scene.h"
#include "ui/pages/common/page.h"
#include "ui/pages/compare/comparer.h"
#include "ui/state/run_origin.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QTabWidget;
class QToolButton;

namespace seedbed::ui {

class CompareView;
class HeadlineRow;
class RatioPlot;
class LossView;
class TableView;

/// Shows the seeds of one event: how good they are, where they lie, and how they page into blocks.
class BookletPage : public Page {
public:
    explicit BookletPage(Workbench& bench);

    const BookletScene& scene() const { return m_scene; }
    void showComparison() override;

protected:
    PreviewTask previewTask() override;

private:
    struct Overall {
        RunOrigin origin;
        QString events;
        Performance performance;
    };

    QWidget* arrangeViews();
    void linkViews();
    /// Adds the efficiency over the events of a Go to the plots, for as long as the study stays the same.
    void followGo();
    void present(const BookletScene& scene);
    void presentAgainstReference();
    void presentNotes();
    void offerSeedChoices();
    void presentRows();
    void presentEfficiency();
    void presentPage();
    void turnTo(std::size_t page);
    void showSeed(std::uint32_t seed);
    void markSeed(std::uint32_t seed);

    HeadlineRow* m_headlines;
    QLabel* m_truthNote;
    QLabel* m_cautions;
    EventDisplay* m_display;
    QComboBox* m_choice;
    std::array<RatioPlot*, 2> m_efficiency; ///< by CurveAxis
    Plot* m_rows;
    QCheckBox* m_logRows;
    Plot* m_blocks;
    TableView* m_seeds;
    QToolButton* m_back;
    QToolButton* m_forward;
    LossView* m_losses;
    QTabWidget* m_tabs;

    BookletScene m_scene;
    std::size_t m_page = 0;
    std::optional<Overall> m_overall;
    Comparer m_comparer;
    CompareView* m_compareView = nullptr;
};

} // namespace seedbed::ui
