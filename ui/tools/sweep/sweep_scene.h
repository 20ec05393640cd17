// What the Sweep window shows, as plain values.
#pragma once

#include "compute/analysis/tune/tune.h"
#include "ui/tools/sweep/key_scale.h"

namespace seedbed::ui {

/// One number of a score, which is NaN where there is none.
struct Measure {
    QString name;
    QString unit;
    std::function<double(const Score&)> of;
    int decimals = 0;
    const Metric* metric = nullptr; ///< if it is one
};

/// Efficiency, fake rate, count and time.
std::array<Measure, 4> sweepMeasures(const Product& of);
/// Those, unless a simulated detector varies: then the efficiency and the three resolutions.
std::array<Measure, 4> plottedMeasures(const SweepRequest& request);

/// A plot, and which of the sweep's points stand where in it.
struct PointPlot {
    PlotContent content;
    std::vector<std::pair<std::size_t, QPointF>> places;
    QString note;
};

/// Draws a sweep, with its best points marked and the `adopted` one ringed.
struct SweepScene {
    const Sweep& sweep;
    std::optional<std::size_t> adopted;
    QString bestName = "best"; ///< in the legends

    PointPlot curve(const Measure& measure, const KeyScale& x) const;
    /// Where points share a cell, the most efficient stands for them.
    PointPlot map(const Measure& measure, const KeyScale& x, const KeyScale& y) const;
    PointPlot tradeOffs() const;
    /// Of the tune whose trials these are: its objective against its first requirement, or else against the trial.
    PointPlot front(const Tune& tune) const;
    /// The figures and the regions' efficiencies of the start and of the adopted point.
    Table gainsAndCosts() const;
};

/// "Least pT = 0.8, Largest d0 = 2".
QString describeSettings(const SweepPlan& plan, std::size_t point, const QString& separator = ", ");
/// A point's figures, or why it did not run, and then its settings.
QString describePoint(const Sweep& sweep, std::size_t point);

} // namespace seedbed::ui
