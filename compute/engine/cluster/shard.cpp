#include "compute/engine/cluster/shard.h"

#include "compute/base/core/error.h"
#include "compute/base/core/number_text.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

namespace seedbed {

Shard parseShard(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::optional<std::size_t> index = parseCount(text.substr(0, slash));
    const std::optional<std::size_t> count = parseCount(text.substr(slash + 1));
    if (slash == std::string_view::npos || !index || !count || *index >= *count || *count > mostShards)
        throw InputError(fmt::format("--shard cannot be '{}'", text),
                         fmt::format("Give I/N, with I from 0 to N - 1 and N at most {}", withCommas(mostShards)));
    return {*index, *count};
}

std::string indexRanges(std::span<const std::size_t> indices) {
    std::vector<std::string> ranges;
    for (std::size_t first = 0; first < indices.size();) {
        std::size_t last = first;
        while (last + 1 < indices.size() && indices[last + 1] == indices[last] + 1)
            ++last;
        ranges.push_back(first == last ? std::to_string(indices[first])
                                       : fmt::format("{}-{}", indices[first], indices[last]));
        first = last + 1;
    }
    return joined(ranges, ",");
}

} // namespace seedbed
