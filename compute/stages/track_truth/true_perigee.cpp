#include "compute/stages/track_truth/true_perigee.h"

#include "compute/base/core/parallel.h"
#include "compute/base/core/repeatable.h"
#include "compute/input/tables/table_file.h"
#include "compute/input/true_tracks/helix.h"

#include <cmath>
#include <numbers>

namespace seedbed {
namespace {

/// From a vertex to the perigee.
struct WayToPerigee {
    double d0 = NAN;
    double turn = 0;
    double path = NAN; ///< across the beam
};

/// A positive curvature turns left.
WayToPerigee wayToPerigee(double x, double y, double phi, double curvature) {
    if (!std::isfinite(x + y + phi + curvature))
        return {};
    const auto [sin, cos] = repeatable::sinCos(phi);
    const double ahead = x * cos + y * sin, left = y * cos - x * sin;
    // The circle's centre, times its curvature. Nothing below divides small differences.
    const double centreAhead = curvature * ahead, centreLeft = 1 + curvature * left;
    const double turn = shared::azimuthOf(static_cast<float>(centreLeft), static_cast<float>(-centreAhead));
    return {(2 * left + curvature * (x * x + y * y)) /
                (1 + std::sqrt(centreAhead * centreAhead + centreLeft * centreLeft)),
            turn, turn == 0 ? -ahead : turn / curvature};
}

} // namespace

Table truePerigees(const Truth& truth, double fieldTesla) {
    constexpr double steepestEta = 10;
    constexpr std::size_t particlesInRun = 2048; // about 0.2 ms
    const auto given = [&](std::string_view name) { return realsOf(truth.particles, name); };
    const std::vector<float> pt = given("pt"), eta = given("eta"), phi = given("phi"), charge = given("charge"),
                             vx = given("vx"), vy = given("vy"), vz = given("vz");
    std::vector<float> qop(pt.size(), NAN), d0 = qop, z0 = qop, perigeePhi = qop, theta = qop;
    const auto place = [&](std::size_t i) {
        const bool isEstimate = !truth.curvatures.empty() && !std::isnan(truth.curvatures[i]);
        if (isEstimate || !(std::abs(eta[i]) <= steepestEta))
            return;
        const double cotTheta = repeatable::sinh(eta[i]), qOverPt = double{charge[i]} / pt[i];
        const WayToPerigee way =
            wayToPerigee(vx[i], vy[i], phi[i], fieldTesla == 0 ? 0 : -ptPerTeslaMm * fieldTesla * qOverPt);
        qop[i] = static_cast<float>(qOverPt / std::sqrt(1 + cotTheta * cotTheta));
        d0[i] = static_cast<float>(way.d0);
        z0[i] = static_cast<float>(vz[i] + way.path * cotTheta);
        perigeePhi[i] = static_cast<float>(std::remainder(phi[i] + way.turn, 2 * std::numbers::pi));
        theta[i] = shared::azimuthOf(static_cast<float>(cotTheta), 1);
    };
    parallelForRuns(pt.size(), particlesInRun, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            place(i);
    });
    return {{"qop", std::move(qop)},
            {"d0", std::move(d0)},
            {"z0", std::move(z0)},
            {"perigee_phi", std::move(perigeePhi)},
            {"theta", std::move(theta)}};
}

} // namespace seedbed
