#pragma once

#include <QWidget>

class QLabel;
class QPushButton;
class QTabBar;

namespace seedbed {
struct Comparison;
}

namespace seedbed::ui {

class Comparer;
class RatioPlot;
class TableView;

/// The present result beside the pinned one: curves against η, and the settings, losses and particles that differ.
class CompareView : public QWidget {
public:
    explicit CompareView(Comparer& comparer);

    /// Where the tables take turns.
    void showParticles();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    const Comparison* comparison() const;
    QWidget* arrangeTables();
    void fitTables();
    void present();
    void presentButton();
    void presentCurves(const Comparison& shown);
    void presentLoss();

    Comparer& m_comparer;
    QLabel* m_note;
    QPushButton* m_all;
    QWidget* m_body;
    RatioPlot* m_efficiency;
    RatioPlot* m_acceptance;
    RatioPlot* m_layers;
    RatioPlot* m_loss;
    TableView* m_settings;
    TableView* m_reasons;
    TableView* m_particles;
    QTabBar* m_tableChoice;
    std::string m_reason; ///< the one that the user picked
};

} // namespace seedbed::ui
