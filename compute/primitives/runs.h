#pragma once

#include "compute/device/stream.h"

#include <algorithm>

namespace seedbed::primitives {

struct Runs {
    std::uint64_t length = 0;
    std::uint32_t count = 0;
};

inline Runs splitIntoRuns(const DeviceInfo& info, std::uint64_t items) {
    const std::uint64_t length = std::max<std::uint64_t>(divideUp(items, 4ULL * info.computeUnits), 1 << 16);
    return {length, static_cast<std::uint32_t>(divideUp(items, length))};
}

template <class Word>
std::string wordDefine() {
    return sizeof(Word) == 8 ? "-DWORD=ulong" : "-DWORD=uint";
}

} // namespace seedbed::primitives
