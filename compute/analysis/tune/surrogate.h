#pragma once

#include <span>
#include <vector>

namespace seedbed {

/// Guesses what a move from the centre does to several outputs, as a sum of one smooth curve for each dimension. Cuts
/// act nearly alone, so a hundred trials teach it more than they would a model with cross terms. It is the mean of an
/// additive Gaussian process, in arithmetic that is the same on every machine.
class Surrogate {
public:
    struct Sample {
        std::vector<double> offsets; ///< from the centre, in steps
        std::vector<double> changes; ///< of each output
    };

    /// There must be a sample.
    explicit Surrogate(std::vector<Sample> samples);

    /// The change of each output if one dimension alone moves by so many steps.
    std::vector<double> effectOf(std::size_t dimension, double offset) const;

private:
    std::vector<Sample> m_samples; ///< with their weights in place of their changes
};

} // namespace seedbed
