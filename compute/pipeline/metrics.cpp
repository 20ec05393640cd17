#include "compute/pipeline/metrics.h"

#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

const Metric* findMetric(std::string_view key) {
    for (const Stage* stage : declaredStages())
        if (const auto found = std::ranges::find(stage->metrics, key, &Metric::key); found != stage->metrics.end())
            return &*found;
    return nullptr;
}

} // namespace

void addCounts(Counts& sum, const Counts& more) {
    for (const auto& [name, count] : more) {
        const Metric* metric = findMetric(name);
        sum[name] = metric && !metric->addsUp ? std::max(sum[name], count) : sum[name] + count;
    }
}

double Measurement::value() const {
    return counts.value().value_or(NAN);
}

std::string briefText(const Measurement& measured) {
    switch (measured.metric->kind) {
    case MetricKind::Count:
        return withCommas(measured.count());
    case MetricKind::Choice:
        return std::string(measured.metric->choices.at(measured.count()));
    case MetricKind::Rate:
        return percentText(measured.counts);
    case MetricKind::Ratio:
        break;
    }
    const double value = measured.value();
    // A score of 0.987 would look less precise than one of 0.9872 beside it.
    return std::isnan(value)        ? "–"
           : value > 0 && value < 1 ? fmt::format("{:#.4g}", value)
                                    : fmt::format("{:.4g}", value);
}

std::string toText(const Measurement& measured) {
    if (measured.metric->kind != MetricKind::Rate)
        return briefText(measured);
    const std::string wide = wideRangeText(measured.range);
    return (wide.empty() ? "" : wide + " with the unknown seeds counted both ways; without them ") +
           toText(measured.counts);
}

Metrics::Metrics(const Stages& stages, const Counts& counts) {
    for (const Metric* metric : metricsOf(stages)) {
        if (metric->quotient) {
            if (const Rate rate = metric->quotient(counts); rate.whole > 0)
                m_all.push_back({metric, rate});
            continue;
        }
        const auto part = counts.find(metric->isQuotient() ? metric->part : metric->key);
        const auto whole = counts.find(metric->whole);
        if (part != counts.end() && (!metric->isQuotient() || whole != counts.end()))
            m_all.push_back({metric,
                             {part->second, metric->isQuotient() ? whole->second : 1},
                             metric->range ? metric->range(counts) : std::nullopt});
    }
}

const Measurement* Metrics::find(std::string_view key) const {
    const auto found =
        std::ranges::find(m_all, key, [](const Measurement& one) { return std::string_view(one.metric->key); });
    return found == m_all.end() ? nullptr : &*found;
}

Measurement Metrics::operator[](std::string_view key) const {
    const Measurement* measured = find(key);
    return measured ? *measured : Measurement{&metricNamed(key)};
}

const Metric& metricNamed(std::string_view key) {
    if (const Metric* metric = findMetric(key))
        return *metric;
    throw std::logic_error(fmt::format("no stage declares the metric {}", key));
}

std::vector<const Metric*> metricsOf(const Stages& stages) {
    std::vector<const Metric*> metrics;
    for (const Stage* stage : inOrder(stages))
        for (const Metric& metric : stage->metrics)
            metrics.push_back(&metric);
    return metrics;
}

} // namespace seedbed
