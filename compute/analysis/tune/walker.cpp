#include "compute/analysis/tune/walker.h"

#include <numeric>

namespace seedbed {
namespace {

// Steps are shares of a range.
constexpr double firstStep = 0.1;
constexpr double leastStep = 0.004;
constexpr double largestStep = 0.25;
constexpr double largestMove = 0.35;
/// A centre this near to the edge of a range may leave it.
constexpr double edgeWidth = 0.05;

constexpr std::size_t fittedVisits = 100;
constexpr std::size_t scaledVisits = 40;
constexpr std::size_t mostHelpingMoves = 4;
constexpr std::size_t attemptsAtNewPoint = 200;
/// Every so many trials seek the best point that meets the requirements, and give nothing for room to spare.
constexpr std::size_t strictPeriod = 4;
/// Over so many typical changes, the price of a shortfall doubles, and that of room to spare falls to nothing.
constexpr double priceWidth = 6;

/// The mean of the smaller three quarters, which a few disasters do not move.
double typicalOf(std::vector<double> sizes) {
    std::erase(sizes, 0.0);
    std::ranges::sort(sizes);
    sizes.resize((3 * sizes.size() + 3) / 4);
    return sizes.empty() ? 0 : std::accumulate(sizes.begin(), sizes.end(), 0.0) / sizes.size();
}

std::vector<double> sumOf(std::vector<double> one, const std::vector<double>& other) {
    std::ranges::transform(one, other, one.begin(), std::plus());
    return one;
}

} // namespace

Walker::Walker(const Space& space, std::size_t opening, std::uint64_t randomSeed)
    : m_space(space), m_openings(space.openings[opening]), m_random{randomSeed, opening} {
    for (std::size_t i = 0; i < space.dimensions.size(); ++i)
        m_steps.push_back(std::max(firstStep, space.dimensions[i].grainAt(m_openings.front()[i])));
}

/// An augmented Lagrangian, or strictly an exact penalty.
double Walker::meritOf(const Outputs& outputs, bool strictly) const {
    double merit = outputs.front();
    for (std::size_t i = 0; i < m_prices.size(); ++i) {
        const double width = priceWidth * m_scales[i + 1];
        const double shortfall = std::max(outputs[i + 1], strictly ? 0 : -width);
        merit += m_prices[i] * shortfall * ((strictly ? 4 : 1) + shortfall / (2 * width));
    }
    return merit;
}

std::optional<std::size_t> Walker::findCentre(bool strictly) const {
    std::optional<std::size_t> centre;
    double least = infinity;
    for (std::size_t i = 0; i < m_visits.size(); ++i) {
        const Outputs& outputs = m_visits[i].outputs;
        if (outputs.empty() || outputs.back() > m_mostLogWork)
            continue;
        if (const double merit = meritOf(outputs, strictly); merit < least) {
            least = merit;
            centre = i;
        }
    }
    return centre;
}

Surrogate Walker::fitAround(const Visit& centre) const {
    std::vector<Surrogate::Sample> samples{{std::vector(m_steps.size(), 0.0), Outputs(m_scales.size())}};
    for (std::size_t i = m_visits.size(); i-- > 0 && samples.size() < fittedVisits;) {
        const Visit& visit = m_visits[i];
        if (visit.outputs.empty() || &visit == &centre)
            continue;
        auto& [offsets, changes] = samples.emplace_back(Surrogate::Sample{visit.places, visit.outputs});
        for (std::size_t d = 0; d < offsets.size(); ++d)
            offsets[d] = (offsets[d] - centre.places[d]) / m_steps[d];
        for (std::size_t k = 0; k < changes.size(); ++k) {
            changes[k] -= centre.outputs[k];
            if (k + 1 < changes.size()) // one fall off a cliff would otherwise bend every curve
                changes[k] /= std::sqrt(1 + std::abs(changes[k]) / (8 * m_scales[k]));
        }
    }
    return Surrogate(std::move(samples));
}

std::optional<Walker::Move> Walker::drawMove(std::size_t dimension, const Visit& centre, const Surrogate& surrogate,
                                             double reach) {
    if (dimension == m_space.fork || !m_space.isInForce(dimension, centre.point))
        return std::nullopt;
    const Dimension& along = m_space.dimensions[dimension];
    const double from = centre.places[dimension];
    const double most = reach * std::max(largestMove, along.grainAt(centre.point[dimension]));
    const double wanted = from + std::clamp(reach * m_steps[dimension] * m_random.gaussian(), -most, most);
    Value value = along.valueAt(std::clamp(wanted, from < edgeWidth ? -1.0 : 0.0, from > 1 - edgeWidth ? 2.0 : 1.0));
    const double offset = (along.placeOf(value) - from) / m_steps[dimension];
    if (offset == 0)
        return std::nullopt;
    return Move{dimension, std::move(value), surrogate.effectOf(dimension, offset)};
}

std::optional<Point> Walker::stepFrom(const Visit& centre, const Surrogate& surrogate, double reach) {
    Point point = centre.point;
    Outputs expected = centre.outputs;
    const auto takeBest = [&](std::vector<Move>& moves, double toBeat) {
        std::optional<Move> best;
        for (const Move& move : moves) {
            const Outputs after = sumOf(expected, move.effect);
            if (const double merit = meritOf(after, m_isStrict); merit < toBeat && after.back() <= m_mostLogWork) {
                toBeat = merit;
                best = move;
            }
        }
        if (best) {
            point[best->dimension] = best->value;
            expected = sumOf(expected, best->effect);
            std::erase_if(moves, [&](const Move& move) { return move.dimension == best->dimension; });
        }
        return best.has_value();
    };
    std::vector<Move> moves;
    const auto offer = [&](std::size_t dimension, double own) {
        if (std::optional<Move> move = drawMove(dimension, centre, surrogate, own))
            moves.push_back(std::move(*move));
    };

    if (!m_isStrict || reach > 1) {
        m_probed = (m_probed + 1) % m_steps.size();
        const double probeReach = m_random.below(6) == 0 ? 3 * reach : reach;
        offer(m_probed, probeReach);
        offer(m_probed, reach);
        if (!takeBest(moves, infinity))
            return std::nullopt;
    }
    for (std::size_t d = 0; d < m_steps.size(); ++d)
        if (point[d] == centre.point[d])
            offer(d, 1);
    for (std::size_t left = m_random.below(mostHelpingMoves + 1) + m_isStrict; left > 0; --left)
        if (!takeBest(moves, meritOf(expected, m_isStrict)))
            break;
    return point;
}

Point Walker::drawAnywhere() {
    Point point = m_openings.back();
    for (std::size_t d = 0; d < point.size(); ++d)
        if (d != m_space.fork && m_random.below(point.size()) < 3)
            point[d] = m_space.dimensions[d].valueAt(m_random.uniform());
    return point;
}

std::optional<Point> Walker::propose(double mostWork) {
    m_mostLogWork = std::isinf(mostWork) ? infinity : repeatable::log(1 + mostWork);
    m_isStrict = !m_prices.empty() && m_visits.size() % strictPeriod == strictPeriod - 1;
    const bool isOpening = m_visits.size() < m_openings.size();
    const std::optional<std::size_t> centre = isOpening || m_scales.empty() ? std::nullopt : findCentre(m_isStrict);
    const std::size_t from = centre.value_or(0);
    const auto surrogate = centre ? std::optional(fitAround(m_visits[from])) : std::nullopt;
    for (std::size_t attempt = 0; attempt < attemptsAtNewPoint; ++attempt) {
        std::optional<Point> point;
        if (isOpening)
            point = m_openings[m_visits.size()];
        else if (surrogate && attempt < attemptsAtNewPoint / 2)
            point = stepFrom(m_visits[from], *surrogate, 1 + 0.05 * attempt);
        else
            point = drawAnywhere();
        if (!point)
            continue;
        Visit visit{.point = *point, .from = from};
        for (std::size_t d = 0; d < point->size(); ++d)
            visit.places.push_back(m_space.dimensions[d].placeOf((*point)[d]));
        if (m_tried.insert(visit.places).second || isOpening) {
            m_visits.push_back(std::move(visit));
            return point;
        }
    }
    return std::nullopt;
}

void Walker::relearn(std::size_t trial, const Finding& finding) {
    Outputs& outputs = m_visits[trial].outputs;
    outputs.clear();
    if (!finding.standing.isJudged())
        return;
    outputs.push_back(finding.standing.cost);
    for (const Condition& condition : finding.standing.conditions)
        outputs.push_back(condition.shortfall);
    outputs.push_back(repeatable::log(1 + finding.work));
}

void Walker::learn(const Finding& finding) {
    relearn(m_visits.size() - 1, finding);
    if (m_visits.size() > m_openings.size() && !m_scales.empty() && !m_visits[m_visits.back().from].outputs.empty())
        adaptSteps();
    if (finding.standing.isJudged()) {
        measureScales();
        adaptPrices();
    }
}

void Walker::measureScales() {
    const Outputs& latest = m_visits.back().outputs;
    m_scales.resize(latest.size());
    for (std::size_t k = 0; k < latest.size(); ++k) {
        std::vector<double> changes;
        for (const Visit& visit : std::span(m_visits).last(std::min(m_visits.size(), scaledVisits)))
            if (const Outputs& before = m_visits[visit.from].outputs; !visit.outputs.empty() && !before.empty())
                changes.push_back(std::abs(visit.outputs[k] - before[k]));
        if (const double typical = typicalOf(std::move(changes)); typical > 0)
            m_scales[k] = typical;
        else if (m_scales[k] == 0)
            m_scales[k] = latest[k] == 0 ? 1 : std::abs(latest[k]) / 100;
    }
}

/// Steps grow while they help or hardly matter, and shrink where they hurt. So all come to matter about alike.
void Walker::adaptSteps() {
    const Visit& visit = m_visits.back();
    const Visit& centre = m_visits[visit.from];
    const double loss =
        visit.outputs.empty() ? infinity : meritOf(visit.outputs, false) - meritOf(centre.outputs, false);
    for (std::size_t d = 0; d < m_steps.size(); ++d) {
        if (visit.places[d] == centre.places[d])
            continue;
        const bool isProbe = d == m_probed;
        const double factor = loss < 0                      ? 1.2
                              : loss < m_scales.front() / 2 ? (isProbe ? 1.15 : 0.95)
                              : isProbe                     ? 0.75
                                                            : 0.87;
        const double grain = m_space.dimensions[d].grainAt(centre.point[d]);
        m_steps[d] = std::clamp(m_steps[d] * factor, std::max(leastStep, 0.3 * grain), std::max(largestStep, grain));
    }
}

void Walker::adaptPrices() {
    constexpr double mostRatio = 20;
    const bool isFirst = m_prices.empty();
    m_prices.resize(m_scales.size() - 2);
    const std::optional<std::size_t> centre = findCentre(false);
    for (std::size_t i = 0; i < m_prices.size(); ++i) {
        const double even = m_scales.front() / m_scales[i + 1];
        const bool fallsShort = centre && m_visits[*centre].outputs[i + 1] > 0;
        m_prices[i] =
            isFirst ? even
                    : std::clamp(m_prices[i] * (fallsShort ? 1.08 : 1 / 1.08), even / mostRatio, even * mostRatio);
    }
}

} // namespace seedbed
