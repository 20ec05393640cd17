#include "compute/analysis/tune/record.h"

#include "compute/analysis/sweep/varied.h"
#include "compute/analysis/tune/report.h"
#include "compute/analysis/tune/table.h"
#include "compute/base/core/files.h"
#include "compute/base/core/mapped.h"
#include "compute/base/settings/study_file.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/results/cbor.h"
#include "compute/input/tables/csv_writer.h"

namespace seedbed {
namespace {

constexpr int tuneRecordFormat = 1;

Cbor cborOfTrial(const TuneTrial& trial) {
    const std::optional<Score>& score = trial.outcome.score;
    return {{"point", mapped(trial.point, [](const Value& value) { return toText(value); })},
            {"counts", score ? cborOf(score->counts) : Cbor()},
            {"ms", score ? score->ms : 0},
            {"steps", cborOf(score ? score->steps : Timings())},
            {"problem", trial.outcome.problem},
            {"caution", trial.outcome.caution},
            {"held_out", {trial.heldOutPart.part, trial.heldOutPart.whole}},
            {"work", trial.work},
            {"tidied", trial.isTidied}};
}

TuneTrial trialOfCbor(const Cbor& cbor, std::span<const std::string> keys, const Product& of) {
    TuneTrial trial{.outcome = {.problem = cbor.at("problem"), .caution = cbor.at("caution")},
                    .heldOutPart = {cbor.at("held_out").at(0), cbor.at("held_out").at(1)},
                    .work = cbor.at("work"),
                    .isTidied = cbor.at("tidied")};
    for (std::size_t i = 0; i < keys.size(); ++i)
        trial.point.push_back(parseValue(settingVariedBy(keys[i]).key, cbor.at("point").at(i).get<std::string>()));
    if (!cbor.at("counts").is_null()) {
        const Counts counts = Codec<Counts>::read(cbor.at("counts"));
        trial.outcome.score = {&of, counts, Metrics(of.job.stages(), counts), cbor.at("ms"),
                               Codec<Timings>::read(cbor.at("steps"))};
    }
    return trial;
}

std::string historyBytes(const Tune& tune) {
    const TuneHistory& history = tune.history;
    const std::string body = cborBytes({{"format", tuneRecordFormat},
                                        {"identity", history.identity},
                                        {"keys", mapped(tune.space.dimensions, &Dimension::key)},
                                        {"blind_trials", history.blindTrials},
                                        {"start", cborOfTrial(history.start)},
                                        {"trials", mapped(history.trials, cborOfTrial)}});
    return checksum(body) + body;
}

} // namespace

void saveTune(const Tune& tune, const std::filesystem::path& folder, Overwrite overwrite) {
    const SweepRequest& sample = tune.request->sample;
    StagedResult staged(folder, overwrite, sample.data->files);
    writeCsv(trialsTable(tune), staged.path() / tableFileName(trialsTableName));
    if (tune.winner)
        writeFile(staged.path() / bestStudyName, studyFileText(tune.studyAt(*tune.winner), staged.folder()));
    writeFile(staged.path() / tuneRecordName, historyBytes(tune));
    staged.commit(sample.study, toJson(tune));
}

TuneHistory loadTuneHistory(const std::filesystem::path& folder, const Product& of) {
    const std::filesystem::path file = folder / tuneRecordName;
    if (std::error_code absent; !is_regular_file(file, absent))
        throw InputError({folder.string()}, "there is no tune here to continue",
                         "Name the folder that one was written to");
    const std::string bytes = readFile(file);
    const std::string_view body = std::string_view(bytes).substr(std::min(bytes.size(), checksum("").size()));
    const auto damaged = [&] { return InputError({file.string()}, "the record of the tune is damaged", "Start anew"); };
    if (!bytes.starts_with(checksum(body)))
        throw damaged();
    try {
        const Cbor cbor = Cbor::from_cbor(body);
        if (cbor.at("format") != tuneRecordFormat)
            throw otherFormat({file.string()}, "tune", cbor.at("format").dump(), tuneRecordFormat);
        const auto keys = cbor.at("keys").get<std::vector<std::string>>();
        TuneHistory history{.identity = cbor.at("identity"),
                            .start = trialOfCbor(cbor.at("start"), keys, of),
                            .blindTrials = cbor.at("blind_trials")};
        for (const Cbor& trial : cbor.at("trials"))
            history.trials.push_back(trialOfCbor(trial, keys, of));
        return history;
    } catch (const Cbor::exception&) {
        throw damaged();
    }
}

} // namespace seedbed
