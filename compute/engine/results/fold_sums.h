// fold.cbor, from which a stored fold gets its plot and error bars back without its input.
#pragma once

#include "compute/base/primitives/aggregate.h"
#include "compute/engine/results/cbor.h"
#include "compute/stages/fold/result.h"

#include <filesystem>

namespace seedbed {

inline auto storedMembersOf(Field& field) {
    return std::tie(field.name, field.type, field.mayBeMissing, field.dictionary, field.isLong, field.isAzimuth,
                    field.constant);
}

inline auto storedMembersOf(Aggregates& aggregates) {
    return std::tie(aggregates.groups, aggregates.totals);
}

inline auto storedMembersOf(GroupCounts& groups) {
    return std::tie(groups.keyCount, groups.keys, groups.counts);
}

inline auto storedMembersOf(Totals& totals) {
    return std::tie(totals.type, totals.needs, totals.nonFinite, totals.sums, totals.squares, totals.extremes,
                    totals.distribution);
}

inline auto storedMembersOf(Needs& needs) {
    return std::tie(needs.sums, needs.squares, needs.extremes, needs.distribution);
}

// These two are stored as their bytes.
static_assert(sizeof(NonFiniteCounts) == 24 && sizeof(Extremes) == 16);

template <>
struct Codec<std::vector<KeyValue>> {
    static Cbor write(const std::vector<KeyValue>& keys) {
        std::vector<std::uint8_t> missing(keys.size());
        std::vector<std::uint64_t> ranks(keys.size());
        std::ranges::transform(keys, missing.begin(), &KeyValue::missing);
        std::ranges::transform(keys, ranks.begin(), &KeyValue::rank);
        return Cbor::array({cborOf(missing), cborOf(ranks)});
    }
    static std::vector<KeyValue> read(const Cbor& cbor) {
        std::vector<KeyValue> keys;
        for (const std::uint64_t rank : Codec<std::vector<std::uint64_t>>::read(cbor.at(1)))
            keys.push_back({cbor.at(0).get_binary().at(keys.size()) != 0, rank});
        return keys;
    }
};

/// The range of bits, each sum's sign, and the digits of their magnitudes.
template <>
struct Codec<ExactSums> {
    static Cbor write(const ExactSums& sums) {
        std::vector<std::uint8_t> negative;
        std::vector<std::uint32_t> digits;
        digits.reserve(sums.size() == 0 ? 0 : sums.size() * sums.magnitude(0).size());
        for (std::size_t sum = 0; sum < sums.size(); ++sum) {
            negative.push_back(sums.isNegative(sum) ? 1 : 0);
            std::ranges::copy(sums.magnitude(sum), std::back_inserter(digits));
        }
        return Cbor::array({sums.lowestBit(), sums.endBit(), cborOf(negative), cborOf(digits)});
    }
    static ExactSums read(const Cbor& cbor) {
        const std::vector<std::uint8_t>& negative = cbor.at(2).get_binary();
        if (negative.empty())
            return {};
        ExactSums sums(negative.size(), cbor.at(0).get<int>(), cbor.at(1).get<int>());
        const auto digits = Codec<std::vector<std::uint32_t>>::read(cbor.at(3));
        const std::size_t width = digits.size() / negative.size();
        for (std::size_t i = 0; i < digits.size(); ++i)
            sums.add(i / width, digits[i], sums.lowestBit() + 32 * static_cast<int>(i % width),
                     negative.at(i / width) != 0);
        return sums;
    }
};

void writeFoldSums(const FoldResult& fold, const std::filesystem::path& folder);

/// `study` is the folder's own. Throws InputError if the file is absent, damaged, of a newer format or of another fold.
FoldResult readFoldSums(const Study& study, const std::filesystem::path& folder);

} // namespace seedbed
