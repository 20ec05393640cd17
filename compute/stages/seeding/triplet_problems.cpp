#include "compute/base/core/text.h"
#include "compute/base/settings/row_reader.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/seeding/middle_ranges.h"
#include "compute/stages/seeding/triplet_cost.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "kernels/stages/seeding/triplet_windows.h"

#include <fmt/core.h>

#include <numeric>

namespace seedbed {
namespace {

constexpr double longRunSeconds = 120;

/// A cut's value, with the key that gave it.
struct NamedCut {
    std::string_view key;
    double value;
};

std::string withValue(const NamedCut& cut) {
    return fmt::format("{} ({})", cut.key, cut.value);
}

std::string roughCount(double count) {
    if (count < 1e9)
        return withCommas(std::llround(count / 1e6)) + " million";
    return withCommas(std::llround(count / 1e9)) + " billion";
}

std::string roughTime(double seconds) {
    return seconds < 7200 ? counted(std::llround(seconds / 60), "minute")
                          : counted(std::llround(seconds / 3600), "hour");
}

shared::Interval radiiOf(const Table& hits, Beam beam) {
    const std::span x = hits["x"].values<float>();
    const std::span y = hits["y"].values<float>();
    const auto squareOf = [beam](float across, float up) {
        const float square = (across - beam.x) * (across - beam.x) + (up - beam.y) * (up - beam.y);
        return shared::intervalOf(square, square);
    };
    const auto hullOf = [](shared::Interval one, shared::Interval other) {
        return shared::intervalOf(std::min(one.low, other.low), std::max(one.high, other.high));
    };
    const shared::Interval squares =
        std::transform_reduce(x.begin(), x.end(), y.begin(), shared::emptyInterval(), hullOf, squareOf);
    return {std::sqrt(squares.low), std::sqrt(squares.high)};
}

class TripletChecks {
public:
    explicit TripletChecks(const Study& study) : m_study(study) {}

    std::vector<Problem> problems;

    void checkLimits() {
        using namespace settings;
        requireOrder(cut(vertexZMin), cut(vertexZMax));
        requireOrder(cut(middleRMin), cut(middleRMax));
        requireOrder(cut(hitRMin), cut(rMax));
        requireOrder(cut(hitZMin), cut(hitZMax));
        try {
            middleRangesOf(m_study);
        } catch (const SettingError& error) {
            add(error.problem());
        }
        requireOrder(bottomStep(), cut(bottomDeltaRMax, deltaRMax));
        requireOrder(topStep(), cut(topDeltaRMax, deltaRMax));
        for (const auto& [low, high] : {std::pair(cut(vertexZMin), cut(vertexZMax)), {cut(hitZMin), cut(hitZMax)}})
            if (low.value == high.value && std::isinf(low.value))
                block(low.key, fmt::format("This and {} leave only an infinite z. Make one finite.", high.key));
        if (problems.empty())
            requireRoomAbove(m_study[hitRMin], m_study[hitRMin] > 0 ? "Hits take part from booklet.r_min. " : "",
                             Severity::Blocking);
    }

    void checkConfirmation() {
        using namespace settings;
        if (!m_study[confirm])
            return;
        requireOrder(cut(centralZMin), cut(centralZMax));
        for (const bool isForward : {false, true})
            for (const RangeSetting<std::int64_t>* tops : {&byRange::innerTops, &byRange::outerTops})
                if (const std::int64_t beyond = tops->in(m_study, isForward) - m_study[supportLimit]; beyond > 0)
                    warn(tops->inForce(m_study, isForward).key,
                         fmt::format("With {} = {}, no such triplet can {}. Lower this, or raise that.",
                                     supportLimit.key, m_study[supportLimit], beyond > 1 ? "pass" : "be confirmed"));
    }

    /// A cut of no width is met by made-up hits, but hardly ever by measured ones.
    void checkWidths(const Schema& schema) {
        using namespace settings;
        const bool hasVariances = m_study[varianceR] > 0 || m_study[varianceZ] > 0 ||
                                  findField(schema, varianceRColumn) || findField(schema, varianceZColumn);
        for (const Setting<double>* setting : {&impactMax, &cotThetaMax, &deltaZMax, &deltaPhiMax, &sigmaScattering})
            if (m_study[*setting] == 0 && (setting != &sigmaScattering || !hasVariances))
                warn(setting->key, "At 0, only hits that line up exactly make a seed. Raise it.");
        for (const auto& [low, high] :
             {std::pair(cut(vertexZMin), cut(vertexZMax)), std::pair(cut(middleRMin), cut(middleRMax)),
              std::pair(bottomStep(), cut(bottomDeltaRMax, deltaRMax)),
              std::pair(topStep(), cut(topDeltaRMax, deltaRMax))})
            if (low.value == high.value)
                warn(low.key, fmt::format("This equals {}, so only hits that meet it exactly make a seed. Move the two "
                                          "apart.",
                                          high.key));
    }

    void checkVarianceColumns(const Event& event) {
        for (const auto& [name, setting] :
             {std::pair(varianceRColumn, &settings::varianceR), std::pair(varianceZColumn, &settings::varianceZ)}) {
            const Column* column = event.hits.find(name);
            if (!column)
                continue;
            if (!isReal(column->type()) && !isInteger(column->type())) {
                block(setting->key, fmt::format("The input's {} column holds {}, not variances. Mend or rename it.",
                                                name, describe(column->type())));
                continue;
            }
            const auto negative = column->visit([](const auto& values) {
                return std::ranges::count_if(values, [](double value) { return value < 0; });
            });
            if (negative != 0)
                warn(setting->key, fmt::format("In event {}, {} is negative for {}. Such hits use this setting.",
                                               event.number, name, counted(negative, "hit")));
        }
    }

    void checkRadii(const Event& event, shared::Interval radii) {
        const std::string where = fmt::format("The hits of event {}, the fullest, lie from r = {:.4g} to {:.4g} mm. ",
                                              event.number, radii.low, radii.high);
        requireRoomAbove(radii.low, where, Severity::Caution);
        const double lowestMiddle = radii.low + bottomStep().value;
        const NamedCut blamed = lowestMiddle < m_study[settings::middleRMin] ? cut(settings::middleRMin) : bottomStep();
        if (std::max(lowestMiddle, m_study[settings::middleRMin]) + topStep().value > radii.high)
            warn(blamed.key, fmt::format("{}No middle hit that this allows has a hit {} beyond it. Lower either.",
                                         where, withValue(topStep())));
    }

    void checkCost(const Dataset& data, const Event& fullest, const std::optional<DeviceInfo>& device) {
        const TripletCost cost =
            estimateTripletCost(fullest.hits, data.beam, deriveTripletCuts(m_study), m_study[settings::gridPhiBins]);
        double likeFullest = 0; // the pairs of an event go as the square of its hits
        for (const EventEntry& event : data.events)
            likeFullest += std::pow(static_cast<double>(event.hitCount) / fullest.hits.rowCount(), 2);
        const double seconds = cost.seconds(device) * likeFullest;
        if (seconds < longRunSeconds)
            return;
        const bool gridIsCoarse = cost.candidates > 10 * (cost.pairs + cost.trials);
        warn(gridIsCoarse ? settings::gridPhiBins.key : settings::minPt.key,
             fmt::format("The search would try about {} combinations of hits, and take roughly {} for {} on {}. {}.",
                         roughCount((cost.candidates + cost.trials) * likeFullest), roughTime(seconds),
                         counted(data.events.size(), "event"), device ? device->name : "the reference",
                         gridIsCoarse ? "Raise this"
                                      : fmt::format("Raise this, or lower {}, {} or {}", settings::impactMax.key,
                                                    settings::deltaRMax.key, settings::sigmaScattering.key)));
    }

private:
    NamedCut cut(const Setting<double>& setting) const { return {setting.key, m_study[setting]}; }
    NamedCut cut(const Setting<std::optional<double>>& setting, const Setting<double>& otherwise) const {
        return m_study[setting] ? NamedCut{setting.key, *m_study[setting]} : cut(otherwise);
    }
    NamedCut bottomStep() const { return cut(settings::bottomDeltaRMin, settings::deltaRMin); }
    NamedCut topStep() const { return cut(settings::topDeltaRMin, settings::deltaRMin); }

    void add(const Problem& problem) {
        if (std::ranges::find(problems, problem) == problems.end()) // both sides may share their keys
            problems.push_back(problem);
    }
    void block(std::string_view key, const std::string& message) { add({std::string(key), message}); }
    void warn(std::string_view key, const std::string& message) { add({std::string(key), message, Severity::Caution}); }

    void requireOrder(const NamedCut& low, const NamedCut& high) {
        if (low.value > high.value)
            block(low.key, fmt::format("{} is above {}, so nothing can pass. Lower this, or raise that.", low.value,
                                       withValue(high)));
    }

    /// A triplet whose bottom hit is at this r must fit under the limits on r.
    void requireRoomAbove(double innermost, std::string_view where, Severity severity) {
        const double lowestMiddle = innermost + bottomStep().value;
        if (lowestMiddle > m_study[settings::middleRMax])
            add({std::string(settings::middleRMax.key),
                 fmt::format("{}A middle hit needs a hit {} inside it, so its r is at least {:.4g} mm. Raise this.",
                             where, withValue(bottomStep()), lowestMiddle),
                 severity});
        const NamedCut inner = lowestMiddle < m_study[settings::middleRMin] ? cut(settings::middleRMin) : bottomStep();
        const double lowestTop = std::max(lowestMiddle, m_study[settings::middleRMin]) + topStep().value;
        if (lowestTop >= m_study[settings::rMax])
            add({std::string(settings::rMax.key),
                 fmt::format("{}With {}{}, a top hit's r is at least {:.4g} mm. Raise this above that.", where,
                             withValue(inner), inner.key == topStep().key ? "" : " and " + withValue(topStep()),
                             lowestTop),
                 severity});
    }

    const Study& m_study;
};

} // namespace

std::vector<Problem> findTripletProblems(const Study& study, const Dataset* data,
                                         const std::optional<DeviceInfo>& device) {
    if (anyBlocking(findRangeProblems(study, upTo(stages::seeding))))
        return {};
    TripletChecks checks(study);
    checks.checkLimits();
    checks.checkConfirmation();
    if (anyBlocking(checks.problems))
        return checks.problems;
    checks.checkWidths(data ? data->schema : Schema());
    if (!data || data->events.empty())
        return checks.problems;

    const Event& fullest = *data->fullest;
    checks.checkVarianceColumns(fullest);
    if (fullest.hits.rowCount() == 0 || anyBlocking(checks.problems))
        return checks.problems;
    checks.checkRadii(fullest, radiiOf(fullest.hits, data->beam));
    checks.checkCost(*data, fullest, device);
    return checks.problems;
}

} // namespace seedbed
