// Values as CBOR, for files that other builds and machines read.
#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <memory>
#include <optional>
#include <tuple>

namespace seedbed {

using Cbor = nlohmann::json;

/// Turns a T into CBOR and back. A struct becomes an array of the members that a function `storedMembersOf` ties. A
/// member may be added at the end, and keeps its default where a file lacks it; any other change is a new format.
/// Reading throws Cbor::exception for another shape.
template <class T>
struct Codec {
    static constexpr bool isScalar = std::is_scalar_v<T> || std::is_same_v<T, std::string>;

    static Cbor write(const T& value) {
        if constexpr (isScalar) {
            return value;
        } else {
            const auto writeAll = []<class... Member>(Member&... members) {
                return Cbor::array({Codec<Member>::write(members)...});
            };
            return std::apply(writeAll, storedMembersOf(const_cast<T&>(value)));
        }
    }
    static T read(const Cbor& cbor) {
        T value{};
        if constexpr (isScalar) {
            cbor.get_to(value);
        } else {
            std::size_t next = 0;
            const auto& stored = cbor.get_ref<const Cbor::array_t&>();
            const auto readNext = [&]<class Member>(Member& member) {
                if (next < stored.size())
                    member = Codec<Member>::read(stored[next++]);
            };
            std::apply([&](auto&... members) { (readNext(members), ...); }, storedMembersOf(value));
        }
        return value;
    }
};

template <class T>
Cbor cborOf(const T& value) {
    return Codec<T>::write(value);
}

/// A little over the size of a value's bytes, unless it has long texts.
inline std::size_t roomFor(const Cbor& cbor) {
    std::size_t size = 32 + (cbor.is_binary() ? cbor.get_binary().size() : 0);
    if (cbor.is_structured())
        for (const Cbor& item : cbor)
            size += roomFor(item);
    return size;
}

inline std::string cborBytes(const Cbor& cbor) {
    std::string bytes;
    bytes.reserve(roomFor(cbor)); // growing would hold a large fold twice
    Cbor::to_cbor(cbor, bytes);
    return bytes;
}

/// A fold may have millions of groups, so numbers go as one string of bytes.
template <class T>
struct Codec<std::vector<T>> {
    static_assert(std::endian::native == std::endian::little);
    static constexpr bool isPacked = std::is_arithmetic_v<T> || std::has_unique_object_representations_v<T>;

    static Cbor write(const std::vector<T>& values) {
        if constexpr (isPacked) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
            return Cbor::binary(std::vector(bytes, bytes + values.size() * sizeof(T)));
        } else {
            Cbor cbor = Cbor::array();
            std::ranges::transform(values, std::back_inserter(cbor), cborOf<T>);
            return cbor;
        }
    }
    static std::vector<T> read(const Cbor& cbor) {
        std::vector<T> values;
        if constexpr (isPacked) {
            values.resize(cbor.get_binary().size() / sizeof(T));
            std::copy_n(cbor.get_binary().data(), values.size() * sizeof(T),
                        reinterpret_cast<std::uint8_t*>(values.data()));
        } else {
            std::ranges::transform(cbor, std::back_inserter(values), Codec<T>::read);
        }
        return values;
    }
};

template <class T, class Order>
struct Codec<std::map<std::string, T, Order>> {
    static Cbor write(const std::map<std::string, T, Order>& values) {
        Cbor cbor = Cbor::object();
        for (const auto& [name, value] : values)
            cbor[name] = cborOf(value);
        return cbor;
    }
    static std::map<std::string, T, Order> read(const Cbor& cbor) {
        std::map<std::string, T, Order> values;
        for (const auto& [name, value] : cbor.items())
            values.emplace(name, Codec<T>::read(value));
        return values;
    }
};

template <class T>
struct Codec<std::optional<T>> {
    static Cbor write(const std::optional<T>& value) { return value ? cborOf(*value) : Cbor(); }
    static std::optional<T> read(const Cbor& cbor) {
        return cbor.is_null() ? std::nullopt : std::optional(Codec<T>::read(cbor));
    }
};

template <class T>
struct Codec<std::shared_ptr<const T>> {
    static Cbor write(const std::shared_ptr<const T>& value) { return value ? cborOf(*value) : Cbor(); }
    static std::shared_ptr<const T> read(const Cbor& cbor) {
        return cbor.is_null() ? nullptr : std::make_shared<const T>(Codec<T>::read(cbor));
    }
};

} // namespace seedbed
