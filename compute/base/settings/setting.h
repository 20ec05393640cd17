#pragma once

#include "compute/base/settings/layout.h"
#include "compute/base/settings/setting_rows.h"
#include "compute/base/settings/stage_id.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace seedbed {

/// The value of a setting that is left to the program.
using Unset = std::monostate;
using Value = std::variant<Unset, bool, std::int64_t, double, std::string, std::vector<double>,
                           std::vector<std::string>, Layout, SettingRows>;

/// In the order of Value's alternatives. A choice is Text with `choices`.
enum class ValueType { Flag = 1, Integer, Real, Text, Reals, Texts, Layers, Rows };

/// What a text setting holds, which decides its editor and how it is stored.
enum class TextRole { Plain, Expression, Path, Bytes };

/// Where hits come from.
enum class InputKind { Files, Example };

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Both ends are allowed, unless `aboveLow` says otherwise. Infinity is allowed only where it is an end.
struct Range {
    double low = std::numeric_limits<double>::lowest();
    double high = std::numeric_limits<double>::max();
    bool aboveLow = false;
};

struct Slider {
    double low = 0;
    double high = 0;
    bool logarithmic = false;
};

/// All that forms, tooltips, validation, `--set`, study files and the manual know about a setting.
struct SettingInfo {
    std::string_view key; ///< one that ends in ".*" stands for any name there, as `define.*` does
    StageId stage;
    std::string_view label;
    std::string_view group; ///< the heading that it stands under in a form
    std::string_view unit;
    Range range; ///< of a number, or of each number in a list
    std::optional<Slider> slider;
    std::vector<std::string_view> choices; ///< for an enum, in the order of its values
    std::vector<std::string_view> parts;   ///< names the entries of a list of fixed length
    TextRole role = TextRole::Plain;
    std::string_view whenUnset = "auto"; ///< what an optional setting means without a value
    bool rare = false;                   ///< forms fold it away
    /// The key of a later stage's setting that this one's value can refer to. An edit there then reruns this stage.
    std::string_view refersTo;

    // These three are for the input stage.
    std::optional<InputKind> onlyFor; ///< it has no effect on the other kind
    bool ofFiles = false;             ///< it describes the files that it came with, so other data does not inherit it
    bool changesParsing = true;       ///< if not, parsed files are taken from the cache whatever its value

    std::string_view help;

    // These follow from the Setting's type and default.
    ValueType type = ValueType::Text;
    bool optional = false;
    Value defaultValue;

    bool isFamily() const { return key.ends_with(".*"); }
};

namespace detail {

template <class T>
struct Stored {
    using Type = std::conditional_t<std::is_enum_v<T>, std::string, T>;
    static constexpr bool optional = false;
};

template <class T>
struct Stored<std::optional<T>> : Stored<T> {
    static constexpr bool optional = true;
};

void declare(const SettingInfo& info);
void orderStages(std::vector<StageId> order);

} // namespace detail

/// Declares a setting, and reads it with its type: `study[settings::gridBins]`.
///
/// Define one as an `inline const` in its stage's settings.h, with the others of its section. T is one of Value's
/// alternatives, an enum, or a std::optional of an alternative.
template <class T>
class Setting : public SettingInfo {
public:
    Setting(const T& initial, SettingInfo info) : SettingInfo(std::move(info)) {
        type = static_cast<ValueType>(Value(typename detail::Stored<T>::Type()).index());
        optional = detail::Stored<T>::optional;
        defaultValue = toValue(initial);
        detail::declare(*this);
    }
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;

    Value toValue(const T& value) const {
        if constexpr (std::is_enum_v<T>)
            return std::string(choices.at(static_cast<std::size_t>(value)));
        else if constexpr (detail::Stored<T>::optional)
            return value ? Value(*value) : Value();
        else
            return value;
    }

    T fromValue(const Value& value) const {
        if constexpr (std::is_enum_v<T>)
            return static_cast<T>(std::ranges::find(choices, std::get<std::string>(value)) - choices.begin());
        else if constexpr (detail::Stored<T>::optional)
            return std::holds_alternative<Unset>(value) ? T() : T(std::get<typename T::value_type>(value));
        else
            return std::get<T>(value);
    }
};

/// Every setting, by stage and then as declared.
const std::vector<const SettingInfo*>& allSettings();

/// Throws an InputError that suggests the nearest key.
const SettingInfo& findSetting(std::string_view key);

} // namespace seedbed
