#pragma once

#include "compute/analysis/tune/walker.h"

namespace seedbed {

/// Chooses a tune's trials, which depend on nothing but the random seed and the findings so far. It has a walker for
/// each opening. They take turns at first, and then the one ahead gets most of the trials.
class Search {
public:
    /// The space and the judge must outlive it. A trial may take a few times the work of the openings, and always
    /// `cheapWork`.
    Search(const Space& space, const Judge& judge, std::uint64_t randomSeed, double cheapWork);

    /// Nothing once every point has been tried.
    std::optional<Point> propose();
    void learn(const Finding& finding);
    /// Takes other findings for all the trials so far.
    void relearn(std::span<const Finding> findings);

    double mostWork() const { return m_mostWork; }

private:
    struct Entrant {
        Walker walker;
        std::vector<std::size_t> trials;
        Standing best;
    };

    std::size_t chooseEntrant() const;

    const Space& m_space;
    const Judge& m_judge;
    std::vector<Entrant> m_entrants;
    std::size_t m_current = 0;
    std::size_t m_trials = 0;
    double m_mostWork;
};

} // namespace seedbed
