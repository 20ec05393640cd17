#include "compute/base/core/text.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/links.h"
#include "compute/stages/seeding/row_settings.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplets.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

void checkLayerRange(const Study& study, const Dataset* data, std::vector<Problem>& problems) {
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
    checkLayerRange(study, data, problems);
    return problems;
}

} // namespace seedbed
