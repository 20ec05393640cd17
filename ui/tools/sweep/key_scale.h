#pragma once

#include "compute/analysis/sweep/plan.h"
#include "ui/kit/views/plot_content.h"

#include <cmath>

namespace seedbed::ui {

/// Where a varied setting's values lie along the axis of a plot. Finite numbers stand at their values, and anything
/// else in a row, by name.
class KeyScale {
public:
    KeyScale(const SweepPlan& plan, std::size_t key);
    /// A tune's trials, in their order.
    explicit KeyScale(std::size_t trials);

    const PlotAxis& axis() const { return m_axis; }
    double positionOf(std::size_t point) const { return m_positions[point]; }

    /// A map has a cell for each value, or equal cells where the values are scattered.
    std::size_t cellCount() const { return m_edges.size() - 1; }
    std::size_t cellAt(double position) const;
    /// The cell that lies a `share` of the way along the axis.
    std::size_t cellAlong(double share) const;

private:
    void placeByName(const SweepPlan& plan, std::size_t key);
    void divideIntoCells();
    double toEven(double position) const { return m_axis.logarithmic ? std::log(position) : position; }
    double fromEven(double even) const { return m_axis.logarithmic ? std::exp(even) : even; }

    PlotAxis m_axis;
    std::vector<double> m_positions;
    std::vector<double> m_edges; ///< in the even measure, which is the logarithm on a logarithmic axis
};

} // namespace seedbed::ui
