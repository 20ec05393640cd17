#pragma once

#include "compute/base/table/table.h"

namespace seedbed {

/// Stands where a Stream would, to choose an algorithm's plain C++ reference.
///
/// Every stage has two overloads, one taking a Host and one a Stream, over data that is generic in the two:
/// `Backend::Array<T>` and `Backend::Table`. Code that only strings stages together is written once, as a template.
struct Host {
    template <class T>
    using Array = std::vector<T>;
    using Table = seedbed::Table;

    template <class T>
    std::vector<T> upload(const std::vector<T>& values) const {
        return values;
    }
    template <class T>
    std::vector<T> download(const std::vector<T>& values) const {
        return values;
    }
    template <class T>
    std::vector<T> download(const std::vector<T>& values, std::size_t first, std::size_t count) const {
        return {values.begin() + first, values.begin() + first + count};
    }
    void finish() const {}
    double compileMs() const { return 0; }
};

inline Table upload(Host& /*host*/, const Table& table) {
    return table;
}

inline Table uploadJoined(Host& /*host*/, std::span<const Table> parts) {
    return concatenate(parts);
}

inline Table download(Host& /*host*/, const Table& table) {
    return table;
}

inline Table gather(Host& /*host*/, const Table& table, const std::vector<std::uint32_t>& rows) {
    return table.gather(rows);
}

} // namespace seedbed
