#include "compute/base/core/statistics.h"

#include <boost/math/special_functions/beta.hpp>

namespace seedbed {

Interval clopperPearson(std::uint64_t passed, std::uint64_t total, double confidence) {
    using namespace boost::math;
    // From about 10^12 trials, a series in Boost's first guess gives up. Its search for the root does not need that.
    const policies::policy<policies::evaluation_error<policies::ignore_error>> lenient;
    const double tail = (1 - confidence) / 2;
    const auto passes = static_cast<double>(passed), failures = static_cast<double>(total - passed);
    return {passed == 0 ? 0 : ibeta_inv(passes, failures + 1, tail, lenient),
            passed == total ? 1 : ibetac_inv(passes + 1, failures, tail, lenient)};
}

} // namespace seedbed
