#include "compute/input/columns/particle_columns.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/columns/pdg_codes.h"
#include "compute/input/events/file_events.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

#include <numbers>

namespace seedbed {
namespace {

enum class Dimension { Momentum, Length, Angle, None };

struct ParticleQuantity {
    std::string name;
    Dimension dimension;
    std::vector<std::string> spellings; ///< without underscores, the best first
};

std::vector<ParticleQuantity> particleQuantities(RowKind rows) {
    using enum Dimension;
    std::vector<ParticleQuantity> all{{"pt", Momentum, {"pt", "ptrans", "transversemomentum"}},
                                      {"p", Momentum, {"p", "ptot", "momentum"}},
                                      {"eta", None, {"eta", "pseudorapidity"}},
                                      {"theta", Angle, {"theta"}},
                                      {"phi", Angle, {"phi", "phi0"}},
                                      {"q", None, {"q", "charge"}}};
    if (rows == RowKind::Particle)
        all.push_back({"nhits", None, {"nhits"}});
    for (const std::string axis : {"x", "y", "z"}) {
        all.push_back(
            {"p" + axis, Momentum, {"p" + axis, "p" + axis + "0", "momentum" + axis, "mom" + axis, "tp" + axis}});
        all.push_back({"v" + axis, Length, {"v" + axis, "vertex" + axis, "vtx" + axis, axis + "vtx", "prod" + axis}});
        if (rows == RowKind::Particle)
            all.back().spellings.insert(all.back().spellings.end(), {axis + "0", axis});
    }
    return all;
}

struct NamedUnit {
    std::string_view ending;
    Dimension dimension;
    double size;
};

constexpr std::array namedUnits{NamedUnit{"gev", Dimension::Momentum, 1},
                                NamedUnit{"gevc", Dimension::Momentum, 1},
                                NamedUnit{"mev", Dimension::Momentum, 1e-3},
                                NamedUnit{"mevc", Dimension::Momentum, 1e-3},
                                NamedUnit{"tev", Dimension::Momentum, 1e3},
                                NamedUnit{"kev", Dimension::Momentum, 1e-6},
                                NamedUnit{"mm", Dimension::Length, 1},
                                NamedUnit{"cm", Dimension::Length, 10},
                                NamedUnit{"m", Dimension::Length, 1e3},
                                NamedUnit{"um", Dimension::Length, 1e-3},
                                NamedUnit{"µm", Dimension::Length, 1e-3},
                                NamedUnit{"rad", Dimension::Angle, 1},
                                NamedUnit{"deg", Dimension::Angle, std::numbers::pi / 180},
                                NamedUnit{"e", Dimension::None, 1}};

/// Words that only say that a value is the true one. A column of hits whose name was taken starts with the last.
constexpr std::array<std::string_view, 13> truthWords{"mcparticles", "mcparticle", "particles", "particle", "part",
                                                      "truth",       "true",       "mc",        "gen",      "sim",
                                                      "initial",     "track",      "input"};

struct NameMatch {
    int extraWords = 0;
    std::optional<double> unit;
};

/// Whether a name without underscores is this spelling, as "px", "truepx" and "pxmcmev" are.
std::optional<NameMatch> matchName(std::string_view name, std::string_view spelling, Dimension dimension) {
    NameMatch match;
    const auto skipTruthWord = [&] {
        const auto word =
            std::ranges::find_if(truthWords, [&](std::string_view some) { return name.starts_with(some); });
        if (word != truthWords.end()) {
            name.remove_prefix(word->size());
            match.extraWords += *word == "input" ? 2 : 1;
        }
    };
    skipTruthWord();
    if (!name.starts_with(spelling))
        return std::nullopt;
    name.remove_prefix(spelling.size());
    skipTruthWord();
    for (const NamedUnit& unit : namedUnits)
        if (unit.dimension == dimension && name == unit.ending)
            match.unit = unit.size;
    return name.empty() || match.unit ? std::optional(match) : std::nullopt;
}

template <class Formula>
void deriveColumn(Table& table, const char* name, const char* from, const char* andFrom, const Formula& formula) {
    if (table.find(name) || !table.find(from) || !table.find(andFrom))
        return;
    const Column one = table[from], other = table[andFrom];
    std::vector<float> values(one.size());
    for (std::size_t row = 0; row < values.size(); ++row)
        values[row] = formula(one.number(row), other.number(row));
    table.set(name, std::move(values));
}

/// Leaves `px`, `py` and `pz`, or else `pt` and `eta`, where any two of the momentum's sizes and angles give them.
void completeMomenta(Table& table) {
    if (table.find("px") && table.find("py") && table.find("pz"))
        return;
    deriveColumn(table, "pt", "px", "py", [](double px, double py) { return std::hypot(px, py); });
    deriveColumn(table, "eta", "theta", "theta", [](double theta, double) { return -std::log(std::tan(theta / 2)); });
    deriveColumn(table, "pt", "p", "eta", [](double p, double eta) { return p / std::cosh(eta); });
    deriveColumn(table, "pt", "p", "pz", [](double p, double pz) { return std::sqrt((p - pz) * (p + pz)); });
    deriveColumn(table, "eta", "pz", "pt", [](double pz, double pt) { return std::asinh(pz / pt); });
    deriveColumn(table, "pz", "pt", "eta", [](double pt, double eta) { return pt * std::sinh(eta); });
}

/// For each particle, the row with the largest momentum. Rows with none, which some programs write as 0, are no use.
std::map<std::uint64_t, std::uint32_t> fastestRows(const Table& rows) {
    std::vector<double> squares(rows.rowCount());
    for (const char* name : rows.find("px") ? std::vector{"px", "py", "pz"} : std::vector{rows.find("pt") ? "pt" : "p"})
        if (const Column* column = rows.find(name))
            for (std::size_t row = 0; row < squares.size(); ++row)
                squares[row] += column->number(row) * column->number(row);
    std::map<std::uint64_t, std::uint32_t> fastest;
    const Column& ids = rows["particle_id"];
    for (std::uint32_t row = 0; row < squares.size(); ++row) {
        if (!(ids.number(row) >= 0) || !(squares[row] > 0) || !std::isfinite(squares[row]))
            continue;
        if (std::uint32_t& best = fastest.try_emplace(ids.integer(row), row).first->second;
            squares[row] > squares[best])
            best = row;
    }
    return fastest;
}

/// Id 0 may be noise, whose rows agree on nothing.
bool isOnePerParticle(const Column& column, const Column& ids, const std::map<std::uint64_t, std::uint32_t>& chosen) {
    for (std::size_t row = 0; row < column.size(); ++row)
        if (const auto found = chosen.find(ids.integer(row));
            found != chosen.end() && ids.number(row) > 0 &&
            std::abs(column.number(row) - column.number(found->second)) > 0)
            return false;
    return true;
}

/// Whether the name is that of a time, a mass, a weight or a place.
bool namesNoMomentum(const std::string& name) {
    constexpr std::array<std::string_view, 9> whole{"t", "t0", "vt", "m", "w", "r", "vr", "d0", "z0"};
    return std::ranges::find(whole, name) != whole.end() ||
           containsAny(name, {"time", "mass", "weight", "vertex", "vtx", "radius", "length", "charge", "perigee"});
}

} // namespace

ParticleColumns::ParticleColumns(std::span<const std::string> names, RowKind rows) {
    const std::vector<std::string> joinedUp = mapped(names, withoutUnderscores);
    for (const ParticleQuantity& quantity : particleQuantities(rows)) {
        int best = std::numeric_limits<int>::max();
        for (int spelling = 0; spelling < std::ssize(quantity.spellings); ++spelling) {
            for (std::size_t i = 0; i < names.size(); ++i) {
                const auto match = matchName(joinedUp[i], quantity.spellings[spelling], quantity.dimension);
                if (const int rank = match ? 8 * spelling + match->extraWords : best; rank < best) {
                    best = rank;
                    m_columns[quantity.name] = {names[i], match->unit};
                }
            }
        }
    }
    // Beside hits, px and py alone are more likely a pixel's column and row.
    if (rows == RowKind::Hit && !(m_columns.contains("px") && m_columns.contains("py") && m_columns.contains("pz")))
        std::erase_if(m_columns, [](const auto& entry) { return entry.first == "px" || entry.first == "py"; });
    if (m_columns.contains("q"))
        return;
    for (const char* spelling : {"pdg", "pdgid", "pdgcode", "pdgencoding", "pid", "type", "typeid", "ptype", "species"})
        for (std::size_t i = 0; i < names.size(); ++i)
            if (matchName(joinedUp[i], spelling, Dimension::None))
                m_codes.push_back(names[i]);
}

std::vector<std::string> ParticleColumns::names() const {
    return mapped(m_columns, [](const auto& entry) { return entry.second.column; });
}

bool ParticleColumns::givesMomenta() const {
    const auto has = [&](const char* name) { return m_columns.contains(name); };
    return (has("px") && has("py")) || has("pt") || (has("p") && (has("eta") || has("theta") || has("pz")));
}

std::optional<std::string> ParticleColumns::missingComponent() const {
    if (m_columns.contains("px") == m_columns.contains("py") || givesMomenta())
        return std::nullopt;
    return m_columns.contains("px") ? "py" : "px";
}

std::vector<std::string> ParticleColumns::unexplainedIn(const Table& rows) const {
    const std::vector<std::string> known = names();
    std::vector<std::string> others;
    for (const auto& [name, column] : rows.columns())
        if (std::ranges::find(known, name) == known.end() && !namesNoMomentum(name) && holdsAFraction(column))
            others.push_back(name);
    return others;
}

Table ParticleColumns::inUsualUnits(const Table& rows, const Study& study) const {
    const double momentumUnit = gevIn(study[settings::inputMomentumUnit]);
    Table table{{"particle_id", rows["particle_id"]}};
    for (const auto& [name, found] : m_columns) {
        const Column& column = rows[found.column];
        if (name.starts_with('v') && !found.unit)
            table.set(name, inMillimetres(column, study));
        else if (const double unit = found.unit.value_or(name.starts_with('p') && name != "phi" ? momentumUnit : 1);
                 unit != 1)
            table.set(name, mapped(column.numbers(), [&](double value) -> float { return value * unit; }));
        else
            table.set(name, toReals(column));
    }
    // A name such as pid may also be that of another numbering.
    const auto codes = std::ranges::find_if(m_codes, [&](const std::string& name) {
        return name.find("pdg") != std::string::npos || looksLikePdgCodes(rows[name]);
    });
    if (codes != m_codes.end())
        table.set("q", chargesOfPdgCodes(rows[*codes]));
    return table;
}

void ParticleColumns::requireRadians(const Table& particles, const std::string& file) const {
    const bool hasAzimuth = particles.find("px") && particles.find("py");
    const bool hasSlope = particles.find("eta") || (hasAzimuth && particles.find("pz"));
    for (const auto& [name, most, isUsed] :
         {std::tuple("theta", 3.15, !hasSlope), std::tuple("phi", 6.3, !hasAzimuth)}) {
        const Column* column = particles.find(name);
        if (!column || !isUsed || m_columns.at(name).unit)
            continue;
        std::size_t tooLarge = 0; // a few may only stand for "unknown"
        for (const double angle : column->numbers())
            tooLarge += std::abs(angle) > most && std::abs(angle) <= 360 ? 1 : 0;
        if (4 * tooLarge > column->size())
            throw InputError({file}, fmt::format("{} is too large for radians, and seems to be in degrees", name),
                             fmt::format("If so, rename the column {}_deg", name));
    }
}

Table ParticleColumns::describe(const Table& rows, const std::string& file, const Study& study) const {
    Table table = inUsualUnits(rows, study);
    requireRadians(table, file);
    completeMomenta(table);
    return describeParticles(table, beamOf(study));
}

Table ParticleColumns::describeFromHits(const Table& rows, const std::string& file, const Study& study) const {
    const Table all = inUsualUnits(rows, study);
    const std::map<std::uint64_t, std::uint32_t> fastest = fastestRows(all);
    const std::vector<std::uint32_t> picked = mapped(fastest, [](const auto& entry) { return entry.second; });
    const auto isTheParticles = [&](const Column& column) {
        return isOnePerParticle(column, all["particle_id"], fastest);
    };
    // Scattering changes a true slope from hit to hit, but one under a bare name may be that of the hit's position.
    const auto isTrueSlope = [&](const std::string& name) {
        return (name == "eta" || name == "theta") && m_columns.at(name).column != name &&
               m_columns.at(name).column != "input_" + name;
    };
    Table table;
    for (const auto& [name, column] : all.columns())
        if ((name.starts_with('p') && name != "phi") || isTrueSlope(name) || isTheParticles(column))
            table.set(name, column.gather(picked));
    requireRadians(table, file);
    completeMomenta(table);
    Table described = describeParticles(table, beamOf(study));
    if (all.find("px") && !isTheParticles(all["px"])) // the field has turned it since the vertex
        described.set("phi", std::vector(picked.size(), std::numeric_limits<float>::quiet_NaN()));
    return described;
}

std::optional<std::string> findFitColumn(const TableHeader& header) {
    const auto found = std::ranges::find_if(header.names, [](const std::string& name) {
        return name == "d0" ||
               containsAny(name, {"chi2", "chisq",    "ndf",  "ndof",   "sigma",    "err",    "cov",  "var_",
                                  "pull", "residual", "qop",  "qoverp", "majority", "purity", "hole", "outlier",
                                  "fit",  "reco",     "seed", "match",  "fake",     "quality"});
    });
    return found == header.names.end() ? std::nullopt : std::optional(*found);
}

} // namespace seedbed
