#include "compute/base/core/text.h"
#include "compute/stages/blocks/settings.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/links.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplets.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

void checkBlockSizes(const Study& study, std::vector<Problem>& problems) {
    const std::int64_t threads = study[settings::bookletThreads];
    if (study[settings::bookletMemoryThreads] >= threads)
        problems.push_back({std::string(settings::bookletMemoryThreads.key),
                            fmt::format("This leaves none of a block's {} to take a seed. Lower it, or raise {}.",
                                        counted(threads, "thread"), settings::bookletThreads.key)});
    const std::int64_t blocks = study[settings::bookletBlocks];
    if (study[settings::bookletFixedBlocks] > blocks)
        problems.push_back({std::string(settings::bookletFixedBlocks.key),
                            fmt::format("This is more than the {} that are launched. Lower it, or raise {}.",
                                        counted(blocks, "block"), settings::bookletBlocks.key)});
}

void checkRows(const Study& study, const Dataset* data, std::vector<Problem>& problems) {
    const auto first = study[settings::bookletFirstRow];
    const auto last = study[settings::bookletLastRow];
    if (first && last && *first > *last)
        problems.push_back({std::string(settings::bookletLastRow.key),
                            fmt::format("Row {} comes before {} = {}. Raise this, or lower that.", *last,
                                        settings::bookletFirstRow.key, *first)});
    else if (first && data && *first >= std::ssize(data->layout))
        problems.push_back({std::string(settings::bookletFirstRow.key),
                            fmt::format("The input has {}, counted from 0, so no seed would be kept. Lower this.",
                                        counted(data->layout.size(), "row"))});
}

void checkTruthLayers(const Study& study, const Dataset& data, std::vector<Problem>& problems) {
    const bool hasLayers = data.fullest && data.fullest->hasLayers(); // else each hit counts as one
    if (hasTruth(data) && hasLayers && study[settings::truthMinLayers] > std::ssize(data.layout))
        problems.push_back({std::string(settings::truthMinLayers.key),
                            fmt::format("The input has {}, so no particle is a target. Lower this, or set "
                                        "input.columns.layer.",
                                        counted(data.layout.size(), "layer")),
                            Severity::Caution});
}

} // namespace

std::vector<Problem> findBookletProblems(const Study& study, const Dataset* data,
                                         const std::optional<DeviceInfo>& device) {
    std::vector<Problem> problems;
    if (study[settings::bookletMethod] == Method::Triplets)
        problems = findTripletProblems(study, data, device);
    else if (data)
        problems = findLinkProblems(study, *data, device);
    if (study[settings::gridOutside] == Outside::Drop)
        problems.push_back({std::string(settings::gridOutside.key),
                            "The grid must not change the seeds, and dropping hits would. Choose clamp, and leave "
                            "hits out with input.where."});
    checkBlockSizes(study, problems);
    checkRows(study, data, problems);
    if (data)
        checkTruthLayers(study, *data, problems);
    return problems;
}

} // namespace seedbed
