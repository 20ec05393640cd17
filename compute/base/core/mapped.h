#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace seedbed {

/// What a function, or a pointer to a member, gives for each item. C++23 would spell it with std::ranges::to.
template <std::ranges::sized_range Items, class Function>
auto mapped(const Items& items, const Function& function) {
    std::vector<std::decay_t<decltype(std::invoke(function, *std::ranges::begin(items)))>> results(std::size(items));
    std::transform(items.begin(), items.end(), results.begin(),
                   [&](const auto& item) { return std::invoke(function, item); });
    return results;
}

} // namespace seedbed
