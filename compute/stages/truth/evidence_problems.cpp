#include "compute/stages/truth/evidence_problems.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/simulate/description.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

/// What the measurement would be if lengths and momenta were so many times larger.
MeasuredField rescaled(MeasuredField measured, double length, double momentum) {
    measured.tesla *= momentum / length;
    measured.error *= momentum / length;
    measured.pt *= momentum;
    measured.firstRadius *= length;
    return measured;
}

/// The changes of unit that make a plausible tracker of it, such as "input.unit = cm"; empty if none do.
std::vector<std::string> unitsThatFit(const Study& study, const MeasuredField& measured) {
    const double givenLength = millimetresIn(study[settings::inputUnit]);
    const double givenMomentum = gevIn(study[settings::inputMomentumUnit]);
    for (std::size_t length = 0; length < settings::inputUnit.choices.size(); ++length) {
        for (std::size_t momentum = 0; momentum < settings::inputMomentumUnit.choices.size(); ++momentum) {
            const double lengthRatio = millimetresIn(static_cast<LengthUnit>(length)) / givenLength;
            const double momentumRatio = gevIn(static_cast<MomentumUnit>(momentum)) / givenMomentum;
            const MeasuredField other = rescaled(measured, lengthRatio, momentumRatio);
            if (!other.isPlausible() || other.allows(0) || other.firstRadius < narrowestBeamPipe)
                continue;
            std::vector<std::string> changes;
            if (lengthRatio != 1)
                changes.push_back(fmt::format("{}={}", settings::inputUnit.key, settings::inputUnit.choices[length]));
            if (momentumRatio != 1)
                changes.push_back(fmt::format("{}={}", settings::inputMomentumUnit.key,
                                              settings::inputMomentumUnit.choices[momentum]));
            return changes;
        }
    }
    return {};
}

std::optional<Problem> checkUnits(const Study& study, const MeasuredField& measured) {
    const double field = study[settings::field];
    const bool isMeant = study.isGiven(settings::field.key) && field != 0 && measured.allows(field);
    if (measured.isPlausible() || isMeant)
        return std::nullopt;
    const std::vector<std::string> changes = unitsThatFit(study, measured);
    if (changes.empty() && std::abs(measured.tesla) <= strongestTesla)
        return std::nullopt;
    const std::string remedy =
        changes.empty() ? "Check input.unit and input.momentum_unit" : "Set " + joined(changes, " and ");
    return Problem{changes.empty() ? std::string(settings::inputUnit.key) : changes[0].substr(0, changes[0].find('=')),
                   fmt::format("The units seem wrong: tracks of typically {:.3g} GeV would start at r = {:.3g} mm, and "
                               "bend as in {:.4g} T. {}. If the field really is that, give it in booklet.field.",
                               measured.pt, measured.firstRadius, measured.tesla, remedy)};
}

/// Without stated momenta, the detector's size is all that there is to go by.
std::optional<Problem> checkSize(const Study& study, double firstRadius) {
    if ((firstRadius >= narrowestBeamPipe && firstRadius <= widestFirstLayer) || study.isGiven(settings::inputUnit.key))
        return std::nullopt;
    const std::string_view unit = firstRadius > widestFirstLayer         ? "um"
                                  : 10 * firstRadius < narrowestBeamPipe ? "m"
                                                                         : "cm";
    return Problem{std::string(settings::inputUnit.key),
                   fmt::format("The unit seems wrong: the tracks would start at r = {:.3g} mm. Set input.unit={}, or "
                               "input.unit=mm if they really do.",
                               firstRadius, unit)};
}

std::optional<Problem> checkField(const Study& study, const Evidence& evidence) {
    const std::string key(settings::field.key);
    const bool isGiven = study.isGiven(key);
    if (!evidence.unlikeFields.empty())
        return Problem{key, evidence.unlikeFields + " Open them apart, or give the one field to use for all.",
                       isGiven ? Severity::Caution : Severity::Blocking};
    const double field = study[settings::field];
    const MeasuredField& measured = *evidence.field;
    constexpr double fringeTesla = 0.5;
    const bool isInFringe = field == 0 && study.usualValue(key) == Value(0.0) && std::abs(measured.tesla) < fringeTesla;
    if (measured.allows(field) || isInFringe || (!isGiven && field != 0 && measured.isSharp()))
        return std::nullopt;
    if (!isGiven)
        return Problem{key,
                       fmt::format("The true tracks bend as in {:.2f} ± {:.2f} T. That rules out the default of {} T, "
                                   "but is too rough to use. Give the field here.",
                                   measured.tesla, measured.error, field)};
    return Problem{key,
                   fmt::format("The true tracks bend as in {:.2f} T, not {} T, so the seeds' {} will be wrong. Leave "
                               "this setting out, or reset it, to use the field that they show.",
                               measured.tesla, field, measured.allows(-field) ? "charge" : "pT"),
                   Severity::Caution};
}

std::optional<Problem> checkBeam(const Study& study, BeamOffset offset) {
    constexpr double harmless = 1; // in mm, within the default cuts on d0 and the vertex
    if (std::hypot(offset.x, offset.y) <= harmless)
        return std::nullopt;
    const std::vector<double> beam = study[settings::inputBeam];
    return Problem{std::string(settings::inputBeam.key),
                   fmt::format("The true tracks come from x = {0:.2f}, y = {1:.2f} mm, not from the beam. Set "
                               "input.beam={0:.2f},{1:.2f}, or input.beam={2},{3} if they are meant to be displaced.",
                               beam[0] + offset.x, beam[1] + offset.y, beam[0], beam[1]),
                   study.isGiven(settings::inputBeam.key) ? Severity::Caution : Severity::Blocking};
}

/// Its truth and units are right by construction, however odd its design, and its field is known.
std::vector<Problem> findExampleMismatches(const Study& study, const Evidence& evidence) {
    std::vector<Problem> problems;
    const double simulated = std::get<double>(describedValue(study, settings::exampleField.key));
    if (const double field = study[settings::field]; study.isGiven(settings::field.key) && field != simulated)
        problems.push_back({std::string(settings::field.key),
                            fmt::format("The example is simulated in {} T, not {} T, so charges or pT will be wrong. "
                                        "Leave this setting out, or reset it, to follow example.field.",
                                        simulated, field),
                            Severity::Caution});
    if (evidence.beam && study.isGiven(settings::inputBeam.key))
        if (std::optional<Problem> ofBeam = checkBeam(study, *evidence.beam))
            problems.push_back(std::move(*ofBeam));
    return problems;
}

} // namespace

std::vector<Problem> findEvidenceProblems(const Study& study, const Evidence& evidence) {
    if (exampleOf(study))
        return findExampleMismatches(study, evidence);
    std::vector<Problem> problems;
    problems.reserve(evidence.contradictions.size());
    for (const std::string& contradiction : evidence.contradictions)
        problems.push_back({std::string(settings::truthCheck.key), contradiction,
                            study[settings::truthCheck] ? Severity::Blocking : Severity::Caution});
    if (!problems.empty())
        return problems;
    if (evidence.estimatesMomenta && fieldOf(study) == 0)
        for (const auto& [cut, open] : {std::pair(&settings::truthMinPt, 0.0), {&settings::truthMaxPt, infinity}})
            if (study[*cut] != open)
                problems.push_back({std::string(cut->key),
                                    fmt::format("The input states no momenta, and without a field the hits do not show "
                                                "them. Set this to {}, or add the particles file.",
                                                open)});
    std::optional<Problem> ofScale = evidence.field             ? checkUnits(study, *evidence.field)
                                     : evidence.firstBentRadius ? checkSize(study, *evidence.firstBentRadius)
                                                                : std::nullopt;
    if (!ofScale && evidence.field)
        ofScale = checkField(study, evidence);
    if (ofScale)
        problems.push_back(std::move(*ofScale));
    if (evidence.beam && !anyBlocking(problems))
        if (std::optional<Problem> ofBeam = checkBeam(study, *evidence.beam))
            problems.push_back(std::move(*ofBeam));
    return problems;
}

} // namespace seedbed
