#include "compute/analysis/tune/search.h"

namespace seedbed {
namespace {

/// For each dimension, the trials that every walker gets before one is favoured.
constexpr std::size_t racedRounds = 5;
/// After that, one trial in so many still goes to a walker that is behind.
constexpr std::size_t outsiderPeriod = 10;
constexpr double mostWorkRatio = 3;

} // namespace

Search::Search(const Space& space, const Judge& judge, std::uint64_t randomSeed, double cheapWork)
    : m_space(space), m_judge(judge), m_mostWork(cheapWork) {
    for (std::size_t opening = 0; opening < space.openings.size(); ++opening)
        m_entrants.push_back({Walker(space, opening, randomSeed)});
}

std::size_t Search::chooseEntrant() const {
    const std::size_t count = m_entrants.size();
    if (m_trials < count * racedRounds * m_space.dimensions.size())
        return m_trials % count;
    const auto isAhead = [&](const Standing& one, const Standing& other) { return m_judge.prefers(one, other); };
    const std::size_t ahead = std::ranges::min_element(m_entrants, isAhead, &Entrant::best) - m_entrants.begin();
    return (ahead + (m_trials % outsiderPeriod == 0 ? 1 : 0)) % count;
}

std::optional<Point> Search::propose() {
    for (std::size_t skipped = 0; skipped < m_entrants.size(); ++skipped) {
        m_current = (chooseEntrant() + skipped) % m_entrants.size();
        if (std::optional<Point> point = m_entrants[m_current].walker.propose(m_mostWork))
            return point;
    }
    return std::nullopt;
}

void Search::learn(const Finding& finding) {
    Entrant& entrant = m_entrants[m_current];
    if (entrant.trials.size() < m_space.openings[m_current].size())
        m_mostWork = std::max(m_mostWork, mostWorkRatio * finding.work);
    entrant.walker.learn(finding);
    entrant.trials.push_back(m_trials++);
    if (m_judge.prefers(finding.standing, entrant.best))
        entrant.best = finding.standing;
}

void Search::relearn(std::span<const Finding> findings) {
    for (Entrant& entrant : m_entrants) {
        entrant.best = {};
        for (std::size_t own = 0; own < entrant.trials.size(); ++own) {
            const Finding& finding = findings[entrant.trials[own]];
            entrant.walker.relearn(own, finding);
            if (m_judge.prefers(finding.standing, entrant.best))
                entrant.best = finding.standing;
        }
    }
}

} // namespace seedbed
