#pragma once

#include "compute/stages/fold/result.h"
#include "ui/kit/views/plot_content.h"

#include <cmath>

namespace seedbed::ui {

/// Where a fold's groups lie along one of its keys: in their bins, at their numbers, or else evenly spaced in rising
/// order, as text and large ids are.
class FoldAxis {
public:
    FoldAxis(const FoldResult& fold, std::size_t key);

    /// What the key measures, without a unit: "φ".
    const QString& symbol() const { return m_symbol; }
    /// Logarithmic bins always get such an axis.
    PlotAxis axis(bool logarithmic) const;
    bool hasLogarithmicBins() const { return m_key.binning && m_key.binning->spacing == BinSpacing::Logarithmic; }
    /// Nothing for a group outside the bins, or without this key.
    std::optional<Interval> placeOf(std::size_t group) const {
        const double number = m_numbers[group];
        if (!m_key.binning)
            return std::isnan(number) ? std::nullopt : std::optional(Interval{number - 0.5, number + 0.5});
        if (!(number >= 0 && number < m_key.binning->count()))
            return std::nullopt;
        const double* edges = &m_key.binning->edges[static_cast<std::size_t>(number)];
        return Interval{edges[0], edges[1]};
    }
    /// "layer 7", "0.5 ≤ η < 0.6".
    QString describe(std::size_t group) const;

private:
    void spaceEvenly();

    FoldKey m_key;
    Column m_values;
    QString m_symbol;
    PlotAxis m_axis;
    std::vector<double> m_numbers; ///< each group's key, or its rank if they are evenly spaced; NaN if it has none
};

} // namespace seedbed::ui
