#pragma once

#include <arrow/result.h>

#include <new>
#include <stdexcept>

namespace seedbed::readers {

inline void require(const arrow::Status& status) {
    if (status.IsOutOfMemory())
        throw std::bad_alloc();
    if (!status.ok())
        throw std::runtime_error(status.message());
}

template <class T>
T valueOf(arrow::Result<T> result) {
    require(result.status());
    return std::move(result).ValueUnsafe();
}

} // namespace seedbed::readers
