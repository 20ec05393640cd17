#include "compute/input/archives/json_file.h"

#include "compute/base/core/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace seedbed {
namespace {

constexpr int deepestJson = 64;

std::size_t lineAt(std::string_view text, std::size_t offset) {
    return std::ranges::count(text.substr(0, offset), '\n') + 1;
}

/// Found before parsing, so that a file of brackets cannot fill the memory.
void requireShallow(const TextFile& file) {
    int depth = 0;
    bool inText = false;
    for (std::size_t i = 0; i < file.text.size(); ++i) {
        const char letter = file.text[i];
        i += letter == '\\' ? 1 : 0;
        inText = inText != (letter == '"');
        depth += inText ? 0 : (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
        if (depth > deepestJson)
            throw InputError({file.source.path, lineAt(file.text, i)},
                             fmt::format("the JSON is nested deeper than the limit of {}", deepestJson),
                             "Check that this is the right file");
    }
}

nlohmann::json parseJson(const TextFile& file) {
    if (file.text.empty())
        throw InputError({file.source.path}, "is empty", "Fetch or write the file again");
    requireShallow(file);
    try {
        return nlohmann::json::parse(file.text, nullptr, true, true);
    } catch (const nlohmann::json::parse_error& error) {
        const Place place{file.source.path, lineAt(file.text, error.byte - 1)};
        if (error.byte > file.text.size())
            throw InputError(place, fmt::format("the JSON is cut short after {} bytes", file.text.size()),
                             "Fetch or write the file again");
        if (const std::string_view first = std::string_view(file.text).substr(0, file.text.find('\n'));
            place.line > 1 && file.text[error.byte - 1] == '{' && nlohmann::json::accept(first))
            throw InputError({file.source.path}, "is in JSON Lines, which Seedbed does not read",
                             "Read it with pandas, and write the table with to_csv or to_parquet");
        throw InputError(place,
                         fmt::format("the JSON has a fault at byte {}, near {}", error.byte,
                                     excerpt(file.text.substr(error.byte - 1, 20))),
                         "Mend it, or write the file again");
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError({file.source.path}, "the JSON has a number that is too large",
                         "Mend it, or write the file again");
    }
}

} // namespace

JsonValue::JsonValue(const TextFile& file)
    : m_value(std::make_shared<nlohmann::json>(parseJson(file))), m_file(file.source.path) {}

JsonValue JsonValue::child(const nlohmann::json& value, const std::string& step) const {
    JsonValue inner = *this;
    inner.m_value = {m_value, &value};
    inner.m_path += step;
    return inner;
}

bool JsonValue::has(std::string_view key) const {
    return m_value->contains(key);
}

JsonValue JsonValue::operator[](std::string_view key) const {
    if (!has(key))
        throw error(fmt::format("has no '{}'", key));
    return child(m_value->at(key), fmt::format("{}{}", m_path.empty() ? "" : ".", key));
}

std::vector<std::string> JsonValue::keys() const {
    if (!m_value->is_object())
        throw error("is not an object");
    std::vector<std::string> names;
    for (const auto& item : m_value->items())
        names.push_back(item.key());
    return names;
}

std::size_t JsonValue::size() const {
    if (!m_value->is_array())
        throw error("is not a list");
    return m_value->size();
}

JsonValue JsonValue::at(std::size_t index) const {
    if (index >= size())
        throw error(fmt::format("has {}, and needs at least {}", counted(size(), "value"), index + 1));
    return child(m_value->at(index), fmt::format("[{}]", index));
}

std::vector<JsonValue> JsonValue::items() const {
    std::vector<JsonValue> values;
    values.reserve(size());
    for (std::size_t i = 0; i < size(); ++i)
        values.push_back(at(i));
    return values;
}

bool JsonValue::flag() const {
    if (!m_value->is_boolean())
        throw error("is not true or false");
    return m_value->get<bool>();
}

std::uint64_t JsonValue::integer() const {
    const double value = m_value->is_number_float() ? m_value->get<double>() : -1;
    if (value >= 0 && value < 0x1p53 && value == std::floor(value)) // 7.0 has lost no digits
        return static_cast<std::uint64_t>(value);
    if (!m_value->is_number_unsigned())
        throw error(m_value->is_string() ? "is text, where a whole number is needed"
                                         : "is not an exact whole number from 0");
    return m_value->get<std::uint64_t>();
}

double JsonValue::real() const {
    if (!m_value->is_number() && !m_value->is_null())
        throw error("is not a number");
    return m_value->is_null() ? std::numeric_limits<double>::quiet_NaN() : m_value->get<double>();
}

std::string JsonValue::text() const {
    if (!m_value->is_string())
        throw error("is not text");
    return m_value->get<std::string>();
}

std::vector<std::uint64_t> JsonValue::integers() const {
    std::vector<std::uint64_t> values(size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = (*m_value)[i].is_number_unsigned() ? (*m_value)[i].get<std::uint64_t>() : at(i).integer();
    return values;
}

std::vector<float> JsonValue::reals() const {
    std::vector<float> values(size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = (*m_value)[i].is_number() ? (*m_value)[i].get<double>() : at(i).real();
    return values;
}

std::string JsonValue::where() const {
    return fmt::format("{}: {}", m_file, m_path.empty() ? "the JSON" : m_path);
}

InputError JsonValue::error(std::string_view cause, std::string_view remedy) const {
    return {fmt::format("{} {}", where(), cause), remedy};
}

} // namespace seedbed
