#include "compute/base/settings/toml_value.h"

#include "compute/base/core/number_text.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"

namespace seedbed {
namespace {

std::optional<double> realIn(const toml::node& node) {
    return node.is_number() ? node.value<double>() : std::nullopt;
}

std::optional<std::string> textIn(const toml::node& node) {
    return node.value_exact<std::string>();
}

/// TOML's integers stop at 2^63, so a larger id stands in quotes.
std::optional<std::uint64_t> idIn(const toml::node& node) {
    if (const auto text = textIn(node))
        return parseCount(*text);
    return node.is_integer() ? node.value<std::uint64_t>() : std::nullopt;
}

std::optional<Layer> layerIn(const toml::node& node) {
    const toml::table* fields = node.as_table();
    const auto names = {"volume_id", "layer_id", "axis", "min", "max"};
    if (!fields || fields->size() != names.size() ||
        !std::ranges::all_of(names, [&](const char* name) { return fields->contains(name); }))
        return std::nullopt;
    const auto volume = idIn(fields->at("volume_id"));
    const auto layer = idIn(fields->at("layer_id"));
    const auto axis = textIn(fields->at("axis"));
    const auto min = realIn(fields->at("min"));
    const auto max = realIn(fields->at("max"));
    if (!volume || !layer || !min || !max || (axis != "z" && axis != "r"))
        return std::nullopt;
    return Layer{*volume, *layer, axis == "z" ? Axis::Z : Axis::R, static_cast<float>(*min), static_cast<float>(*max)};
}

/// A flag, a number, a text, or a list of those.
std::optional<std::string> cellIn(const toml::node& node) {
    if (const toml::array* items = node.as_array()) {
        std::vector<std::string> texts;
        for (const toml::node& item : *items) {
            const std::optional<std::string> text = cellIn(item);
            if (!text)
                return std::nullopt;
            texts.push_back(*text);
        }
        return "[" + joined(texts) + "]";
    }
    if (const auto flag = node.value_exact<bool>())
        return toToml(*flag);
    if (const auto integer = node.value_exact<std::int64_t>())
        return toToml(*integer);
    if (const auto real = node.value_exact<double>())
        return toToml(*real);
    const std::optional<std::string> text = textIn(node);
    return text ? std::optional(toToml(*text)) : std::nullopt;
}

std::optional<SettingRow> rowIn(const toml::node& node) {
    if (!node.is_table())
        return std::nullopt;
    SettingRow row;
    for (const auto& [name, value] : *node.as_table()) {
        const std::optional<std::string> cell = cellIn(value);
        if (!cell)
            return std::nullopt;
        row.emplace(name.str(), *cell);
    }
    return row;
}

template <class T>
std::optional<Value> listIn(const toml::node& node, std::optional<T> (*readItem)(const toml::node&)) {
    if (!node.is_array()) {
        const std::optional<T> only = readItem(node);
        return only ? std::optional<Value>(std::vector<T>{*only}) : std::nullopt;
    }
    std::vector<T> items;
    for (const toml::node& element : *node.as_array()) {
        std::optional<T> item = readItem(element);
        if (!item)
            return std::nullopt;
        items.push_back(std::move(*item));
    }
    return items;
}

} // namespace

std::optional<std::size_t> lineOfDeepKey(std::string_view text) {
    std::size_t line = 1, parts = 1;
    char closer = 0; // of the text or comment that is being passed over
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        line += letter == '\n' ? 1 : 0;
        if (letter == '\n' || letter == closer)
            closer = 0;
        else if (closer == '"' && letter == '\\' && !text.substr(i + 1).starts_with('\n'))
            ++i;
        else if (closer == 0 && (letter == '"' || letter == '\'' || letter == '#'))
            closer = letter == '#' ? '\n' : letter;
        if (closer == 0 && (letter == '\n' || letter == ',' || letter == '='))
            parts = 1;
        if (closer == 0 && letter == '.' && ++parts > mostKeyParts)
            return line;
    }
    return std::nullopt;
}

std::optional<Value> fromToml(const SettingInfo& info, const toml::node& node) {
    if (info.optional && (textIn(node) == "auto" || textIn(node) == info.whenUnset))
        return Value();
    switch (info.type) {
    case ValueType::Flag:
        return node.value_exact<bool>();
    case ValueType::Integer:
        return node.is_number() ? node.value<std::int64_t>() : std::nullopt;
    case ValueType::Real:
        return realIn(node);
    case ValueType::Text:
        return textIn(node);
    case ValueType::Reals:
        return listIn(node, realIn);
    case ValueType::Texts:
        return listIn(node, textIn);
    case ValueType::Rows:
        return listIn(node, rowIn);
    case ValueType::Layers:
        break;
    }
    return listIn(node, layerIn);
}

} // namespace seedbed
