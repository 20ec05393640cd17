// What stands behind the public classes. In seedbed::v1, Study is the public class and seedbed::Study the inner one.
// All inner headers come first, here, so that none of them sees both.
#pragma once

#include "compute/analysis/compare/compare.h"
#include "compute/analysis/explain/run_explain.h"
#include "compute/analysis/sweep/report.h"
#include "compute/analysis/sweep/table.h"
#include "compute/analysis/tune/record.h"
#include "compute/analysis/tune/report.h"
#include "compute/analysis/tune/table.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/run_settings.h"
#include "compute/base/settings/scenario_file.h"
#include "compute/base/settings/study_comments.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/results/destination.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/report_format.h"
#include "compute/engine/run/saved_example.h"
#include "compute/engine/run/self_test.h"
#include "compute/engine/run/session.h"
#include "compute/engine/run/suited_study.h"
#include "compute/input/archives/text_file.h"
#include "compute/input/loading/load.h"
#include "compute/input/simulate/description.h"
#include "compute/input/tables/memory_table.h"
#include "compute/pipeline/stage.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/fold/histograms.h"
#include "compute/stages/hits/simulation_stage.h"

#include <seedbed/seedbed.h>

namespace seedbed::v1 {

struct Study::State {
    seedbed::Study study;
    std::vector<std::shared_ptr<const MemoryTable>> tables; ///< those that it names
};

struct Data::State {
    Study openedWith;
    std::shared_ptr<const Dataset> dataset;
};

struct Table::State {
    seedbed::Table table;
};

/// Its functions throw the inner exceptions.
struct Result::State {
    explicit State(Study ranUnder) : study(std::move(ranUnder)) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    virtual ~State() = default;

    virtual std::string json() const = 0;
    virtual std::string text() const = 0;
    virtual std::vector<std::string> warnings() const = 0;
    virtual std::vector<std::string> tableNames() const = 0;
    /// One of tableNames().
    virtual seedbed::Table table(std::string_view name, const std::stop_token& stop) const = 0;
    virtual void save(const std::filesystem::path& folder, Overwrite overwrite, const std::stop_token& stop) const = 0;
    /// Null for a sweep, a tune or a comparison.
    virtual const seedbed::Result* run() const { return nullptr; }

    Study study;
};

struct Access {
    using ResultState = Result::State;

    static const auto& stateOf(const auto& object) { return *object.m_state; }
    static Result resultOf(std::shared_ptr<const ResultState> state) { return Result(std::move(state)); }
    static Table tableOf(seedbed::Table table);
    /// It holds the tables in memory that it names.
    static Study studyOf(seedbed::Study study);
    static Data withState(Data data, Data::State state) {
        data.m_state = std::make_shared<const Data::State>(std::move(state));
        return data;
    }
};

inline const seedbed::Study& innerOf(const Study& study) {
    return Access::stateOf(study).study;
}

inline const std::shared_ptr<const Dataset>& innerOf(const Data& data) {
    return Access::stateOf(data).dataset;
}

/// Gives the inner exceptions their public type.
template <class Work>
auto guarded(const Work& work) try {
    return work();
} catch (const seedbed::Error& error) {
    using enum Error::Kind;
    const Failure failure = error.failure();
    throw Error(failure == Failure::Input ? Input : failure == Failure::Run ? Run : Verification, error.what());
} catch (const seedbed::Cancelled&) {
    throw Error(Error::Kind::Cancelled, "The work was asked to stop.");
}

inline Error noSuch(std::string_view kind, std::string_view name, std::span<const std::string> names) {
    return {Error::Kind::Input, fmt::format("There is no {0} '{1}'. The {0}s are {2}.", kind, name, joined(names))};
}

} // namespace seedbed::v1
