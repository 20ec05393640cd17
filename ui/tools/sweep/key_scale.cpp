#include "ui/tools/sweep/key_scale.h"

#include "compute/analysis/sweep/varied.h"
#include "compute/base/settings/value_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/quantities.h"
#include "ui/state/setting_words.h"

#include <numeric>
#include <set>

namespace seedbed::ui {
namespace {

/// The first entry of a list in which the points differ, which stands for the whole list on an axis.
/// Nothing unless every value is made of finite numbers.
std::optional<std::size_t> plottedPart(const SweepPlan& plan, std::size_t key) {
    const std::vector<double> first = numbersIn(plan.points.front()[key]);
    std::size_t part = first.size();
    for (const std::vector<Value>& point : plan.points) {
        const std::vector<double> numbers = numbersIn(point[key]);
        if (numbers.empty() || !std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
            return std::nullopt;
        part = std::min<std::size_t>(part, std::ranges::mismatch(first, numbers).in1 - first.begin());
    }
    return part == first.size() ? 0 : part;
}

} // namespace

KeyScale::KeyScale(const SweepPlan& plan, std::size_t key) : m_axis{.title = labelOfKey(plan.keys[key])} {
    const SettingInfo& info = settingVariedBy(plan.keys[key]);
    if (const std::optional<std::size_t> part = plottedPart(plan, key)) {
        for (const std::vector<Value>& point : plan.points)
            m_positions.push_back(numbersIn(point[key])[*part]);
        if (!info.parts.empty())
            m_axis.title += ", " + toQt(info.parts[*part]);
        m_axis.title = withUnit(m_axis.title, isFactorKey(plan.keys[key]) ? "" : toQt(info.unit));
        m_axis.whole = info.type == ValueType::Integer;
    } else {
        placeByName(plan, key);
    }
    divideIntoCells();
}

KeyScale::KeyScale(std::size_t trials) : m_axis{.title = "Trial"}, m_positions(trials) {
    m_axis.whole = true;
    std::iota(m_positions.begin(), m_positions.end(), 1);
    divideIntoCells();
}

void KeyScale::placeByName(const SweepPlan& plan, std::size_t key) {
    for (const std::vector<Value>& point : plan.points) {
        const QString name = toQt(toText(point[key]));
        if (!m_axis.names.contains(name))
            m_axis.names.push_back(name);
        m_positions.push_back(static_cast<double>(m_axis.names.indexOf(name)));
    }
}

void KeyScale::divideIntoCells() {
    const std::set distinct(m_positions.begin(), m_positions.end());
    std::vector centres(distinct.begin(), distinct.end());
    const double low = centres.front();
    const double high = centres.back();
    const double median = (centres[centres.size() / 2] + centres[(centres.size() - 1) / 2]) / 2;
    m_axis.logarithmic = low > 0 && high >= 8 * low && median < ((low + high) / 2 + std::sqrt(low * high)) / 2;
    std::ranges::transform(centres, centres.begin(), [this](double position) { return toEven(position); });
    // Values that hardly ever repeat were drawn at random. About two of them then share a cell of the map.
    if (centres.size() > 12 && 2 * centres.size() > m_positions.size()) {
        const auto cells = static_cast<std::size_t>(std::sqrt(static_cast<double>(m_positions.size()) / 2)) + 1;
        const double margin = 0.02;
        for (std::size_t i = 0; i <= cells; ++i)
            m_edges.push_back(std::lerp(centres.front(), centres.back(), (1 + 2 * margin) * i / cells - margin));
    } else if (centres.size() == 1) {
        m_edges = {low - 0.5, low + 0.5};
    } else {
        m_edges.push_back(std::lerp(centres[0], centres[1], -0.5));
        for (std::size_t i = 1; i < centres.size(); ++i)
            m_edges.push_back(std::lerp(centres[i - 1], centres[i], 0.5));
        m_edges.push_back(2 * centres.back() - m_edges.back());
    }
    m_axis.range = {fromEven(m_edges.front()), fromEven(m_edges.back())};
}

std::size_t KeyScale::cellAt(double position) const {
    return std::upper_bound(m_edges.begin() + 1, m_edges.end() - 1, toEven(position)) - (m_edges.begin() + 1);
}

std::size_t KeyScale::cellAlong(double share) const {
    return cellAt(fromEven(std::lerp(m_edges.front(), m_edges.back(), share)));
}

} // namespace seedbed::ui
