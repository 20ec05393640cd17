#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

namespace seedbed {

/// What a member or a function gives for each record.
template <class Record, class Get>
auto columnOfEach(const std::vector<Record>& records, const Get& get) {
    std::vector<std::decay_t<std::invoke_result_t<Get, Record>>> values(records.size());
    std::ranges::transform(records, values.begin(), get);
    return values;
}

} // namespace seedbed
