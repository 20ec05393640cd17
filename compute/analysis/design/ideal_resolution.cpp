#include "compute/analysis/design/ideal_resolution.h"

#include "compute/analysis/design/spectrum.h"

#include <array>
#include <numbers>
#include <ranges>
#include <utility>

namespace seedbed {
namespace {

constexpr std::array<std::pair<std::string_view, double IdealResolution::*>, 6> idealColumns{
    {{"pt", &IdealResolution::pt},
     {"d0", &IdealResolution::d0},
     {"z0", &IdealResolution::z0},
     {"qop", &IdealResolution::qop},
     {"phi", &IdealResolution::phi},
     {"theta", &IdealResolution::theta}}};

/// Of a helix at its perigee. The curvature is last, so that a line has the others.
enum HelixParameter { HelixD0, HelixPhi, HelixZ0, HelixCotTheta, HelixCurvature, HelixParameterCount };

/// A change of each parameter, or the derivatives of something by each.
using HelixVector = std::array<double, HelixParameterCount>;
using HelixMatrix = std::array<HelixVector, HelixParameterCount>;

// These two are written out, which halves the time of a fit.
HelixVector combined(double ofOne, const HelixVector& one, double ofOther, const HelixVector& other) {
    const auto at = [&](int i) { return ofOne * one[i] + ofOther * other[i]; };
    return {at(0), at(1), at(2), at(3), at(4)};
}

double dotOf(const HelixVector& one, const HelixVector& other) {
    return (one[0] * other[0] + one[1] * other[1]) + (one[2] * other[2] + one[3] * other[3]) + one[4] * other[4];
}

/// The normal equations, for the helix on which a particle goes on from some place. They are built from the last layer
/// inwards, and each kink is eliminated as it comes, so the work grows only as the number of layers.
class NormalEquations {
public:
    void addMeasurement(const HelixVector& derivatives, double weight) { addSquare(derivatives, weight); }

    /// Goes back past a kink. `change` is what a kink of one σ does to the helix.
    void addKink(const HelixVector& change) {
        HelixVector felt{};
        for (int i = 0; i < HelixParameterCount; ++i)
            felt[i] = dotOf(m_matrix[i], change);
        addSquare(felt, -1 / (1 + dotOf(felt, change)));
    }

    /// Of the first so many parameters, with the others known. By Gauss and Jordan.
    HelixMatrix covariance(int count) const {
        HelixMatrix inverse = m_matrix;
        for (int pivot = 0; pivot < count; ++pivot) {
            const double scale = 1 / std::exchange(inverse[pivot][pivot], 1);
            for (double& entry : inverse[pivot])
                entry *= scale;
            for (int row = 0; row < count; ++row) {
                if (row == pivot)
                    continue;
                const double factor = std::exchange(inverse[row][pivot], 0);
                inverse[row] = combined(1, inverse[row], -factor, inverse[pivot]);
            }
        }
        return inverse;
    }

private:
    void addSquare(const HelixVector& vector, double weight) {
        for (int i = 0; i < HelixParameterCount; ++i)
            m_matrix[i] = combined(1, m_matrix[i], weight * vector[i], vector);
    }

    HelixMatrix m_matrix{};
};

/// The unscattered helix, which turns left, where it crosses a layer.
class HelixAtLayer {
public:
    HelixAtLayer(const Crossing& at, double curvature, double cotTheta)
        : m_at(at),
          m_curvature(curvature),
          m_cotTheta(cotTheta),
          m_chord(2 * at.sinSlant / curvature),
          m_sinTurn(2 * at.sinSlant * at.cosSlant),
          m_cosTurn(1 - 2 * at.sinSlant * at.sinSlant),
          m_ahead(m_chord * at.cosSlant),
          m_aside(m_chord * at.sinSlant),
          m_lag((at.path - m_ahead) / curvature) {}

    /// How the hit moves with the parameters: around the beam, and along the layer.
    std::pair<HelixVector, HelixVector> derivatives(bool isDisc) const {
        // In the upright plane across the track. The hit then slides along the track, back onto its layer.
        const double sin = m_at.sinSlant, cos = m_at.cosSlant, cot = m_cotTheta;
        const HelixVector left{m_cosTurn, m_ahead, 0, 0, m_chord * m_chord / 2};
        const HelixVector up{-cot * m_sinTurn, -cot * m_aside, 1, m_at.path, -cot * m_lag};
        if (isDisc)
            return {combined(cos, left, -sin / cot, up), combined(-sin, left, -cos / cot, up)};
        return {combined(1 / cos, left, 0, up), combined(cot * sin / cos, left, 1, up)};
    }

    /// What scattering by this angle does to the perigee of the helix beyond: sideways, and upwards.
    std::pair<HelixVector, HelixVector> kinks(double angle) const {
        const double steepness = 1 + m_cotTheta * m_cotTheta;
        const double turn = angle * std::sqrt(steepness), tilt = angle * steepness;
        const double bend = angle * m_cotTheta * m_curvature; // p stays, so a change of θ is one of pT too
        return {
            {-turn * m_ahead, turn * m_cosTurn, -turn * m_cotTheta * m_aside, 0, 0},
            {bend * m_chord * m_chord / 2, -bend * m_ahead, bend * m_cotTheta * m_lag - tilt * m_at.path, tilt, bend}};
    }

private:
    const Crossing& m_at;
    double m_curvature;
    double m_cotTheta;
    double m_chord;
    double m_sinTurn;
    double m_cosTurn;
    double m_ahead; ///< with the next, how far it is from the vertex along its first direction, and across that
    double m_aside;
    double m_lag; ///< how far a unit of curvature moves it along itself
};

double highlandAngle(double radiationLengths, double p, double mass) {
    constexpr double energy = 0.0136; // GeV
    const double betaP = p * p / std::sqrt(p * p + mass * mass);
    return energy / betaP * std::sqrt(radiationLengths) * (1 + 0.038 * std::log(radiationLengths));
}

struct IdealFit {
    IdealResolution resolution;
    std::uint32_t layers = 0;
};

IdealFit fitIdeally(const Description& description, Flight flight) {
    const double curvature = curvatureOf(flight.pt, description.field);
    const double cotTheta = std::sinh(flight.eta), secant = std::cosh(flight.eta);
    const std::vector<Crossing> crossings = crossingsOf(description, flight);
    NormalEquations equations;
    IdealFit fit;
    for (const Crossing& at : std::views::reverse(crossings)) {
        const ExampleLayer& layer = description.layers[at.row];
        const HelixAtLayer helix(at, curvature, cotTheta);
        if (at.material > 0) {
            const auto [sideways, upwards] =
                helix.kinks(highlandAngle(at.material, flight.pt * secant, description.particles.mass));
            equations.addKink(sideways);
            equations.addKink(upwards);
        }
        if (layer.isPassive() || layer.efficiency <= 0)
            continue;
        const double hits = layer.efficiency * (1 + layer.overlap);
        const auto [around, along] = helix.derivatives(layer.isDisc());
        equations.addMeasurement(around, hits / (layer.resolution->around * layer.resolution->around));
        equations.addMeasurement(along, hits / (layer.resolution->along * layer.resolution->along));
        ++fit.layers;
    }
    const bool bends = description.field != 0;
    if (fit.layers < (bends ? 3U : 2U))
        return fit;
    const HelixMatrix covariance = equations.covariance(bends ? HelixParameterCount : HelixCurvature);
    const auto sigmaOf = [&](HelixParameter parameter) { return std::sqrt(covariance[parameter][parameter]); };
    fit.resolution = {.d0 = sigmaOf(HelixD0),
                      .z0 = sigmaOf(HelixZ0),
                      .phi = sigmaOf(HelixPhi),
                      .theta = sigmaOf(HelixCotTheta) / (secant * secant)};
    if (bends) {
        const double byCotTheta = -cotTheta / (secant * secant); // of log(q/p)
        fit.resolution.pt = sigmaOf(HelixCurvature) / curvature;
        fit.resolution.qop =
            std::sqrt(std::pow(fit.resolution.pt, 2) + std::pow(byCotTheta * sigmaOf(HelixCotTheta), 2) +
                      2 * byCotTheta * covariance[HelixCotTheta][HelixCurvature] / curvature) /
            (flight.pt * secant);
    }
    return fit;
}

/// Of equal numbers of values from normal distributions with these σ. Newton's steps rise to it from the least.
double widthOfMixture(std::vector<double> sigmas) {
    std::erase_if(sigmas, [](double sigma) { return !(sigma > 0 && sigma < infinity); });
    if (sigmas.empty())
        return NAN;
    double width = std::ranges::min(sigmas);
    for (double step = width; step > 1e-3 * width; width += step) {
        double lacking = 0, slope = 0;
        for (const double sigma : sigmas) {
            const double scaled = width / (sigma * std::numbers::sqrt2);
            lacking += oneSigma - std::erf(scaled);
            slope += 2 * std::numbers::inv_sqrtpi * std::exp(-scaled * scaled) * scaled / width;
        }
        step = lacking / slope;
    }
    return width;
}

} // namespace

double IdealResolution::of(std::string_view column) const {
    for (const auto& [name, member] : idealColumns)
        if (name == column)
            return this->*member;
    return NAN;
}

IdealResolution idealResolution(const Description& description, double pt, double eta) {
    return fitIdeally(description, {pt, eta}).resolution;
}

IdealResolution idealResolutionInBin(const Description& description, const TruthCuts& cuts, CurveAxis axis, double low,
                                     double high) {
    // The more layers, the more each flight costs, and the less it matters which of them it misses.
    const std::size_t count = std::clamp<std::size_t>(2200 / (description.layers.size() + 1), 13, 89);
    const FlightRange range = axis == CurveAxis::Pt ? FlightRange{low, high, -cuts.maxEta, cuts.maxEta}
                                                    : FlightRange{cuts.minPt, cuts.maxPt, low, high};
    std::array<std::vector<double>, idealColumns.size()> sigmas;
    for (const Flight& flight : typicalFlights(description.particles, range, count))
        if (const IdealFit fit = fitIdeally(description, flight); fit.layers >= cuts.minLayers)
            for (std::size_t i = 0; i < sigmas.size(); ++i)
                sigmas[i].push_back(fit.resolution.*idealColumns[i].second);
    IdealResolution widths;
    for (std::size_t i = 0; i < sigmas.size(); ++i)
        widths.*idealColumns[i].second = widthOfMixture(std::move(sigmas[i]));
    return widths;
}

} // namespace seedbed
