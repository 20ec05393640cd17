#include "ui/pages/fold/fold_axis.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/quantities.h"

namespace seedbed::ui {
namespace {

/// A viewport's floats could not tell larger numbers from their neighbours.
constexpr double largestPlacedKey = 1 << 20;
constexpr std::size_t mostNamedTicks = 24;

QString spelledKey(const Column& values, std::size_t group) {
    if (values.type() == ColumnType::Flag)
        return values.integer(group) != 0 ? "yes" : "no";
    return toQt(values.toText(group));
}

} // namespace

FoldAxis::FoldAxis(const FoldResult& fold, std::size_t key)
    : m_key(fold.plan.keys[key]),
      m_values(fold.table[m_key.name]),
      m_symbol(symbolOf(m_key.expression.field().name)),
      m_axis{withUnit(m_symbol, unitOf(m_key.expression.field().name))},
      m_numbers(m_values.numbers()) {
    if (m_key.binning) {
        m_axis.range = {m_key.binning->edges.front(), m_key.binning->edges.back()};
        return;
    }
    Interval range{HUGE_VAL, -HUGE_VAL};
    for (const double number : m_numbers) // a NaN changes neither end
        range = {std::min(range.low, number), std::max(range.high, number)};
    m_axis.whole = true;
    if (!isInteger(m_values.type()) || range.low > range.high || std::max(-range.low, range.high) > largestPlacedKey)
        spaceEvenly();
    else
        m_axis.range = {range.low - 0.5, range.high + 0.5};
}

void FoldAxis::spaceEvenly() {
    std::vector<std::uint32_t> order;
    for (std::uint32_t group = 0; group < m_numbers.size(); ++group)
        if (!std::isnan(m_numbers[group]))
            order.push_back(group);
    std::uint32_t count = 0;
    m_values.visit([&](const auto& values) {
        const auto valueOf = [&](std::uint32_t group) { return values[group]; };
        if (!std::ranges::is_sorted(order, {}, valueOf)) // as the first key's are
            std::ranges::stable_sort(order, {}, valueOf);
        for (std::size_t i = 0; i < order.size(); ++i) {
            const bool isNew = i == 0 || valueOf(order[i]) != valueOf(order[i - 1]);
            if (isNew && ++count <= mostNamedTicks)
                m_axis.names.push_back(spelledKey(m_values, order[i]));
            m_numbers[order[i]] = count - 1;
        }
    });
    m_axis.range = {-0.5, std::max(count, 1u) - 0.5};
    if (count > mostNamedTicks || isInteger(m_values.type())) {
        m_axis.names.clear();
        m_axis.title += ", numbered in rising order";
    }
}

PlotAxis FoldAxis::axis(bool logarithmic) const {
    PlotAxis axis = m_axis;
    axis.logarithmic =
        (logarithmic || hasLogarithmicBins()) && axis.range->high > 0.5 * axis.whole && axis.names.isEmpty();
    if (axis.logarithmic && axis.range->low <= 0) {
        // The bin that reaches down to 0 is cut off at half its upper edge.
        axis.range->low = m_key.binning ? *std::ranges::upper_bound(m_key.binning->edges, 0.0) / 2 : 0.25;
    }
    return axis;
}

QString FoldAxis::describe(std::size_t group) const {
    if (m_values.isMissing(group))
        return m_symbol + " missing";
    if (!m_key.binning)
        return m_symbol + " = " + spelledKey(m_values, group);
    const auto spelled = [&](double edge) { return QString::number(edge, 'g', m_key.binning->ofFloats ? 6 : 15); };
    if (const std::optional<Interval> bin = placeOf(group))
        return spelled(bin->low) + " ≤ " + m_symbol + " < " + spelled(bin->high);
    return m_values.number(group) < 0 ? m_symbol + " < " + spelled(m_axis.range->low)
                                      : m_symbol + " ≥ " + spelled(m_axis.range->high);
}

} // namespace seedbed::ui
