#pragma once

#include "compute/analysis/tune/goal.h"
#include "compute/analysis/tune/space.h"
#include "compute/analysis/tune/surrogate.h"
#include "compute/base/core/repeatable.h"

#include <set>

namespace seedbed {

/// What a search learns from a trial.
struct Finding {
    Standing standing;
    double work = 0; ///< a measure of its time that is the same on every device
};

/// One local search. Each trial starts from the centre, which is the best point so far once the requirements have
/// their price. It probes one dimension, in turn, and adds the moves that a surrogate expects to help. The price
/// follows the centre, so that this stays near the border of the requirements and can slide along it.
class Walker {
public:
    /// The space must outlive it.
    Walker(const Space& space, std::size_t opening, std::uint64_t randomSeed);

    /// Nothing if it finds no point that it has not tried. It keeps away from more than `mostWork`.
    std::optional<Point> propose(double mostWork);
    /// What came of the last proposal.
    void learn(const Finding& finding);
    /// The same trial, counted among its own, by another measure.
    void relearn(std::size_t trial, const Finding& finding);

private:
    /// The cost, each condition's shortfall, and the logarithm of the work.
    using Outputs = std::vector<double>;
    struct Visit {
        Point point;
        std::vector<double> places;
        Outputs outputs;      ///< empty if it has no standing
        std::size_t from = 0; ///< the centre that it left
    };
    struct Move {
        std::size_t dimension = 0;
        Value value;
        Outputs effect;
    };

    double meritOf(const Outputs& outputs, bool strictly) const;
    std::optional<std::size_t> findCentre(bool strictly) const;
    Surrogate fitAround(const Visit& centre) const;
    std::optional<Move> drawMove(std::size_t dimension, const Visit& centre, const Surrogate& surrogate, double reach);
    std::optional<Point> stepFrom(const Visit& centre, const Surrogate& surrogate, double reach);
    Point drawAnywhere();
    void measureScales();
    void adaptSteps();
    void adaptPrices();

    const Space& m_space;
    const std::vector<Point>& m_openings;
    repeatable::Random m_random;
    std::vector<Visit> m_visits;
    std::set<std::vector<double>> m_tried;
    std::vector<double> m_steps;  ///< for each dimension, as a share of its range
    Outputs m_scales;             ///< what a recent trial typically changed
    std::vector<double> m_prices; ///< for each condition, the cost of a unit of shortfall
    std::size_t m_probed = 0;
    bool m_isStrict = false;
    double m_mostLogWork = infinity;
};

} // namespace seedbed
