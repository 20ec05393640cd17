#include "compute/input/columns/column_guess.h"

#include "compute/base/core/text.h"
#include "compute/base/expression/evaluate.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/columns/hit_roles.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace seedbed {
namespace {

using Words = std::initializer_list<std::string_view>;
using Coordinates = std::array<std::string, 3>; ///< columns or expressions

/// Whether one of the words stands whole between the name's underscores.
bool hasWord(const std::string& name, Words words) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return containsAny("_" + name + "_", {fmt::format("_{}_", word)}); });
}

bool holdsNumbers(const Table& sample, const std::string& name) {
    return sample.find(name) && sample[name].type() != ColumnType::Text;
}

/// `pattern` is the name without its x.
int likenessToPosition(const std::string& pattern) {
    if (hasWord(pattern, {"p", "tp", "v", "d", "e", "s", "n", "l"}) ||
        containsAny(pattern, {"mom", "err", "sig", "var", "cov", "loc", "dir", "vert", "vtx", "size", "delta"}))
        return 0;
    if (containsAny(pattern, {"true", "truth", "mc", "sim"}))
        return 1;
    return containsAny(pattern, {"pos", "glob", "hit", "coord"}) ? 3 : 2;
}

/// Three names that differ only in an x, a y and a z, such as PosX, PosY and PosZ.
std::optional<Coordinates> cartesianColumns(const Table& sample) {
    std::optional<Coordinates> best;
    int bestLikeness = 0;
    for (const auto& [name, column] : sample.columns()) {
        for (std::size_t at = name.find('x'); at != std::string::npos; at = name.find('x', at + 1)) {
            Coordinates names{name, name, name};
            names[1][at] = 'y';
            names[2][at] = 'z';
            const int likeness = likenessToPosition(std::string(name).erase(at, 1));
            if (likeness > bestLikeness &&
                std::ranges::all_of(names, [&](const std::string& some) { return holdsNumbers(sample, some); })) {
                best = names;
                bestLikeness = likeness;
            }
        }
    }
    return best;
}

std::optional<std::string> numbersCalled(const Table& sample, Words words) {
    for (const auto& [name, column] : sample.columns())
        if (hasWord(name, words) && holdsNumbers(sample, name))
            return name;
    return std::nullopt;
}

std::optional<Coordinates> cylindricalColumns(const Table& sample) {
    const auto r = numbersCalled(sample, {"r", "rho", "radius"}), phi = numbersCalled(sample, {"phi", "azimuth"}),
               z = numbersCalled(sample, {"z"});
    if (!r || !phi || !z)
        return std::nullopt;
    const Column angles = toReals(sample[*phi]);
    const bool inDegrees =
        hasWord(*phi, {"deg", "degrees"}) || std::ranges::any_of(angles.values<float>(), [](float angle) {
            return std::abs(angle) > 2 * std::numbers::pi + 0.1;
        });
    const std::string angle = quotedName(*phi) + (inDegrees ? " * pi / 180" : "");
    return Coordinates{fmt::format("{} * cos({})", quotedName(*r), angle),
                       fmt::format("{} * sin({})", quotedName(*r), angle), *z};
}

/// The first three columns that hold fractions, or that are all there is.
std::optional<Coordinates> firstRealColumns(const Table& sample) {
    std::vector<std::string> names;
    for (const auto& [name, column] : sample.columns()) {
        if (holdsAFraction(column) || (sample.columns().size() == 3 && holdsNumbers(sample, name)))
            names.push_back(name);
    }
    return names.size() < 3 ? std::nullopt : std::optional(Coordinates{names[0], names[1], names[2]});
}

std::optional<LengthUnit> unitInName(const std::string& name) {
    using enum LengthUnit;
    using Spelling = std::pair<std::string_view, LengthUnit>;
    for (const auto& [word, unit] : {Spelling{"mm", Millimetre},
                                     {"cm", Centimetre},
                                     {"m", Metre},
                                     {"um", Micrometre},
                                     {"µm", Micrometre},
                                     {"μm", Micrometre}})
        if (containsAny(name + " ", {fmt::format("_{} ", word), fmt::format("_{}` ", word)}))
            return unit;
    return std::nullopt;
}

/// Trackers start between 5 mm and 1 m from the beam, and most of those with barrels between 15 and 50 mm.
LengthUnit unitBySize(const Table& sample, const Coordinates& coordinates) {
    const auto valuesOf = [&](const std::string& text) {
        return toReals(sample.find(text) ? sample[text]
                                         : evaluate(sample, Expression({.columns = sample.schema()}, {"", text})));
    };
    const Column x = valuesOf(coordinates[0]), y = valuesOf(coordinates[1]);
    std::vector<double> radii;
    for (std::size_t row = 0; row < x.size(); ++row)
        if (const double r = std::hypot(x.number(row), y.number(row)); std::isfinite(r))
            radii.push_back(r);
    if (radii.empty())
        return LengthUnit::Millimetre;
    std::ranges::sort(radii);
    const double inner = radii[radii.size() / 200], outer = radii.back();
    if (inner > 5000)
        return LengthUnit::Micrometre;
    if (inner > 0.015 && outer < 3)
        return LengthUnit::Metre;
    return inner > 1.5 && inner < 5 ? LengthUnit::Centimetre : LengthUnit::Millimetre;
}

bool suggestsRole(const std::string& name, std::string_view role) {
    if (role == "event")
        return containsAny(name, {"event", "evt"}) || hasWord(name, {"ev", "evid", "iev"});
    if (role == "volume_id")
        return containsAny(name, {"volume", "volid", "subdet", "endcap"}) || hasWord(name, {"vol"});
    if (role == "layer_id")
        return containsAny(name, {"layer", "plane", "station", "padrow"}) || hasWord(name, {"lay", "lyr"});
    if (role == "module_id")
        return containsAny(name, {"module", "sensor"}) || hasWord(name, {"mod"});
    if (role == "particle_id")
        return containsAny(name, {"particle", "track", "trk", "barcode"}) &&
               !containsAny(name, {"type", "pdg", "_id_", "barcode_"});
    return role == "hit_id" && (name == "id" || containsAny(name, {"hitn", "hit_n", "hit_ind", "hitind"}));
}

void guessPositions(Study& study, const TableFile& file, const Table& sample) {
    Coordinates known;
    const std::span roles = std::span(hitRoles()).subspan(1, 3);
    std::ranges::transform(roles, known.begin(),
                           [&](const HitRole& role) { return role.recognisedIn(file).value_or(""); });
    std::optional<Coordinates> guess = known;
    if (!std::ranges::all_of(known, [&](const std::string& name) { return holdsNumbers(sample, name); }))
        guess = std::nullopt;
    for (const auto attempt : {cartesianColumns, cylindricalColumns, firstRealColumns})
        guess = guess ? guess : attempt(sample);
    if (!guess)
        return;
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (!study[*roles[i].setting] && (*guess)[i] != known[i])
            study.set(*roles[i].setting, (*guess)[i]);
    const std::optional<LengthUnit> named = unitInName(guess->front());
    if (!study.changes().contains(settings::inputUnit.key) && (named || *guess != known))
        study.set(settings::inputUnit, named ? *named : unitBySize(sample, *guess));
}

} // namespace

Table sampleOf(const TableFile& file) {
    return file.readFirst(sampleRows, [](const std::string&) { return ReadAs::Any; }).table;
}

Study withGuessedColumns(Study study, const TableFile& file, const Table& sample) {
    guessPositions(study, file, sample);
    const auto columnOf = [&](const HitRole& role) {
        return study[*role.setting] ? study[*role.setting] : role.recognisedIn(file);
    };
    const auto isFree = [&](const std::string& name) {
        return std::ranges::none_of(hitRoles(), [&](const HitRole& role) { return columnOf(role) == name; });
    };
    for (const HitRole& role : hitRoles()) {
        for (const auto& [name, column] : sample.columns()) {
            const bool fits =
                isInteger(column.type()) || (column.type() == ColumnType::Text && role.kind == ReadAs::Label);
            if (fits && suggestsRole(name, role.name) && !columnOf(role) && isFree(name))
                study.set(*role.setting, name);
        }
    }
    if (!file.has("geometry_id") && std::ranges::none_of(hitRoles(), [&](const HitRole& role) {
            return (role.name == "layer_id" || role.name == "volume_id") && columnOf(role);
        }))
        study.set(settings::inputInferLayers, true);
    return study;
}

std::string asSetOptions(const Study& guessed, const Study& study) {
    std::vector<std::string> options;
    for (const std::string& key : differingKeys(guessed, study))
        options.push_back("--set " + shellQuoted(key + "=" + toText(guessed.value(key))));
    return joined(options, " ");
}

} // namespace seedbed
