#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace seedbed::bench {

/// What a script prints.
struct PandasRun {
    double ms = 0;
    std::uint64_t check = 0; ///< a number that depends on its result, to compare with ours
};

/// Runs one of this folder's scripts, which are compiled into the program. Nothing if no Python here has pandas.
/// Throws Error if the script fails.
std::optional<PandasRun> runPandas(std::string_view script, const std::vector<std::string>& arguments);

} // namespace seedbed::bench
