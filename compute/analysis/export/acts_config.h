#pragma once

#include "compute/input/archives/json_file.h"

#include <optional>
#include <set>

namespace seedbed {

/// The fields of a configuration that Python dumped from ACTS. It remembers which were asked for, so that the others
/// can be reported. Asking for what a field is not throws an InputError.
class ActsConfig {
public:
    explicit ActsConfig(TextFile file);
    explicit ActsConfig(JsonValue fields) : m_fields(std::move(fields)) {}

    bool has(std::string_view name) const { return m_fields.has(name); }
    JsonValue take(std::string_view name);
    /// Never NaN.
    double number(std::string_view name) { return numberOf(take(name)); }
    /// For a field that is NaN while it is not set.
    double numberOr(std::string_view name, double otherwise);
    /// This and the next are for fields that some seeders lack, which then are false or empty.
    bool flag(std::string_view name);
    std::vector<JsonValue> list(std::string_view name);

    std::vector<std::string> untaken() const;

    /// ACTS holds floats, so this is the shortest decimal that gives the same one. Its largest stands for infinity.
    static double numberOf(const JsonValue& value);

private:
    JsonValue m_fields;
    std::set<std::string, std::less<>> m_taken;
};

} // namespace seedbed
