#include "compute/base/settings/value_text.h"

#include "compute/base/core/number_text.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/toml_value.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

std::optional<Value> parseAsToml(const SettingInfo& info, std::string_view text) {
    if (lineOfDeepKey(text))
        return std::nullopt;
    try {
        const toml::table parsed = toml::parse(fmt::format("value = {}", text));
        return parsed.size() == 1 ? fromToml(info, parsed.at("value")) : std::nullopt;
    } catch (const toml::parse_error&) {
        return std::nullopt;
    }
}

std::optional<Value> parseUnquoted(const SettingInfo& info, std::string_view text) {
    const bool bracketed = text.starts_with('[') && text.ends_with(']');
    switch (info.type) {
    case ValueType::Real:
        return parseDouble(text, '.'); // TOML refuses ".5" and "5.", which people type
    case ValueType::Text:
        return std::string(text);
    case ValueType::Reals:
    case ValueType::Rows:
        return parseAsToml(info, fmt::format("[{}]", text));
    case ValueType::Texts:
        if (info.role == TextRole::Path)
            return std::vector{std::string(text)};
        return splitOutsideBrackets(bracketed ? trimmed(text.substr(1, text.size() - 2)) : text, ',');
    default:
        return std::nullopt;
    }
}

std::string tomlOf(Unset /*unset*/) {
    return "\"auto\"";
}

std::string tomlOf(const std::string& text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\')
            quoted += {'\\', letter};
        else if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f')
            quoted += fmt::format("\\u{:04x}", static_cast<int>(letter));
        else
            quoted += letter;
    }
    return quoted + '"';
}

std::string tomlOf(const Layer& layer) {
    const auto id = [](std::uint64_t number) {
        return number >> 63 ? fmt::format("\"{}\"", number) : std::to_string(number);
    };
    return fmt::format("{{ volume_id = {}, layer_id = {}, axis = \"{}\", min = {}, max = {} }}", id(layer.volumeId),
                       id(layer.layerId), nameOf(layer.axis), layer.min, layer.max);
}

std::string tomlOf(const SettingRow& row) {
    std::vector<std::string> cells;
    for (const auto& [name, text] : row)
        cells.push_back(fmt::format("{} = {}", tomlKey(name), text));
    return row.empty() ? "{}" : fmt::format("{{ {} }}", joined(cells));
}

template <class Number>
    requires std::is_arithmetic_v<Number>
std::string tomlOf(Number number) {
    return fmt::format("{}", number);
}

template <class T>
std::string tomlOf(const std::vector<T>& items) {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const T& item : items)
        texts.push_back(tomlOf(item));
    if constexpr (std::is_same_v<T, Layer> || std::is_same_v<T, SettingRow>)
        return items.empty() ? "[]" : fmt::format("[\n  {}\n]", joined(texts, ",\n  "));
    return fmt::format("[{}]", joined(texts));
}

std::string tomlOf(const SettingRows& rows) {
    return tomlOf(std::vector<SettingRow>(rows.begin(), rows.end()));
}

std::string describeRange(const SettingInfo& info) {
    const auto [low, high, aboveLow] = info.range;
    const bool hasLow = low > Range().low;
    const bool hasHigh = high < Range().high;
    const std::string unit = info.unit.empty() ? "" : fmt::format(" {}", info.unit);
    if (hasLow && hasHigh)
        return aboveLow ? fmt::format(" above {} and up to {}{}", low, high, unit)
                        : fmt::format(" from {} to {}{}", low, high, unit);
    if (hasLow)
        return fmt::format(" {} {}{}", aboveLow ? "above" : "of at least", low, unit);
    if (hasHigh)
        return fmt::format(" of at most {}{}", high, unit);
    return unit.empty() ? "" : fmt::format(" in{}", unit);
}

std::string describeType(const SettingInfo& info) {
    const auto listed = [](const std::vector<std::string_view>& words) {
        return joined(std::vector<std::string>(words.begin(), words.end()));
    };
    switch (info.type) {
    case ValueType::Flag:
        return "true or false";
    case ValueType::Integer:
        return "a whole number" + describeRange(info);
    case ValueType::Real:
        return "a number" + describeRange(info);
    case ValueType::Reals:
        return fmt::format("[{}] as numbers{}", listed(info.parts), describeRange(info));
    case ValueType::Texts:
        return info.role == TextRole::Path ? "a list of paths" : "a list of expressions";
    case ValueType::Layers:
        return "a list of { volume_id, layer_id, axis, min, max }";
    case ValueType::Rows:
        return "a list of rows such as { name = value, … }";
    case ValueType::Text:
        break;
    }
    constexpr std::array roles{"text", "an expression", "a path", "a size such as \"2 GiB\""};
    return info.choices.empty() ? roles.at(static_cast<std::size_t>(info.role)) : "one of " + listed(info.choices);
}

} // namespace

std::vector<std::string> splitOutsideBrackets(std::string_view text, char separator) {
    std::vector<std::string> items;
    int depth = 0;
    char quote = 0;
    std::size_t start = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (quote)
            quote = letter == quote ? '\0' : quote;
        else if (letter == '"' || letter == '\'' || letter == '`')
            quote = letter;
        else if (letter == '(' || letter == '[')
            ++depth;
        else if (letter == ')' || letter == ']')
            --depth;
        else if (letter == separator && depth == 0)
            items.emplace_back(trimmed(text.substr(start, i - start))), start = i + 1;
    }
    if (!text.empty())
        items.emplace_back(trimmed(text.substr(start)));
    return items;
}

Value parseValue(std::string_view key, std::string_view text) {
    const SettingInfo& info = findSetting(key);
    text = trimmed(text);
    if (info.optional && (text.empty() || text == "auto" || text == info.whenUnset))
        return {};
    std::optional<Value> value = parseAsToml(info, text);
    if (!value)
        value = parseUnquoted(info, text);
    if (!value)
        throw unsuitableValue(info, key, text);
    return *value;
}

std::string toText(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value))
        return *text;
    return std::holds_alternative<Unset>(value) ? "auto" : toToml(value);
}

std::string toToml(const Value& value) {
    return std::visit([](const auto& held) { return tomlOf(held); }, value);
}

std::string tomlKey(const std::string& name) {
    const bool bare = std::ranges::all_of(lowerCase(name), [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
    });
    return bare ? name : toToml(name);
}

std::string describeValue(const SettingInfo& info, const Value& value) {
    if (std::holds_alternative<Unset>(value))
        return std::string(info.whenUnset);
    const std::string text = toText(value);
    return text.empty() || text == "[]" ? "none" : text;
}

std::vector<double> numbersIn(const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return {static_cast<double>(*integer)};
    if (const auto* real = std::get_if<double>(&value))
        return {*real};
    const auto* reals = std::get_if<std::vector<double>>(&value);
    return reals ? *reals : std::vector<double>();
}

std::string describeAllowed(const SettingInfo& info) {
    return describeType(info) + (info.optional ? ", or auto" : "");
}

InputError unsuitableValue(const SettingInfo& info, std::string_view key, std::string_view text) {
    return {fmt::format("{} cannot be '{}'", key, text), fmt::format("Give {}", describeAllowed(info))};
}

} // namespace seedbed
