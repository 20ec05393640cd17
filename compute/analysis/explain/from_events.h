#pragma once

#include "compute/base/core/parallel.h"

#include <algorithm>
#include <iterator>
#include <vector>

namespace seedbed {

/// The lists that a function gives for each of so many events, made on all cores and joined in order.
template <class ListOf>
auto gatheredFromEvents(std::size_t events, const ListOf& listOf) {
    using List = decltype(listOf(events));
    std::vector<List> lists(events);
    parallelFor(events, [&](std::size_t i) { lists[i] = listOf(i); });
    List all;
    for (List& list : lists)
        std::ranges::move(list, std::back_inserter(all));
    return all;
}

} // namespace seedbed
