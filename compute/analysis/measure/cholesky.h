#pragma once

#include <cmath>
#include <numeric>
#include <vector>

namespace seedbed {

/// Solves linear equations whose matrix is symmetric and positive definite.
class Cholesky {
public:
    using Matrix = std::vector<std::vector<double>>;

    /// Reads the lower triangle.
    explicit Cholesky(Matrix matrix) : m_lower(std::move(matrix)) {
        for (std::size_t i = 0; i < m_lower.size(); ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                const double rest = m_lower[i][j] - productBefore(j, m_lower[i], m_lower[j]);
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
        return productBefore(half.size(), half, half);
    }

private:
    static double productBefore(std::size_t end, const std::vector<double>& one, const std::vector<double>& other) {
        return std::inner_product(one.data(), one.data() + end, other.data(), 0.0);
    }

    std::vector<double> solveLower(std::vector<double> values) const {
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = (values[i] - productBefore(i, m_lower[i], values)) / m_lower[i][i];
        return values;
    }

    Matrix m_lower;
};

} // namespace seedbed
