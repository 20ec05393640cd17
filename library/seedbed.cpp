// Here seedbed::Study is the inner class, and Study the public one. The inner headers come first, so that they never
// see both.
#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/run_settings.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/report_format.h"
#include "compute/engine/run/self_test.h"
#include "compute/engine/run/session.h"
#include "compute/engine/run/suited_study.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/validate.h"

#include <seedbed/seedbed.h>

namespace seedbed::v1 {

struct Study::State {
    seedbed::Study study;
};

struct Data::State {
    seedbed::Study openedWith;
    std::shared_ptr<const Dataset> dataset;
};

struct Table::State {
    seedbed::Table table;
};

struct Result::State {
    seedbed::Result result;
};

struct Runner::State {
    std::string choice;
    std::optional<seedbed::Study> openedWith;
    SelfTests testedWith;
    std::vector<std::string> warnings;
    Session session;

    void openDevicesFor(const RunRequest& request, const std::stop_token& stop) {
        SelfTests tests = selfTestsFor(request.job, request.study, *request.data);
        tests.insert(testedWith.begin(), testedWith.end());
        if (!openedWith || differIn({stages::run}, *openedWith, request.study) || tests != testedWith) {
            TestedDevices opened = openTestedDevices(choice, tests, deviceOptions(request.study), {.stop = stop});
            session.useDevices(std::move(opened.devices));
            warnings = std::move(opened.warnings);
            openedWith = request.study;
            testedWith = tests;
        }
    }
};

struct Access {
    static const auto& stateOf(const auto& object) { return *object.m_state; }
    template <class Public>
    static Public make(auto inner) {
        return Public(std::make_shared<const typename Public::State>(typename Public::State{std::move(inner)}));
    }
};

namespace {

/// Gives the inner exceptions their public type.
template <class Work>
auto guarded(const Work& work) try {
    return work();
} catch (const seedbed::Error& error) {
    throw Error(error.failure() == Failure::Input ? Error::Kind::Input : Error::Kind::Run, error.what());
} catch (const Cancelled&) {
    throw Error(Error::Kind::Cancelled, "The work was asked to stop.");
}

Error noSuch(std::string_view kind, std::string_view name, std::span<const std::string> names) {
    return {Error::Kind::Input, fmt::format("There is no {0} '{1}'. The {0}s are {2}.", kind, name, joined(names))};
}

const Column& columnOf(const Table& table, std::string_view name) {
    if (const Column* column = Access::stateOf(table).table.find(name))
        return *column;
    throw noSuch("column", name, table.columnNames());
}

void requireSameInput(const seedbed::Study& openedWith, const seedbed::Study& study) {
    for (const std::string& key : differingKeys(openedWith, study))
        if (findSetting(key).stage == stages::input)
            throw InputError(fmt::format("The data was opened with another {}", key), "Open it again with this study");
}

EventRange eventsOf(const RunOptions& options, std::size_t count) {
    const EventRange events{options.firstEvent, options.endEvent.value_or(count)};
    if (events.first > events.end || events.end > count)
        throw InputError(
            fmt::format("{}:{} is no run of the data's {}", events.first, events.end, counted(count, "event")),
            fmt::format("Give positions within 0:{}", count));
    return events;
}

} // namespace

std::string_view version() {
    return seedbed::version();
}

Study::Study() : m_state(std::make_shared<const State>()) {}

Study& Study::set(std::string_view key, std::string_view value) {
    State changed = *m_state;
    guarded([&] { changed.study.setText(key, value); });
    m_state = std::make_shared<const State>(std::move(changed));
    return *this;
}

Study& Study::set(std::string_view key, double value) {
    return set(key, fmt::format("{}", value)); // a whole number prints without a point
}

Study& Study::apply(std::string_view presetOrFile) {
    State changed = *m_state;
    guarded([&] { applyPreset(changed.study, presetOrFile); });
    m_state = std::make_shared<const State>(std::move(changed));
    return *this;
}

std::string Study::get(std::string_view key) const {
    return guarded([&] { return toText(m_state->study.value(key)); });
}

Data::Data(const Study& study, std::stop_token stop) {
    const seedbed::Study& inner = Access::stateOf(study).study;
    if (inner[settings::inputPaths].empty())
        throw Error(Error::Kind::Input, "There is no input. Set input.paths.");
    m_state = std::make_shared<const State>(State{inner, guarded([&] { return loadDataset(inner, {.stop = stop}); })});
}

std::size_t Data::eventCount() const {
    return m_state->dataset->events.size();
}

std::size_t Table::rowCount() const {
    return m_state->table.rowCount();
}

std::vector<std::string> Table::columnNames() const {
    std::vector<std::string> names;
    std::ranges::transform(m_state->table.columns(), std::back_inserter(names), &seedbed::Table::Entry::name);
    return names;
}

Table::Values Table::values(std::string_view column) const {
    return columnOf(*this, column).visit([](const auto& stored) { return Values(std::span(stored)); });
}

std::vector<double> Table::numbers(std::string_view column) const {
    return columnOf(*this, column).numbers();
}

std::string Table::text(std::string_view column, std::size_t row) const {
    if (row >= rowCount())
        throw Error(Error::Kind::Input, fmt::format("There is no row {} among {}.", row, counted(rowCount(), "row")));
    return columnOf(*this, column).toText(row);
}

Table Result::table(std::string_view name) const {
    std::vector<std::string> names;
    for (const auto& [own, kept] : m_state->result.tables) {
        if (own == name)
            return Access::make<Table>(kept);
        names.emplace_back(own);
    }
    throw noSuch("table", name, names);
}

std::optional<double> Result::figure(std::string_view name) const {
    const Json value = Json::parse(summaryJson()).value(std::string(name), Json());
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

std::vector<std::string> Result::warnings() const {
    return m_state->result.summary.warnings;
}

std::string Result::summaryJson() const {
    return toJson(m_state->result.summary);
}

void Result::save(const std::filesystem::path& folder) const {
    guarded([&] { saveResult(m_state->result, folder, Overwrite::No); });
}

Runner::Runner(std::string_view devices) : m_state(std::make_shared<State>(State{std::string(devices)})) {
    guarded([&] { chooseDevices(devices); }); // refuses a bad choice before any data is read
}

Result Runner::run(Job job, const Study& study, const Data& data, const RunOptions& options) {
    constexpr std::array jobNames{"grid", "booklet", "fold", "detector", "tracks"};
    RunRequest request{.job = findJob(jobNames.at(static_cast<std::size_t>(job))),
                       .study = suitedTo(Access::stateOf(study).study, traitsOf(*Access::stateOf(data).dataset)),
                       .data = Access::stateOf(data).dataset,
                       .verify = options.verify};
    seedbed::Result result = guarded([&] {
        requireSameInput(Access::stateOf(data).openedWith, request.study);
        requireValid(findRangeProblems(request.study, {stages::run}));
        request.events = eventsOf(options, data.eventCount());
        request.tables = request.job.tablesNamed(options.tables);
        m_state->openDevicesFor(request, options.stop);
        return m_state->session.run(request, {.stop = options.stop});
    });
    if (result.summary.verified == false)
        throw Error(Error::Kind::Verification, result.summary.difference);
    std::ranges::copy(m_state->warnings, std::back_inserter(result.summary.warnings));
    return Access::make<Result>(std::move(result));
}

} // namespace seedbed::v1
