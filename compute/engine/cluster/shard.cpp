#include "compute/engine/cluster/shard.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <charconv>

namespace seedbed {

Shard parseShard(std::string_view text) {
    Shard shard;
    const auto read = [](std::string_view digits, std::size_t& number) {
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return error == std::errc() && end == digits.data() + digits.size();
    };
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos || !read(text.substr(0, slash), shard.index) ||
        !read(text.substr(slash + 1), shard.count) || shard.index >= shard.count || shard.count > mostShards)
        throw InputError(fmt::format("--shard cannot be '{}'", text),
                         fmt::format("Give I/N, with I from 0 to N - 1 and N at most {}", withCommas(mostShards)));
    return shard;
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
