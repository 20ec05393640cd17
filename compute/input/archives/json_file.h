#pragma once

#include "compute/base/core/error.h"
#include "compute/input/archives/text_file.h"

#include <nlohmann/json_fwd.hpp>

namespace seedbed {

/// A value in a JSON file. Asking for what it is not throws an InputError that gives its path.
class JsonValue {
public:
    /// Throws an InputError with the line of a fault.
    explicit JsonValue(const TextFile& file);

    bool has(std::string_view key) const;
    JsonValue operator[](std::string_view key) const;
    /// Of an object.
    std::vector<std::string> keys() const;
    /// Of a list.
    std::size_t size() const;
    JsonValue at(std::size_t index) const;
    std::vector<JsonValue> items() const;

    bool flag() const;
    std::uint64_t integer() const;
    /// NaN for null.
    double real() const;
    std::string text() const;
    std::vector<std::uint64_t> integers() const;
    std::vector<float> reals() const;

    /// "path cause. Remedy."
    InputError error(std::string_view cause, std::string_view remedy = "Mend the file, or write it again") const;
    /// The file and the path, such as "a.json: data.volumes[2]".
    std::string where() const;

private:
    JsonValue child(const nlohmann::json& value, const std::string& step) const;

    std::shared_ptr<const nlohmann::json> m_value;
    std::string m_file;
    std::string m_path;
};

} // namespace seedbed
