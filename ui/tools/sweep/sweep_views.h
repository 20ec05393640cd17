#pragma once

#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/tools/sweep/sweep_scene.h"

#include <QCheckBox>
#include <QComboBox>
#include <QWidget>

namespace seedbed::ui {

/// The plots and tables of a sweep or a tune.
class SweepViews : public QWidget {
    Q_OBJECT

public:
    SweepViews();

    /// Titles the empty plots, until there is a sweep.
    void expect(const Product& of);
    /// `tune` is null, unless the points are its trials.
    void present(std::shared_ptr<const Sweep> sweep, std::shared_ptr<const Tune> tune,
                 std::optional<std::size_t> adopted);

signals:
    void pointPicked(std::size_t point);

private:
    struct View {
        Plot* plot = nullptr;
        QString title;
        std::vector<std::pair<std::size_t, QPointF>> places;

        void present(PointPlot drawn);
        /// The point that is drawn nearest, unless all are far off.
        std::optional<std::size_t> pointAt(QPointF place) const;
    };

    Plot* makePlot(View& view, const QString& title);
    QWidget* makeChooser();
    void offerKeys();
    void draw();
    void listPoints();

    std::shared_ptr<const Sweep> m_sweep;
    std::shared_ptr<const Tune> m_tune;
    std::optional<std::size_t> m_adopted;
    QComboBox* m_across = new QComboBox;
    QComboBox* m_up = new QComboBox;
    std::array<View, 4> m_measures;
    View m_tradeOffs;
    TableView* m_points = named("points", new TableView("Points"));
    QCheckBox* m_onlyBest = named("onlyBest", new QCheckBox("&Only the best"));
    std::vector<std::size_t> m_listed;
    TableView* m_influences = named("influences", new TableView("What mattered"));
    TableView* m_gains = named("gains", new TableView("Gains and costs"));
};

} // namespace seedbed::ui
