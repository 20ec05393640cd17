#include "compute/analysis/sweep/varied.h"

#include "compute/base/core/number_text.h"
#include "compute/base/core/suggestion.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/run/suited_study.h"
#include "compute/input/simulate/description.h"
#include "compute/input/simulate/layer_cells.h"
#include "compute/stages/misalign/settings.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace seedbed {
namespace {

constexpr std::string_view cellPrefix = "tracks.passes.";
constexpr std::string_view factorSuffix = ".factor";

struct PassCell {
    std::size_t pass = 0;
    std::string name;
    bool isFactor = false;
    const SettingInfo* overridden = nullptr;
};

std::optional<PassCell> cellOf(std::string_view key) {
    if (!key.starts_with(cellPrefix))
        return std::nullopt;
    PassCell cell{.isFactor = key.ends_with(factorSuffix)};
    const char* end = key.data() + key.size() - (cell.isFactor ? factorSuffix.size() : 0);
    const char* dot = std::from_chars(std::min(key.data() + cellPrefix.size(), end), end, cell.pass).ptr;
    if (cell.pass == 0 || dot == end || *dot != '.')
        throw InputError(fmt::format("{} names no cell of a pass", key),
                         "Count the passes from 1, as in tracks.passes.1.min_pt");
    --cell.pass;
    cell.name.assign(dot + 1, end);
    cell.overridden = settingOfPassCell(cell.name);
    if (!cell.overridden)
        throw InputError(fmt::format("A pass has no cell {}", cell.name),
                         suggestion(cell.name, passCellNames(), "Its cells are " + joined(passCellNames())));
    if (cell.isFactor && cell.overridden->type != ValueType::Real)
        throw InputError(fmt::format("{} cannot be multiplied", cell.name), "Leave out .factor");
    return cell;
}

bool isDescribing(std::string_view key, const Study& study) {
    return findSetting(key).onlyFor == InputKind::Example && exampleOf(study);
}

} // namespace

std::string keyOfCell(std::size_t pass, std::string_view name, bool asFactor) {
    return fmt::format("{}{}.{}{}", cellPrefix, pass + 1, name, asFactor ? factorSuffix : "");
}

bool isFactorCell(const SettingInfo& overridden, std::string_view cell) {
    return overridden.type == ValueType::Real && (cell.starts_with("\"x") || cell.starts_with("\"×"));
}

const SettingInfo& settingVariedBy(std::string_view key) {
    const std::optional<PassCell> cell = cellOf(key);
    if (!cell && &findSetting(key) == &settings::exampleLayerValues)
        parseLayerValueKey(key); // refuses a value that no layer has
    return cell ? *cell->overridden : findSetting(key);
}

std::string holderOf(std::string_view key) {
    return std::string(cellOf(key) ? settings::trackPasses.key : key);
}

bool isFactorKey(std::string_view key) {
    return key.starts_with(cellPrefix) && key.ends_with(factorSuffix);
}

Value variedValue(const Study& study, std::string_view key) {
    const std::optional<PassCell> cell = cellOf(key);
    if (!cell)
        return isDescribing(key, study) ? describedValue(study, key) : study.value(key);
    const SettingRows rows = study[settings::trackPasses];
    if (cell->pass >= rows.size())
        return {};
    const Value& usual = study.value(cell->overridden->key);
    const auto entry = rows[cell->pass].find(cell->name);
    if (entry == rows[cell->pass].end())
        return cell->isFactor ? Value(1.0) : usual;
    const std::string_view text = entry->second;
    const auto* unit = std::get_if<double>(&usual);
    if (isFactorCell(*cell->overridden, text)) {
        const std::size_t first = text[1] == 'x' ? 2 : 3;
        const double factor = parseDouble(text.substr(first, text.size() - first - 1), '.').value_or(NAN);
        return cell->isFactor ? Value(factor) : unit ? Value(*unit * factor) : Value();
    }
    if (cell->isFactor)
        return unit ? Value(parseDouble(text, '.').value_or(NAN) / *unit) : Value();
    try {
        return parseValue(cell->overridden->key, text);
    } catch (const InputError&) { // validation says what is wrong with it
        return {};
    }
}

void setVaried(Study& study, std::string_view key, const Value& value) {
    const std::optional<PassCell> cell = cellOf(key);
    if (!cell) {
        study.setValue(key, value);
        const bool losesHits = key == settings::inputEfficiency.key || key == settings::inputSensors.key;
        // The field and the cuts follow the description, and the hits that it records.
        if ((isDescribing(key, study) || (losesHits && exampleOf(study))) && !study.suggested().empty())
            study = suitedTo(study, {.format = *exampleOf(study)});
        return;
    }
    SettingRows rows = study[settings::trackPasses];
    if (cell->pass >= rows.size())
        throw InputError(fmt::format("{} is of a pass that the study lacks", key),
                         fmt::format("Name one from 1 to {}", rows.size()));
    if (std::holds_alternative<Unset>(value))
        rows.edit()[cell->pass].erase(cell->name);
    else
        rows.edit()[cell->pass][cell->name] = cell->isFactor ? "\"x" + toText(value) + '"' : toToml(value);
    study.set(settings::trackPasses, rows);
}

} // namespace seedbed
