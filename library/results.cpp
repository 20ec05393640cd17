#include "library/results.h"

#include <mutex>

namespace seedbed::v1 {
namespace {

/// A file beside the data, such as `misalign.file`, may have been written anew between the two.
void requireSameRun(const Summary& first, const Summary& again) {
    const auto isKept = [&](const Measurement& measured) {
        return measured.metric->kind == MetricKind::Choice || again.metrics[measured.metric->key] == measured;
    };
    if (!std::ranges::equal(first.inputs, again.inputs, {}, &InputFile::checksum, &InputFile::checksum) ||
        !std::ranges::all_of(first.metrics.all(), isKept))
        throw InputError("A file that this run read has changed, so the tables that it did not keep are lost",
                         "Run it again, or name the tables with the run");
}

class RunResult : public Access::ResultState {
public:
    RunResult(seedbed::Result result, std::vector<TableId> offered, Rerun rerun)
        : State(Access::studyOf(result.study)),
          m_result(std::move(result)),
          m_offered(std::move(offered)),
          m_rerun(std::move(rerun)),
          m_tables(m_result.tables) {}

    std::string json() const override { return toJson(m_result.summary); }
    std::string text() const override { return toText(m_result.summary); }
    std::vector<std::string> warnings() const override { return m_result.summary.warnings; }
    std::vector<std::string> tableNames() const override { return namesOf(m_offered); }
    const seedbed::Result* run() const override { return &m_result; }

    seedbed::Table table(std::string_view name, const std::stop_token& stop) const override {
        return tablesWith({*std::ranges::find(m_offered, name, &TableId::name)}, stop).at(std::string(name));
    }

    void save(const std::filesystem::path& folder, Overwrite overwrite, const std::stop_token& stop) const override {
        requireResultFolder(folder, overwrite);
        const std::vector<TableId> usual = m_rerun ? m_result.summary.job.tablesNamed() : std::vector<TableId>();
        const Tables made = tablesWith(usual, stop);
        seedbed::Result whole = m_result;
        for (const std::string& name : namesOf(usual))
            whole.tables[name] = made.at(name);
        saveResult(whole, folder, overwrite);
    }

private:
    using Tables = decltype(seedbed::Result::tables);

    Tables tablesWith(std::vector<TableId> wanted, const std::stop_token& stop) const {
        std::unique_lock lock(m_mutex);
        std::erase_if(wanted, [this](TableId id) { return m_tables.contains(id.name); });
        if (!wanted.empty()) {
            lock.unlock();
            seedbed::Result again = m_rerun(wanted, stop);
            requireSameRun(m_result.summary, again.summary);
            lock.lock();
            m_tables.merge(again.tables);
        }
        return m_tables;
    }

    seedbed::Result m_result;
    std::vector<TableId> m_offered;
    Rerun m_rerun;
    mutable std::mutex m_mutex;
    mutable Tables m_tables; ///< those that were kept, and those that were asked for since
};

class SweepResult : public Access::ResultState {
public:
    explicit SweepResult(Sweep sweep) : State(Access::studyOf(sweep.request->study)), m_sweep(std::move(sweep)) {}

    std::string json() const override { return toJson(m_sweep); }
    std::string text() const override { return toText(m_sweep); }
    std::vector<std::string> warnings() const override { return sweepWarnings(m_sweep); }
    std::vector<std::string> tableNames() const override { return {std::string(sweepTableName)}; }

    seedbed::Table table(std::string_view /*name*/, const std::stop_token& /*stop*/) const override {
        return sweepTable(m_sweep);
    }

    void save(const std::filesystem::path& folder, Overwrite overwrite,
              const std::stop_token& /*stop*/) const override {
        saveSweep(m_sweep, folder, overwrite);
    }

private:
    Sweep m_sweep;
};

class TuneResult : public Access::ResultState {
public:
    explicit TuneResult(Tune tune)
        : State(Access::studyOf(tune.winner ? tune.studyAt(*tune.winner) : tune.request->sample.study)),
          m_tune(std::move(tune)) {}

    std::string json() const override { return toJson(m_tune); }
    std::string text() const override { return toText(m_tune); }
    std::vector<std::string> warnings() const override { return tuneWarnings(m_tune); }
    std::vector<std::string> tableNames() const override { return {std::string(trialsTableName)}; }

    seedbed::Table table(std::string_view /*name*/, const std::stop_token& /*stop*/) const override {
        return trialsTable(m_tune);
    }

    void save(const std::filesystem::path& folder, Overwrite overwrite,
              const std::stop_token& /*stop*/) const override {
        saveTune(m_tune, folder, overwrite);
    }

private:
    Tune m_tune;
};

} // namespace

std::vector<TableId> tablesOffered(const seedbed::Job& job, const Dataset& data) {
    std::vector<TableId> ids = job.tables();
    for (const TableId id : tablesOf(job.stages()))
        if (std::ranges::count(ids, id.name, &TableId::name) == 0)
            ids.push_back(id);
    std::erase_if(ids, [&](TableId id) { return infoOf(id).existsFor && !infoOf(id).existsFor(data); });
    return ids;
}

Result resultOfRun(seedbed::Result result) {
    std::vector<TableId> kept = result.summary.job.tables();
    std::erase_if(kept, [&](TableId id) { return !result.tables.contains(id.name); });
    return resultOfRun(std::move(result), std::move(kept), {});
}

Result resultOfRun(seedbed::Result result, std::vector<TableId> offered, Rerun rerun) {
    return Access::resultOf(std::make_shared<const RunResult>(std::move(result), std::move(offered), std::move(rerun)));
}

Result resultOfSweep(Sweep sweep) {
    return Access::resultOf(std::make_shared<const SweepResult>(std::move(sweep)));
}

Result resultOfTune(Tune tune) {
    return Access::resultOf(std::make_shared<const TuneResult>(std::move(tune)));
}

std::vector<std::string> Result::tableNames() const {
    return m_state->tableNames();
}

Table Result::table(std::string_view name, std::stop_token stop) const {
    if (const std::vector<std::string> names = tableNames(); std::ranges::count(names, name) == 0)
        throw noSuch("table", name, names);
    return Access::tableOf(guarded([&] { return m_state->table(name, stop); }));
}

std::optional<double> Result::figure(std::string_view name) const {
    const Json value = Json::parse(summaryJson()).value(std::string(name), Json());
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

std::vector<std::string> Result::warnings() const {
    return m_state->warnings();
}

std::string Result::summaryJson() const {
    return m_state->json();
}

std::string Result::summaryText() const {
    return m_state->text();
}

std::string Result::histogramsJson() const {
    const seedbed::Result* run = m_state->run();
    if (!run || !run->fold)
        throw Error(Error::Kind::Input,
                    "Only a fold gives histograms. Run the job fold, with fold.by set to a key such as "
                    "bin(eta, 80, -4, 4).");
    std::string json;
    guarded([&] { printUhi(histogramsOf(*run->fold), [&](std::string_view piece) { json += piece; }); });
    return json;
}

Study Result::study() const {
    return m_state->study;
}

void Result::save(const std::filesystem::path& folder, const SaveOptions& options) const {
    guarded([&] { m_state->save(folder, options.force ? Overwrite::Yes : Overwrite::No, options.stop); });
}

} // namespace seedbed::v1
