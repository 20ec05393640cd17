#include "compute/base/primitives/reduce.h"

#include "compute/base/primitives/launcher.h"

#include <algorithm>

namespace seedbed {

template <class T>
Buffer<Widened<T>> primitives::Launcher::reduce(const Buffer<T>& values, Reduction reduction) const {
    if (values.empty())
        return stream.zeros<Widened<T>>(reduction == Reduction::Sum ? 1 : 0);
    const auto reduceAs = [&]<class Total>(Total /*type*/, std::string_view operation) {
        auto totals = reduceRuns<Total>(values, split(values.size(), tuning.shortestRun), operation);
        if (totals.size() > 1)
            totals = reduceRuns<Total>(totals, {totals.size(), 1}, operation);
        return Buffer<Widened<T>>(RawBuffer(totals));
    };
    // An unsigned sum has the same bits as a signed one, and may overflow.
    if (reduction == Reduction::Sum)
        return reduceAs(std::uint64_t{}, "SUM");
    return reduceAs(Widened<T>{}, reduction == Reduction::Min ? "MIN" : "MAX");
}

template <class T>
Buffer<Widened<T>> reduce(Stream& stream, const Buffer<T>& values, Reduction reduction) {
    return primitives::Launcher(stream).reduce(values, reduction);
}

template <class T>
std::vector<Widened<T>> reduce(Host& /*host*/, const std::vector<T>& values, Reduction reduction) {
    if (reduction == Reduction::Sum) {
        std::uint64_t sum = 0;
        for (const T value : values)
            sum += static_cast<std::uint64_t>(value);
        return {static_cast<Widened<T>>(sum)};
    }
    if (values.empty())
        return {};
    return {reduction == Reduction::Min ? std::ranges::min(values) : std::ranges::max(values)};
}

#define INSTANTIATE_REDUCE(T, Total)                                                                                   \
    template Buffer<Total> primitives::Launcher::reduce(const Buffer<T>&, Reduction) const;                            \
    template Buffer<Total> reduce(Stream&, const Buffer<T>&, Reduction);                                               \
    template std::vector<Total> reduce(Host&, const std::vector<T>&, Reduction);
INSTANTIATE_REDUCE(std::int32_t, std::int64_t)
INSTANTIATE_REDUCE(std::uint32_t, std::uint64_t)
INSTANTIATE_REDUCE(std::int64_t, std::int64_t)
INSTANTIATE_REDUCE(std::uint64_t, std::uint64_t)

} // namespace seedbed
