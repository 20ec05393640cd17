#pragma once

#include <QWidget>

class QLabel;
class QTabBar;

namespace seedbed::ui {

class Comparer;
struct Lineup;
class RatioPlot;
class TableView;

/// The present result beside the scenarios: curves against η, and the figures, settings, losses and particles that
/// differ.
class CompareView : public QWidget {
public:
    explicit CompareView(Comparer& comparer);

    void showParticles();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* arrangeTables();
    void present();
    void presentLoss(const Lineup& lineup);
    void presentTables(const Lineup& lineup);

    Comparer& m_comparer;
    QLabel* m_note;
    QWidget* m_body;
    RatioPlot* m_efficiency;
    RatioPlot* m_acceptance;
    RatioPlot* m_layers;
    RatioPlot* m_loss;
    TableView* m_figures;
    TableView* m_settings;
    TableView* m_reasons;
    TableView* m_particles;
    QTabBar* m_tableChoice;
    std::string m_reason; ///< the one that the user picked
};

} // namespace seedbed::ui
