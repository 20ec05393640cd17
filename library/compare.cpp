#include "library/inner.h"

namespace seedbed::v1 {
namespace {

seedbed::Table figuresTable(const Comparison& comparison) {
    const auto column = [&](const std::function<double(const MetricChange&)>& value) {
        return Column(mapped(comparison.metrics, value));
    };
    const auto keyOf = [](const MetricChange& change) { return change.metric().key; };
    return {{"figure", Column::text(mapped(comparison.metrics, keyOf))},
            {"reference", column([](const MetricChange& of) { return of.reference.value(); })},
            {"current", column([](const MetricChange& of) { return of.current.value(); })},
            {"change", column([](const MetricChange& of) { return of.current.value() - of.reference.value(); })}};
}

seedbed::Table comparisonTable(const Comparison& comparison, std::string_view name) {
    if (name == "figures")
        return figuresTable(comparison);
    if (name == "settings")
        return settingsTable(comparison);
    return name == "gained" ? comparison.particles->gained : comparison.particles->lost;
}

/// With the columns that all have, after `result`.
seedbed::Table stackedByResult(const std::vector<seedbed::Table>& tables) {
    std::vector<seedbed::Table> parts;
    for (const seedbed::Table& table : tables) {
        seedbed::Table part{{"result", std::vector<std::uint32_t>(table.rowCount(), parts.size() + 1)}};
        for (const auto& entry : table.columns())
            if (std::ranges::all_of(tables, [&](const seedbed::Table& other) { return other.find(entry.name); }))
                part.set(entry.name, entry.column);
        parts.push_back(std::move(part));
    }
    return concatenate(parts);
}

class ComparisonResult : public Access::ResultState {
public:
    explicit ComparisonResult(const std::vector<Outcome>& outcomes) : State(Access::studyOf(outcomes.at(1).study)) {
        for (const Outcome& outcome : std::span(outcomes).subspan(1))
            m_comparisons.push_back(seedbed::compare(outcomes.front(), outcome));
    }

    std::string json() const override { return toJson(m_comparisons); }
    std::string text() const override { return toText(m_comparisons); }
    std::vector<std::string> warnings() const override { return {}; }

    std::vector<std::string> tableNames() const override {
        if (std::ranges::all_of(m_comparisons, [](const Comparison& one) { return one.particles.has_value(); }))
            return {"figures", "settings", "gained", "lost"};
        return {"figures", "settings"};
    }

    seedbed::Table table(std::string_view name, const std::stop_token& /*stop*/) const override {
        const auto tables = mapped(m_comparisons, [&](const Comparison& one) { return comparisonTable(one, name); });
        return tables.size() == 1 ? tables.front() : stackedByResult(tables);
    }

    void save(const std::filesystem::path& /*folder*/, Overwrite /*overwrite*/,
              const std::stop_token& /*stop*/) const override {
        throw InputError("A comparison has no result folder", "Save the two results, or write its tables");
    }

private:
    std::vector<Comparison> m_comparisons;
};

Outcome comparedOutcome(const ResultOrFolder& compared, std::string name, const std::stop_token& stop) {
    if (const auto* folder = std::get_if<std::filesystem::path>(&compared))
        return readOutcome(*folder);
    const Access::ResultState& state = Access::stateOf(std::get<Result>(compared));
    if (!state.run())
        throw InputError(fmt::format("The {} result is a sweep or a comparison, which holds several", name),
                         "Run the settings that you want, and compare that");
    seedbed::Result result = *state.run();
    if (std::ranges::count(state.tableNames(), "particles") > 0)
        result.tables["particles"] = state.table("particles", stop);
    return outcomeOf(result, std::move(name));
}

} // namespace

Result compare(const ResultOrFolder& reference, const ResultOrFolder& current, std::stop_token stop) {
    return compare(std::vector{reference, current}, std::move(stop));
}

Result compare(const std::vector<ResultOrFolder>& results, std::stop_token stop) {
    return guarded([&] {
        if (results.size() < 2)
            throw InputError("A comparison needs two or more results", "Give the reference, and then the others");
        std::vector<Outcome> outcomes(results.size());
        // The last of several runs is the one that a session still holds.
        for (std::size_t i = results.size(); i-- > 0;) {
            const std::string name = i == 0 ? "reference" : results.size() == 2 ? "current" : fmt::format("#{}", i);
            outcomes[i] = comparedOutcome(results[i], name, stop);
        }
        return Access::resultOf(std::make_shared<const ComparisonResult>(outcomes));
    });
}

} // namespace seedbed::v1
