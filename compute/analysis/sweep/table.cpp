#include "compute/analysis/sweep/table.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/track_truth/resolutions_stage.h"
#include "compute/stages/truth/truth_index.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

/// Makes columns from chosen points of a sweep.
class PointRows {
public:
    explicit PointRows(const SweepRequest& request) : m_request(request) {}
    PointRows(const Sweep& sweep, std::span<const std::size_t> points) : m_request(*sweep.request) {
        for (const std::size_t point : points)
            add(sweep.points[point], m_request.plan.points[point]);
    }

    void add(const SweepPoint& point, std::vector<Value> values) {
        m_points.push_back(&point);
        m_values.push_back(std::move(values));
    }

    Table full() const {
        Table table = variedKeys();
        const bool isJudged = hasTruth(*m_request.data);
        for (const Metric* metric : metricsOf(m_request.of->job.stages()))
            if (metric->shown >= Shown::InComparisons && (isJudged || !metric->needsTruth))
                table.set(metric->key, measured(metric->key));
        if (isJudged)
            addVerdicts(table);
        table.set("time_ms", reals([](const Score& score) { return std::round(score.ms * 1000) / 1000; }));
        table.set("problem", Column::text(each<std::string>([](const SweepPoint& point) {
                      return point.swept.problem.empty() ? point.heldOut.problem : point.swept.problem;
                  })));
        table.set("caution",
                  Column::text(each<std::string>([](const SweepPoint& point) { return point.swept.caution; })));
        return table;
    }

    /// The figures come first, since the keys' long names would push them out of sight.
    Table brief() const {
        Table table;
        const auto brief = [](std::string_view key) {
            return [key](const Score& score) { return briefText(score.metrics[key]); };
        };
        if (hasTruth(*m_request.data)) {
            table.set("efficiency", texts(brief(m_request.of->efficiency)));
            table.set("fake rate", texts(brief(m_request.of->fakeRate)));
            table.set("fakes per target", texts(fakesPerTargetText));
        }
        const auto isOfExample = [](const std::string& key) { return key.starts_with("example."); };
        if (m_request.of == &products::tracks && std::ranges::any_of(m_request.plan.keys, isOfExample))
            for (const Metric* metric : metricsOf({stages::resolutions}))
                table.set(metric->label, texts(brief(metric->key)));
        table.set(std::string(m_request.of->name), texts(brief(m_request.of->name)));
        table.set("ms", texts([](const Score& score) { return fmt::format("{:.2f}", score.ms); }));
        table.set("note", Column::text(each<std::string>([](const SweepPoint& point) {
                      return !point.swept.score ? "invalid" : point.best ? "best" : "";
                  })));
        if (m_request.holdout.size() > 0) {
            table.set("held-out efficiency", texts(brief(m_request.of->efficiency), &SweepPoint::heldOut));
            table.set("held-out fake rate", texts(brief(m_request.of->fakeRate), &SweepPoint::heldOut));
        }
        const Table keys = variedKeys();
        for (const auto& [key, column] : keys.columns())
            table.set(key, column);
        return table;
    }

private:
    using Which = Trial SweepPoint::*;

    template <class T, class Read>
    std::vector<T> each(const Read& read) const {
        std::vector<T> values;
        values.reserve(m_points.size());
        for (const SweepPoint* point : m_points)
            values.push_back(read(*point));
        return values;
    }

    template <class T>
    std::vector<T> ofScores(const std::function<T(const Score&)>& read, const T& otherwise, Which which) const {
        return each<T>(
            [&](const SweepPoint& point) { return (point.*which).score ? read(*(point.*which).score) : otherwise; });
    }

    Column reals(const std::function<double(const Score&)>& read, Which which = &SweepPoint::swept) const {
        return ofScores<double>(read, NAN, which);
    }
    Column measured(std::string_view key, Which which = &SweepPoint::swept) const {
        if (metricNamed(key).isQuotient())
            return reals([&](const Score& score) { return score.metrics[key].value(); }, which);
        return Column(ofScores<std::uint64_t>([&](const Score& score) { return score.metrics[key].count(); }, 0, which))
            .withMissing(each<std::uint8_t>([&](const SweepPoint& point) {
                return !(point.*which).score || !(point.*which).score->metrics.has(key);
            }));
    }
    /// Padded to one width, so that they sort as their numbers do.
    Column texts(const std::function<std::string(const Score&)>& read, Which which = &SweepPoint::swept) const {
        std::vector<std::string> cells = ofScores<std::string>(read, "", which);
        const std::size_t width = cells.empty() ? 0 : std::ranges::max(cells, {}, &std::string::size).size();
        for (std::string& cell : cells)
            cell.insert(0, width - cell.size(), ' ');
        return Column::text(cells);
    }

    template <class T>
    std::optional<Column> numbersOf(std::size_t key) const {
        std::vector<T> numbers;
        for (const std::vector<Value>& values : m_values) {
            if (!std::holds_alternative<T>(values[key]))
                return std::nullopt;
            numbers.push_back(std::get<T>(values[key]));
        }
        return Column(std::move(numbers));
    }

    /// A key that takes numbers alone gets a column of numbers.
    Table variedKeys() const {
        Table table;
        for (std::size_t key = 0; key < m_request.plan.keys.size(); ++key) {
            std::vector<std::string> words;
            words.reserve(m_values.size());
            for (const std::vector<Value>& values : m_values)
                words.push_back(toText(values[key]));
            table.set(m_request.plan.keys[key],
                      numbersOf<double>(key).value_or(numbersOf<std::int64_t>(key).value_or(Column::text(words))));
        }
        return table;
    }

    void addVerdicts(Table& table) const {
        const auto fakesPerTarget = [](const Score& score) { return score.fakesPerTarget().value_or(NAN); };
        table.set("best", Column::flags(each<std::uint32_t>([](const SweepPoint& point) { return point.best; })));
        table.set("fakes_per_target", reals(fakesPerTarget));
        if (m_request.holdout.size() == 0)
            return;
        for (const std::string_view key : {m_request.of->name, m_request.of->efficiency, m_request.of->fakeRate})
            table.set(fmt::format("holdout_{}", key), measured(key, &SweepPoint::heldOut));
        table.set("holdout_fakes_per_target", reals(fakesPerTarget, &SweepPoint::heldOut));
    }

    const SweepRequest& m_request;
    std::vector<const SweepPoint*> m_points;
    std::vector<std::vector<Value>> m_values;
};

} // namespace

std::string fakesPerTargetText(const Score& score) {
    const std::optional<double> fakes = score.fakesPerTarget();
    return fakes ? fmt::format("{:.3f}", *fakes) : "–";
}

Table sweepTable(const Sweep& sweep) {
    return PointRows(sweep, sweep.triedPoints()).full();
}

Table startTable(const Sweep& sweep) {
    PointRows rows(*sweep.request);
    rows.add(sweep.base, sweep.request->plan.valuesIn(sweep.request->study));
    return rows.full();
}

Table briefSweepTable(const Sweep& sweep, std::span<const std::size_t> points) {
    return PointRows(sweep, points).brief();
}

} // namespace seedbed
