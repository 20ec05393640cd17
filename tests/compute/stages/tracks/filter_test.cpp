// The filter's formulas against others that are worked out another way, in doubles.
#include "compute/stages/tracks/field_map.h"
#include "compute/stages/tracks/solenoid.h"
#include "kernels/stages/tracks/first_guess.h"
#include "kernels/stages/tracks/kalman.h"
#include "kernels/stages/tracks/material.h"
#include "tests/compute/stages/tracks/tracking.h"

#include <numbers>

using namespace seedbed;
using namespace seedbed::test;
using shared::TrackPoint, shared::TrackState;

namespace {

constexpr double lightSpeed = 0.000299792458;
constexpr int parameterCount = shared::TrackParameterCount;

#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance), fmt::format("{} is not {}", actual, expected).c_str())

FieldMap fieldFor(const Edits& edits) {
    return planField(edited({}, edits), {.r = 1000, .zFrom = -3000, .zTo = 3000});
}

TrackPoint pointIn(const FieldMap& field, float phi, float cotTheta, float qOverPt) {
    TrackPoint point{30 * std::cos(phi),   30 * std::sin(phi), 10,     std::cos(phi + 0.1F),
                     std::sin(phi + 0.1F), cotTheta,           qOverPt};
    point.bending = bendingIn(fieldAt(field.view(), point.x, point.y, point.z), point);
    return point;
}

bool moveTo(TrackState& state, const FieldMap& field, shared::Destination to) {
    return propagate(&state, field.view(), to, pathTo(state.point, to));
}

/// Integrates Lorentz's force by the midpoint rule, in steps of z. Gives x, y, z, then the momentum.
std::array<double, 6> flownTo(TrackPoint from, double z) {
    using Phase = std::array<double, 6>;
    const double pt = 1 / std::abs(from.qOverPt);
    const double strength = std::copysign(2 * lightSpeed, from.qOverPt) / solenoidField(1200, 3000, 0, 0).axial;
    const auto moved = [&](Phase start, const Phase& at, double step) {
        const auto [x, y, height, px, py, pz] = at;
        const double r = std::hypot(x, y);
        const auto [radial, bz] = solenoidField(1200, 3000, r, height);
        const double bx = radial * x / r, by = radial * y / r;
        const Phase rate{
            px, py, pz, strength * (py * bz - pz * by), strength * (pz * bx - px * bz), strength * (px * by - py * bx)};
        for (std::size_t i = 0; i < start.size(); ++i)
            start[i] += step * rate[i] / pz;
        return start;
    };
    Phase phase{from.x, from.y, from.z, pt * from.cosPhi, pt * from.sinPhi, pt * from.cotTheta};
    constexpr int steps = 3000;
    for (int i = 0; i < steps; ++i)
        phase = moved(phase, moved(phase, phase, (z - from.z) / steps / 2), (z - from.z) / steps);
    return phase;
}

/// A state whose errors are all correlated.
TrackState correlatedState() {
    const FieldMap field = fieldFor({});
    const std::array sigmas{0.1F, 0.2F, 0.003F, 0.004F, 0.05F};
    TrackState state = shared::stateWithErrors(pointIn(field, 1, 0.8F, 2), sigmas.data());
    moveTo(state, field, {shared::ToRadius, 200});
    return state;
}

shared::TrackHit barrelHitAt(float x, float y, float z, float variance) {
    const float r = std::hypot(x, y);
    return {.x = x,
            .y = y,
            .z = z,
            .wx = x / r,
            .wy = y / r,
            .varianceU = variance,
            .varianceW = variance,
            .varianceZ = variance};
}

} // namespace

class FilterTest : public QObject {
    Q_OBJECT
private slots:
    /// Errors that are far too wide make the covariance cancel to noise in floats.
    void firstErrorsStayModestWhereATrackHardlyBends() {
        const shared::TrackHit inner{.x = 30, .varianceU = 1e-4}, outer{.x = 890, .varianceU = 0.017};
        const TrackPoint guess{.x = 890, .z = 2550, .cosPhi = 1, .cotTheta = 2.9, .qOverPt = 0.04, .bending = 2e-8};
        std::array<float, parameterCount> sigmas{};
        widenErrors(guess, &outer, &inner, fieldFor({"field.shape=solenoid"}).view(), sigmas.data());
        VERIFY_NEAR(sigmas[shared::TrackQOverPt], 0.3, 0.01);
    }

    void theRoughFunctionsAreAsGoodAsTheySay() {
        for (int step = -8000; step <= 8000; ++step) {
            const float x = 0.01F * static_cast<float>(step);
            VERIFY_NEAR(shared::roughLogarithmOf(std::exp(x)), x, 2e-4);
            VERIFY_NEAR(shared::roughExponentialOf(x) / std::exp(double{x}), 1, 2e-4);
        }
    }

    void aSolenoidIsTheSumOfItsLoops() {
        constexpr double radius = 1200, halfLength = 2500;
        constexpr int loops = 500, arcs = 200;
        for (const auto& [r, z] : {std::pair(0.0, 0.0), {800.0, 2300.0}, {500.0, -2900.0}, {1600.0, 1000.0}}) {
            CylindricalField sum; // by Biot and Savart
            for (int loop = 0; loop < loops; ++loop) {
                for (int arc = 0; arc < arcs; ++arc) {
                    const double height = z - halfLength * ((2.0 * loop + 1) / loops - 1);
                    const double cos = std::cos(2 * std::numbers::pi * arc / arcs);
                    const double weight =
                        radius * halfLength / (loops * arcs) /
                        std::pow(r * r + radius * radius - 2 * r * radius * cos + height * height, 1.5);
                    sum = {sum.radial + weight * height * cos, sum.axial + weight * (radius - r * cos)};
                }
            }
            VERIFY_NEAR(solenoidField(radius, halfLength, r, z).axial, sum.axial, 1e-5);
            VERIFY_NEAR(solenoidField(radius, halfLength, r, z).radial, sum.radial, 1e-5);
        }
        QVERIFY(std::isfinite(solenoidField(radius, halfLength, radius, halfLength).radial));
    }

    void aHelixStaysOnItsCircleAndComesBack() {
        const FieldMap field = fieldFor({});
        const TrackPoint start = pointIn(field, 3, -1.5F, 4);
        const double radius = 1 / (4 * 2 * lightSpeed); // a positive charge turns right
        const double centreX = start.x + radius * start.sinPhi, centreY = start.y - radius * start.cosPhi;
        TrackState state{start};
        QVERIFY(moveTo(state, field, {shared::ToRadius, 700}));
        const TrackPoint end = state.point;
        VERIFY_NEAR(std::hypot(end.x, end.y), 700, 2e-3);
        VERIFY_NEAR(std::hypot(end.x - centreX, end.y - centreY), radius, 2e-3);
        const double path = 2 * radius * std::asin(std::hypot(end.x - start.x, end.y - start.y) / (2 * radius));
        VERIFY_NEAR(end.z, start.z - 1.5 * path, 5e-3);
        QVERIFY(moveTo(state, field, {shared::ToClosest, start.x, start.y}));
        VERIFY_NEAR(state.point.z, start.z, 5e-3);
        QVERIFY(!moveTo(state, field, {shared::ToRadius, 900}));
    }

    void aTrackInASolenoidFollowsLorentzsForce() {
        const FieldMap field = fieldFor({"field.shape=solenoid"});
        for (const float sign : {1.0F, -1.0F}) {
            const TrackPoint start = pointIn(field, 0.5F, 3.2F * sign, 1.2F);
            TrackState state{start};
            QVERIFY(moveTo(state, field, {shared::ToZ, 2900 * sign}));
            const auto [x, y, z, px, py, pz] = flownTo(start, state.point.z);
            VERIFY_NEAR(std::hypot(state.point.x - x, state.point.y - y), 0, 0.5); // a uniform field misses by 30 mm
            VERIFY_NEAR(state.point.cotTheta, pz / std::hypot(px, py), 2e-3);
            VERIFY_NEAR(state.point.qOverPt, 1 / std::hypot(px, py), 1e-3);
        }
    }

    void errorsMoveAsNearbyTracksDo() {
        const FieldMap field = fieldFor({});
        const TrackPoint start = pointIn(field, -2, 1.3F, -2.5F);
        const std::array steps{0.5F, 0.5F, 2e-3F, 2e-3F, 1e-2F};
        for (int changed = 0; changed < parameterCount; ++changed) {
            std::array<float, parameterCount> change{};
            change[changed] = steps[changed];
            TrackState state = shared::stateWithErrors(start, change.data());
            QVERIFY(moveTo(state, field, {shared::ToRadius, 600}));
            const TrackPoint end = state.point;
            TrackState nearby{changedBy(start, change.data())};
            QVERIFY(moveTo(nearby, field, {shared::ToClosest, end.x, end.y}));
            const TrackPoint other = nearby.point;
            const std::array<double, parameterCount> apart{leftOf(end, other.x, other.y), other.z - end.z,
                                                           other.sinPhi * end.cosPhi - other.cosPhi * end.sinPhi,
                                                           other.cotTheta - end.cotTheta, other.qOverPt - end.qOverPt};
            for (int i = 0; i < parameterCount; ++i)
                for (int j = 0; j < parameterCount; ++j)
                    VERIFY_NEAR(state.covariance[i][j], apart[i] * apart[j],
                                0.03 * steps[i] * steps[j] + 0.02 * std::abs(apart[i] * apart[j]));
        }
    }

    void anUpdateIsTheTextbooks() {
        const TrackState before = correlatedState();
        const TrackPoint at = before.point;
        const shared::TrackHit hit = barrelHitAt(at.x + 4 * at.cosPhi - 0.3F * at.sinPhi,
                                                 at.y + 4 * at.sinPhi + 0.3F * at.cosPhi, at.z + 3, 0.04F);
        const shared::HitResidual residual = residualOf(&before, &hit);
        VERIFY_NEAR(residual.offset, 0.3 - 8 * curvatureAt(at), 1e-4);
        VERIFY_NEAR(residual.z, 3 - 4 * 0.8, 1e-4);
        TrackState after = before;
        updateState(&after, residual);

        // The hit's errors are the same in x and y, so its two coordinates can be taken one after the other.
        std::array<std::array<double, parameterCount>, parameterCount> covariance{};
        for (int i = 0; i < parameterCount; ++i)
            std::ranges::copy(before.covariance[i], covariance[i].begin());
        std::array<double, parameterCount> change{};
        double chi2 = 0;
        for (const auto& [place, angle, measured, variance] :
             {std::tuple(0, 2, residual.offset, 0.04), std::tuple(1, 3, residual.z, 0.04 * (1 + 0.8 * 0.8))}) {
            std::array<double, parameterCount> with{};
            for (int i = 0; i < parameterCount; ++i)
                with[i] = covariance[i][place] + 4 * covariance[i][angle];
            const double sum = with[place] + 4 * with[angle] + variance;
            const double left = measured - change[place] - 4 * change[angle];
            chi2 += left * left / sum;
            for (int i = 0; i < parameterCount; ++i) {
                change[i] += with[i] * left / sum;
                for (int j = 0; j < parameterCount; ++j)
                    covariance[i][j] -= with[i] * with[j] / sum;
            }
        }
        VERIFY_NEAR(residual.chi2, chi2, 1e-3 * chi2);
        VERIFY_NEAR(after.point.z - at.z, change[1], 1e-4);
        VERIFY_NEAR(after.point.qOverPt - at.qOverPt, change[4], 1e-5);
        for (int i = 0; i < parameterCount; ++i)
            for (int j = 0; j < parameterCount; ++j)
                VERIFY_NEAR(after.covariance[i][j], covariance[i][j],
                            1e-3 * std::sqrt(covariance[i][i] * covariance[j][j]));
    }

    void aSharpHitLeavesItsOwnErrorInAVagueState() {
        const std::array sigmas{100.0F, 100.0F, 0.1F, 0.1F, 1.0F};
        TrackState state = shared::stateWithErrors({50, 0, 0, 1, 0, 0, 1, -6e-4F}, sigmas.data());
        const shared::TrackHit hit = barrelHitAt(50, 0.1F, 0.1F, 1e-6F);
        updateState(&state, residualOf(&state, &hit));
        VERIFY_NEAR(state.covariance[0][0], 1e-6, 1e-9);
        VERIFY_NEAR(state.covariance[1][1], 1e-6, 1e-9);
    }

    void materialScattersAsHighlandSaysAndTakesEnergy() {
        // At 45° a pion of p = 0.5 GeV, so β = 0.9632, crosses 0.02 √2 radiation lengths.
        const TrackLayer barrel{.material = 0.02F};
        const TrackState before{{100, 0, 0, 1, 0, 1, 2 * std::numbers::sqrt2_v<float>, -6e-4F}};
        const shared::MaterialModel pion{.massSquared = 0.13957F * 0.13957F, .energyLoss = 0.04F};
        TrackState state = before;
        crossMaterial(&state, pion, &barrel, OUTWARD, state.point.qOverPt);
        const double angle = 0.0136 / (0.9632 * 0.5) * std::sqrt(0.02828) * (1 + 0.038 * std::log(0.02828 / 0.9277));
        VERIFY_NEAR(std::sqrt(state.covariance[2][2]), std::numbers::sqrt2 * angle, 1e-5);
        VERIFY_NEAR(std::sqrt(state.covariance[3][3]), 2 * angle, 1e-5);
        VERIFY_NEAR(state.point.qOverPt / before.point.qOverPt, 1 + 0.04 * 0.02828 / 0.9277 / 0.5, 1e-5);
        crossMaterial(&state, pion, &barrel, INWARD, before.point.qOverPt);
        VERIFY_NEAR(state.point.qOverPt, before.point.qOverPt, 1e-4);
    }

    void threeHitsGiveTheirHelixBack() {
        const FieldMap field = fieldFor({"booklet.field=-3"});
        const TrackPoint start = pointIn(field, 2.9F, -2, 3);
        std::vector<shared::TrackHit> hits;
        for (const float radius : {30.0F, 80.0F, 300.0F}) {
            TrackState state{start};
            QVERIFY(moveTo(state, field, {shared::ToRadius, radius}));
            hits.push_back(barrelHitAt(state.point.x, state.point.y, state.point.z, 0));
        }
        const TrackPoint guess = helixThrough(hits.data(), &hits[1], &hits[2], field.view(), 0);
        VERIFY_NEAR(guess.qOverPt, 3, 1e-3);
        VERIFY_NEAR(guess.cotTheta, -2, 1e-4);
        VERIFY_NEAR(guess.sinPhi, start.sinPhi, 1e-4);
    }
};

SEEDBED_TEST(FilterTest)
#include "filter_test.moc"
