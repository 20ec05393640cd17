#include "compute/stages/fold/key_bins.h"

#include "compute/base/primitives/numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace seedbed {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64, "it must hold every whole number and every double");

/// The rank of the least value of a type that is at or above an edge, if there is one.
std::optional<std::uint64_t> firstRankFrom(double edge, std::uint32_t type) {
    if (type == shared::NumberDouble)
        return shared::rankOf(type, std::bit_cast<std::uint64_t>(edge == 0 ? -0.0 : edge));
    const long double lowest = shared::isSignedNumber(type) ? -0x1p63L : 0;
    const long double rank = std::max(std::ceil(edge) - lowest, 0.0L);
    return rank < 0x1p64L ? std::optional(static_cast<std::uint64_t>(rank)) : std::nullopt;
}

} // namespace

Column binKeys(Host& /*host*/, const Column& column, const KeyBins& binning) {
    const std::vector<long double> edges(binning.edges.begin(), binning.edges.end());
    std::vector<std::int32_t> keys(column.size());
    column.visit([&](const auto& values) {
        for (std::size_t row = 0; row < keys.size(); ++row) {
            const auto above = std::ranges::upper_bound(edges, static_cast<long double>(values[row]));
            keys[row] =
                static_cast<std::int32_t>(column.isMissing(row) ? std::ssize(edges) : above - edges.begin() - 1);
        }
    });
    return keys;
}

DeviceColumn binKeys(Stream& stream, const DeviceColumn& column, const KeyBins& binning) {
    const DeviceTable keys(stream, {{"bin", ColumnType::Int32}}, column.table.rowCount());
    const shared::Planes planes = primitives::planesOf(column);
    const auto launch = [&](std::string_view kernel, const auto&... bins) {
        stream.launch({"stages/fold/key_bin.cl", kernel}, Shape::items(keys.rowCount()), column.table.words(), planes,
                      bins..., keys.rowCount(), keys.words());
    };
    if (binning.ofFloats) {
        launch("binKeys", *binning.ofFloats,
               stream.upload(std::vector<float>(binning.edges.begin(), binning.edges.end())));
        return {keys};
    }
    std::vector<std::uint64_t> firstRanks;
    for (const double edge : binning.edges)
        if (const std::optional<std::uint64_t> rank = firstRankFrom(edge, planes.type))
            firstRanks.push_back(*rank);
    launch("binKeysByRank", binning.count(), stream.upload(firstRanks), static_cast<std::uint32_t>(firstRanks.size()));
    return {keys};
}

} // namespace seedbed
