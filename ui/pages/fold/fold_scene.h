#pragma once

#include "ui/kit/views/headlines.h"
#include "ui/pages/fold/fold_axis.h"

namespace seedbed::ui {

/// A column of a fold that can be drawn.
struct Plottable {
    std::string column;
    QString name; ///< the table's for a count, else the column's
    QString unit;
    Statistic statistic = Statistic::Count;
    std::optional<std::size_t> value; ///< in FoldPlan::values; nothing for a running total

    bool adds() const { return statistic == Statistic::Count || statistic == Statistic::Sum; }
};

constexpr std::size_t mostFoldCurves = 6;

/// A fold, and the words and places of its groups.
struct FoldScene {
    FoldScene() = default;
    FoldScene(std::shared_ptr<const FoldResult> result, QString table);

    std::shared_ptr<const FoldResult> fold;
    QString tableName;
    std::vector<FoldAxis> axes; ///< one for each key
    /// Of two keys, one with so few values that each can be a curve over the bins of the other.
    std::optional<std::size_t> splitKey;

    bool hasPlace(std::size_t group) const {
        return std::ranges::all_of(axes, [&](const FoldAxis& axis) { return axis.placeOf(group).has_value(); });
    }
    /// The values themselves if there are no keys, and otherwise what a plot cannot show. `source` is as "event 7".
    std::vector<Headline> headlines(const QString& source) const;
    /// ", with 12 off the axes"; empty if there are none.
    QString describeUndrawn() const;
    /// The values, then their running totals.
    std::vector<Plottable> plottables() const;
    /// The fold's table, made to fit a screen: a bin is its edges under short headings, and `start` comes last.
    Table listing() const;
    /// The significant digits to print of a real number in that table.
    int digitsOf(const std::string& heading, std::size_t group) const;
    QString describeKeys(std::size_t group) const;
    /// The keys, and each value with its error, a line each.
    QString describeGroup(std::size_t group) const;

    /// The group at a point of the plot or the map, or else the nearest within `reach` of it.
    std::optional<std::size_t> groupAt(QPointF point, QPointF reach) const;
    std::optional<std::size_t> findGroup(std::span<const KeyValue> keys) const;
};

} // namespace seedbed::ui
