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

class ComparisonResult : public Access::ResultState {
public:
    ComparisonResult(const Outcome& reference, const Outcome& current)
        : State(Access::studyOf(current.study)), m_comparison(seedbed::compare(reference, current)) {}

    std::string json() const override { return toJson(m_comparison); }
    std::string text() const override { return toText(m_comparison); }
    std::vector<std::string> warnings() const override { return {}; }

    std::vector<std::string> tableNames() const override {
        if (m_comparison.particles)
            return {"figures", "settings", "gained", "lost"};
        return {"figures", "settings"};
    }

    seedbed::Table table(std::string_view name, const std::stop_token& /*stop*/) const override {
        if (name == "figures")
            return figuresTable(m_comparison);
        if (name == "settings")
            return settingsTable(m_comparison);
        return name == "gained" ? m_comparison.particles->gained : m_comparison.particles->lost;
    }

    void save(const std::filesystem::path& /*folder*/, Overwrite /*overwrite*/,
              const std::stop_token& /*stop*/) const override {
        throw InputError("A comparison has no result folder", "Save the two results, or write its tables");
    }

private:
    Comparison m_comparison;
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
    return guarded([&] {
        // The later of two runs is the one that a session still holds.
        const Outcome after = comparedOutcome(current, "current", stop);
        return Access::resultOf(
            std::make_shared<const ComparisonResult>(comparedOutcome(reference, "reference", stop), after));
    });
}

} // namespace seedbed::v1
