#include "compute/base/expression/evaluate.h"
#include "compute/base/expression/tokens.h"
#include "compute/stages/select/select.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace seedbed {
namespace {

struct OwnColumn {
    std::string_view name;
    std::string_view meaning;
    std::string_view otherSpelling;
    bool onlyOfHits = true; ///< a seed's or a particle's has nothing to do with the file's
};

constexpr std::array ownColumns{
    OwnColumn{"layer", "counts the layers from 0", "layer_id for the layer's id", false},
    OwnColumn{"r", "is the distance from the beam in mm", "hypot(x, y) for the radius"},
    OwnColumn{"phi", "is the azimuth from −π to π", "atan2(y, x) for the azimuth"},
    OwnColumn{"eta", "is the hit's pseudorapidity", "the formula in x, y and z for the hit's"},
    OwnColumn{"cell", "is the hit's cell in the grid", "rename that column to have the grid's"}};

bool fileCountsLayersOtherwise(const Dataset& data, const Column& given) {
    const Event& event = *data.fullest;
    const Column* ids = event.hits.find("layer_id");
    bool givesIds = ids != nullptr;
    for (std::size_t layer = 0; layer < data.layout.size(); ++layer) {
        for (std::size_t row = event.layerStarts[layer]; row < event.layerStarts[layer + 1]; ++row) {
            if (given.type() == ColumnType::Text || given.number(row) != static_cast<double>(layer))
                return true;
            givesIds = givesIds && ids->integer(row) == layer;
        }
    }
    // Other events may have other layers.
    for (std::size_t layer = 0; givesIds && layer < data.layout.size(); ++layer)
        if (data.layout[layer].layerId != layer)
            return true;
    return false;
}

bool fileMeansOtherwise(const Dataset& data, std::string_view name) {
    const Column* given = data.fullest ? data.fullest->hits.find(fmt::format("input_{}", name)) : nullptr;
    if (!given)
        return false;
    if (name == "layer")
        return fileCountsLayersOtherwise(data, *given);
    if (name == "cell" || given->type() == ColumnType::Text)
        return true;
    const Table& hits = data.fullest->hits;
    const Column own =
        evaluate(hits, Expression({.columns = hits.schema(), .beam = data.beam}, {"", std::string(name)}));
    constexpr double rounding = 0.01; // as files are written
    for (std::size_t row = 0; row < own.size(); ++row)
        if (std::abs(given->number(row) - own.number(row)) > rounding * std::max(1.0, std::abs(own.number(row))))
            return true;
    return false;
}

std::optional<TextSpan> findName(std::span<const std::string> texts, std::string_view name) {
    for (std::size_t item = 0; item < texts.size(); ++item) {
        try {
            for (const expression::Token& token : expression::splitIntoTokens({"", texts[item]}))
                if (token.kind == expression::Token::Kind::Name && token.word == name)
                    return TextSpan{item, token.span.first, token.span.length};
        } catch (const ExpressionError&) {
            continue; // its own stage reports that
        }
    }
    return std::nullopt;
}

std::vector<std::string> textsOf(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value))
        return {*text};
    const auto* texts = std::get_if<std::vector<std::string>>(&value);
    return texts ? *texts : std::vector<std::string>();
}

} // namespace

std::vector<Problem> findShadowedColumnProblems(const Study& study, const Dataset& data, StageId stage,
                                                std::string_view table) {
    std::vector<Problem> problems;
    for (const auto& [key, value] : study.changes()) {
        const SettingInfo& info = findSetting(key);
        if (info.role != TextRole::Expression || info.stage != stage)
            continue;
        for (const OwnColumn& own : ownColumns)
            if (const std::optional<TextSpan> span = findName(textsOf(value), own.name);
                span && (table == "hits" || !own.onlyOfHits) && fileMeansOtherwise(data, own.name))
                problems.push_back({key,
                                    fmt::format("\"{0}\" is ambiguous: Seedbed's {1}, and the file's column of that "
                                                "name has other values. Write input_{0} for the file's column, or {2}.",
                                                own.name, own.meaning, own.otherSpelling),
                                    Severity::Blocking, span});
    }
    return problems;
}

} // namespace seedbed
