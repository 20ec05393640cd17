#include "compute/analysis/tune/surrogate.h"

#include "compute/base/core/cholesky.h"

#include <algorithm>

namespace seedbed {
namespace {

/// Beyond so many steps, a sample says no more than that it is far.
constexpr double farthestOffset = 8;
/// The variance that the curves leave unexplained at the centre, and what each squared step adds to it.
constexpr double nearNoise = 0.01;
constexpr double noisePerStep = 0.002;

/// A trend, and bumps that are about two steps wide.
double likeness(double one, double other) {
    const double apart = one - other;
    return 5 / (5 + apart * apart) + 0.02 * one * other;
}

} // namespace

Surrogate::Surrogate(std::vector<Sample> samples) : m_samples(std::move(samples)) {
    const std::size_t size = m_samples.size();
    const std::size_t dimensions = m_samples.front().offsets.size();
    Cholesky::Matrix matrix(size, std::vector<double>(size));
    for (std::size_t i = 0; i < size; ++i) {
        double noise = nearNoise;
        for (double& offset : m_samples[i].offsets) {
            offset = std::clamp(offset, -farthestOffset, farthestOffset);
            noise += noisePerStep * offset * offset;
        }
        const double* own = m_samples[i].offsets.data();
        for (std::size_t j = 0; j <= i; ++j) {
            const double* other = m_samples[j].offsets.data();
            double sum = j == i ? noise : 0;
            for (std::size_t d = 0; d < dimensions; ++d)
                sum += likeness(own[d], other[d]);
            matrix[i][j] = sum;
        }
    }
    const Cholesky solver(std::move(matrix));
    std::vector<double> values(size);
    for (std::size_t output = 0; output < m_samples.front().changes.size(); ++output) {
        for (std::size_t i = 0; i < size; ++i)
            values[i] = m_samples[i].changes[output];
        values = solver.solve(std::move(values));
        for (std::size_t i = 0; i < size; ++i)
            m_samples[i].changes[output] = values[i];
    }
}

std::vector<double> Surrogate::effectOf(std::size_t dimension, double offset) const {
    offset = std::clamp(offset, -farthestOffset, farthestOffset);
    std::vector<double> effect(m_samples.front().changes.size());
    for (const auto& [offsets, weights] : m_samples) {
        const double gained = likeness(offset, offsets[dimension]) - likeness(0, offsets[dimension]);
        for (std::size_t output = 0; output < effect.size(); ++output)
            effect[output] += gained * weights[output];
    }
    return effect;
}

} // namespace seedbed
