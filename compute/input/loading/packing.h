// Values as bytes, for the column cache. Only the build of the program that packed them reads them back, so a column is
// one copy of its memory, and a struct may change freely. What must last is written with results/cbor.h.
#pragma once

#include "compute/base/core/mapped.h"
#include "compute/base/table/table.h"

#include <cstring>
#include <map>
#include <ranges>
#include <tuple>

namespace seedbed {

/// A struct that is not plain bytes lists its members in a function `membersOf`.
template <class T>
concept HasMembers = requires(T& value) { membersOf(value); };

template <class T>
concept PlainBytes = std::is_trivially_copyable_v<T>;

inline auto membersOf(Field& field) {
    return std::tie(field.name, field.type, field.mayBeMissing, field.dictionary, field.isLong, field.isAzimuth,
                    field.constant);
}

class Packer {
public:
    template <class T>
    void put(const T& value) {
        if constexpr (PlainBytes<T>) {
            putBytes(std::as_bytes(std::span(&value, 1)));
        } else if constexpr (HasMembers<T>) {
            std::apply([&](const auto&... members) { (put(members), ...); }, membersOf(const_cast<T&>(value)));
        } else if constexpr (std::ranges::contiguous_range<T> && PlainBytes<std::ranges::range_value_t<T>>) {
            put(value.size());
            putBytes(std::as_bytes(std::span(value)));
        } else {
            put(value.size());
            for (const auto& item : value)
                put(item);
        }
    }
    template <class T>
    void put(const std::shared_ptr<const T>& shared) {
        put(shared != nullptr);
        if (shared)
            put(*shared);
    }
    template <class Key, class Item>
    void put(const std::map<Key, Item>& items) {
        put(mapped(items, &std::pair<const Key, Item>::first));
        for (const auto& [key, item] : items)
            put(item);
    }
    void put(const Column& column);
    void put(const Table& table);

    std::string bytes;

private:
    void putBytes(std::span<const std::byte> more);
};

class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : m_rest(bytes) {}

    template <class T>
    void take(T& value) {
        if constexpr (PlainBytes<T>) {
            takeBytes(std::as_writable_bytes(std::span(&value, 1)));
        } else if constexpr (HasMembers<T>) {
            std::apply([&](auto&... members) { (take(members), ...); }, membersOf(value));
        } else if constexpr (std::ranges::contiguous_range<T> && PlainBytes<std::ranges::range_value_t<T>>) {
            value.resize(next<std::size_t>());
            takeBytes(std::as_writable_bytes(std::span(value)));
        } else {
            for (auto count = next<std::size_t>(); count > 0; --count)
                value.insert(value.end(), next<std::ranges::range_value_t<T>>());
        }
    }
    template <class T>
    void take(std::shared_ptr<const T>& shared) {
        shared = next<bool>() ? std::make_shared<const T>(next<T>()) : nullptr;
    }
    template <class Key, class Item>
    void take(std::map<Key, Item>& items) {
        for (const Key& key : next<std::vector<Key>>())
            take(items[key]);
    }
    void take(Column& column);
    void take(Table& table);

    template <class T>
    T next() {
        T value{};
        take(value);
        return value;
    }

private:
    void takeBytes(std::span<std::byte> into);

    std::string_view m_rest;
};

template <class T>
std::string packed(const T& value) {
    Packer packer;
    packer.put(value);
    return std::move(packer.bytes);
}

template <class T>
T unpacked(std::string_view bytes) {
    return Unpacker(bytes).next<T>();
}

} // namespace seedbed
