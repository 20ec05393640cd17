#include "compute/base/core/repeatable.h"

#include "kernels/base/core/random.h"

#include <array>
#include <numbers>
#include <utility>

namespace seedbed::repeatable {
namespace {

template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
    double sum = 0;

    for (std::size_t i = 1; i <= Count; ++i)
        sum = sum * x + coefficients[Count - i];
    return sum;
}

/// 1 / first!, 1 / (first + 2)!, and so on.
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first) {
    std::array<double, Count> terms{1};
    for (std::size_t i = 1; i < Count; ++i)
        terms[i] = terms[i - 1] / static_cast<double>((first + 2 * i - 1) * (first + 2 * i));
    return terms;
}

} // namespace

SinCos sinCos(double angle) {
    static constexpr auto sinTerms = inverseFactorials<9>(1), cosTerms = inverseFactorials<9>(0);
    // Most angles are those of one step along a track, or of a tilt.
    if (const double square = angle * angle; square < 1e-4)
        return {angle * (1 - square * (sinTerms[1] - square * sinTerms[2])),
                1 - square * (cosTerms[1] - square * (cosTerms[2] - square * cosTerms[3]))};
    const double quarters = std::floor(angle * (2 / std::numbers::pi) + 0.5);
    const double rest = angle - quarters * (std::numbers::pi / 2);
    const double sin = rest * polynomial(sinTerms, -rest * rest), cos = polynomial(cosTerms, -rest * rest);
    const std::array<SinCos, 4> turned{{{sin, cos}, {cos, -sin}, {-sin, -cos}, {-cos, sin}}};
    return turned[static_cast<std::int64_t>(quarters) & 3];
}

double log(double value) {
    static constexpr std::array atanhTerms{1.0, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15};
    int exponent = 0;
    const double nearOne = std::frexp(value * std::numbers::sqrt2, &exponent) * std::numbers::sqrt2;
    const double t = (nearOne - 1) / (nearOne + 1);
    return 2 * t * polynomial(atanhTerms, t * t) + (exponent - 1) * std::numbers::ln2;
}

double sinh(double value) {
    static constexpr auto terms = inverseFactorials<24>(1);
    return value * polynomial(terms, value * value);
}

Random::Random(std::initializer_list<std::uint64_t> keys) {
    for (const std::uint64_t key : keys)
        m_state = shared::mixKey(m_state, key);
}

std::uint64_t Random::next() {
    return shared::scramble(m_state += RANDOM_STEP);
}

double Random::uniform(double low, double high) {
    return low + (high - low) * ((static_cast<double>(next() >> 12) + 0.5) * 0x1p-52);
}

// Marsaglia's polar method, which gives two at a time.
double Random::gaussian() {
    if (std::exchange(m_hasSpare, !m_hasSpare))
        return m_spareGaussian;
    for (;;) {
        const double u = uniform(-1, 1);
        const double v = uniform(-1, 1);
        if (const double square = u * u + v * v; square < 1) {
            const double scale = std::sqrt(-2 * log(square) / square);
            m_spareGaussian = v * scale;
            return u * scale;
        }
    }
}

} // namespace seedbed::repeatable
