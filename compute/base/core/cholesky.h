#pragma once

#include <cmath>
#include <vector>

namespace seedbed {

/// Solves linear equations whose matrix is symmetric and positive definite, alike on every machine.
class Cholesky {
public:
    using Matrix = std::vector<std::vector<double>>;

    /// Reads the lower triangle.
    explicit Cholesky(Matrix matrix) : m_lower(std::move(matrix)) {
        for (std::size_t i = 0; i < m_lower.size(); ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                const double rest = lessProducts(m_lower[i][j], j, m_lower[i], m_lower[j]);
                m_lower[i][j] = i == j ? std::sqrt(rest) : rest / m_lower[j][j];
            }
        }
    }

    std::vector<double> solve(std::vector<double> values) const {
        values = solveLower(std::move(values));
        for (std::size_t i = values.size(); i-- > 0;) {
            values[i] /= m_lower[i][i];
            for (std::size_t j = 0; j < i; ++j)
                values[j] -= m_lower[i][j] * values[i];
        }
        return values;
    }

    /// An entry on the diagonal of the matrix's inverse.
    double inverseAt(std::size_t i) const {
        std::vector<double> unit(m_lower.size());
        unit[i] = 1;
        const std::vector<double> half = solveLower(std::move(unit));
        return -lessProducts(0, half.size(), half, half);
    }

private:
    static double lessProducts(double value, std::size_t count, const std::vector<double>& one,
                               const std::vector<double>& other) {
        for (std::size_t i = 0; i < count; ++i)
            value -= one[i] * other[i];
        return value;
    }

    std::vector<double> solveLower(std::vector<double> values) const {
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = lessProducts(values[i], i, m_lower[i], values) / m_lower[i][i];
        return values;
    }

    Matrix m_lower;
};

} // namespace seedbed
