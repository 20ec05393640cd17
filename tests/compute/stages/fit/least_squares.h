// Another way to the same fit: least squares in doubles over the perigee and two kinks in each layer, with exact
// helices and numerical derivatives. It shares no formula with the filter.
#pragma once

#include "compute/base/core/cholesky.h"
#include "tests/compute/stages/fit/fitting.h"

namespace seedbed::test {

/// φ, θ, q/p, d0 and z0, and then each layer's kinks in units of their σ.
using TrackUnknowns = std::vector<double>;
constexpr std::size_t perigeeUnknowns = 5;

struct ExactHelix {
    double x, y, z, phi, theta, qOverP;

    ExactHelix after(double length, double tesla) const {
        const double halfTurn = -0.000299792458 * tesla * qOverP * length / 2;
        const double chord = length * std::sin(theta) * (halfTurn == 0 ? 1 : std::sin(halfTurn) / halfTurn);
        return {x + chord * std::cos(phi + halfTurn),
                y + chord * std::sin(phi + halfTurn),
                z + length * std::cos(theta),
                phi + 2 * halfTurn,
                theta,
                qOverP};
    }

    double cosineTo(const TrackLayer& layer) const {
        return layer.isDisc ? std::cos(theta)
                            : std::sin(theta) * (x * std::cos(phi) + y * std::sin(phi)) / std::hypot(x, y);
    }

    ExactHelix at(const TrackLayer& layer, double tesla) const {
        ExactHelix there = after(20, tesla);
        for (int i = 0; i < 12; ++i)
            there = there.after((layer.position - (layer.isDisc ? there.z : std::hypot(there.x, there.y))) /
                                    there.cosineTo(layer),
                                tesla);
        return there;
    }
};

/// Where it crosses each layer. It scatters as a pion of `momentum`, by Highland's formula.
inline std::vector<ExactHelix> crossingsOf(const TrackUnknowns& track, const TrackerModel& model, double momentum) {
    ExactHelix helix{
        -track[3] * std::sin(track[0]), track[3] * std::cos(track[0]), track[4], track[0], track[1], track[2]};
    const double beta = momentum / std::hypot(momentum, 0.13957);
    std::vector<ExactHelix> crossings;
    for (std::size_t kink = perigeeUnknowns; const TrackLayer& layer : model.layers) {
        helix = crossings.emplace_back(helix.at(layer, model.field.grid.central));
        const double thickness = layer.material / helix.cosineTo(layer);
        const double angle =
            0.0136 / (beta * momentum) * std::sqrt(thickness) * (1 + 0.038 * std::log(thickness / (beta * beta)));
        helix.phi += angle * track[kink++] / std::sin(helix.theta);
        helix.theta += angle * track[kink++];
    }
    return crossings;
}

struct LeastSquares {
    const GivenTrack& track;
    double momentum = 0;
    std::optional<std::size_t> hitLeftOut;

    /// A hit minus the track, around the beam and along its layer.
    std::array<double, 2> missOf(std::size_t place, const std::vector<ExactHelix>& crossings) const {
        const shared::TrackHit& hit = track.hits[place];
        const ExactHelix& at = crossings[hit.layer];
        const double dx = hit.x - at.x, dy = hit.y - at.y;
        return {dy * hit.wx - dx * hit.wy, hit.isOnDisc ? dx * hit.wx + dy * hit.wy : hit.z - at.z};
    }

    /// The χ² is the sum of their squares.
    std::vector<double> termsAt(const TrackUnknowns& unknowns) const {
        std::vector<double> terms(unknowns.begin() + perigeeUnknowns, unknowns.end());
        if (track.model.field.grid.central == 0)
            terms.push_back(unknowns[2]); // nothing else holds q/p
        const std::vector<ExactHelix> crossings = crossingsOf(unknowns, track.model, momentum);
        for (std::size_t place = 0; place < track.hits.size(); ++place) {
            const TrackLayer& layer = track.model.layers[track.hits[place].layer];
            const auto [u, v] = missOf(place, crossings);
            if (place != hitLeftOut)
                terms.insert(terms.end(), {u / layer.sigmaAround, v / layer.sigmaAlong});
        }
        return terms;
    }

    struct Solution {
        TrackUnknowns unknowns;
        std::array<double, perigeeUnknowns> sigmas{};
        double chi2 = 0;
    };

    Solution solve(TrackUnknowns start) const {
        constexpr double nudge = 1e-7;
        const auto dot = [](const auto& one, const auto& other) {
            return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
        };
        Solution best{std::move(start)};
        for (int iteration = 0; iteration < 4; ++iteration) {
            const std::vector<double> terms = termsAt(best.unknowns);
            Cholesky::Matrix slopes, normal;
            std::vector<double> gradient;
            for (std::size_t i = 0; i < best.unknowns.size(); ++i) {
                TrackUnknowns nudged = best.unknowns;
                nudged[i] += nudge;
                std::vector<double>& slope = slopes.emplace_back(termsAt(nudged));
                std::ranges::transform(slope, terms, slope.begin(), [](double a, double b) { return (a - b) / nudge; });
                gradient.push_back(dot(slope, terms));
                normal.emplace_back();
                for (const std::vector<double>& other : slopes)
                    normal.back().push_back(dot(slope, other));
            }
            const Cholesky solver(normal);
            std::ranges::transform(best.unknowns, solver.solve(gradient), best.unknowns.begin(), std::minus());
            for (std::size_t i = 0; i < perigeeUnknowns; ++i)
                best.sigmas[i] = std::sqrt(solver.inverseAt(i));
            best.chi2 = dot(terms, terms);
        }
        return best;
    }
};

} // namespace seedbed::test
