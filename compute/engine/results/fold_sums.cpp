#include "compute/engine/results/fold_sums.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/engine/results/result_folder.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {
namespace {

/// Format 1 has the same shape, but no doubles, and no azimuths on the circle.
constexpr int foldSumsFormat = 2;

/// The keys and values as they were typed, which decide the shape of the aggregates.
Cbor headingsOf(const FoldPlan& plan) {
    std::vector<std::string> keys;
    std::vector<std::string> values;
    std::ranges::transform(plan.keys, std::back_inserter(keys), &FoldKey::name);
    std::ranges::transform(plan.values, std::back_inserter(values), &FoldValue::name);
    return Cbor::array({keys, values});
}

} // namespace

void writeFoldSums(const FoldResult& fold, const std::filesystem::path& folder) {
    const std::string sums = cborBytes({{"headings", headingsOf(fold.plan)},
                                        {"columns", cborOf(fold.plan.columns)},
                                        {"aggregates", cborOf(*fold.gathered)}});
    // The sums are the last entry, so they can follow without a copy, in place of the one byte of this null.
    std::string start = cborBytes({{"checksum", checksum(sums)}, {"format", foldSumsFormat}, {"sums", nullptr}});
    start.pop_back();
    writeFile(folder / foldSumsName, [&](const ByteSink& write) {
        write(start);
        write(sums);
    });
}

FoldResult readFoldSums(const Study& study, const std::filesystem::path& folder) {
    const Place file{(folder / foldSumsName).string()};
    const auto damaged = [&] { return InputError(file, "the file is damaged", "Run the fold again"); };
    try {
        const Cbor stored = Cbor::from_cbor(readFile(file.file));
        if (const int format = stored.at("format"); format < 1 || format > foldSumsFormat)
            throw otherFormat(file, "fold", std::to_string(format), foldSumsFormat);
        const Cbor& sums = stored.at("sums");
        if (stored.at("checksum") != checksum(cborBytes(sums)))
            throw damaged();
        Aggregates aggregates = Codec<Aggregates>::read(sums.at("aggregates"));
        FoldPlan plan = planStoredFold(study, Codec<Schema>::read(sums.at("columns")), beamOf(study), aggregates);
        if (sums.at("headings") != headingsOf(plan))
            throw InputError(file, "these are the sums of another fold than the study's", "Run the fold again");
        return finishFold(std::move(plan), std::move(aggregates));
    } catch (const Cbor::exception&) {
        throw damaged();
    }
}

} // namespace seedbed
