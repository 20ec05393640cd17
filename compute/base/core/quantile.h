#pragma once

#include <algorithm>
#include <vector>

namespace seedbed {

/// The value that has this share of them before it. There must be a value, and the share must be below 1.
template <class T>
T quantileOf(std::vector<T> values, double share) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

template <class T>
T medianOf(std::vector<T> values) {
    return quantileOf(std::move(values), 0.5);
}

} // namespace seedbed
