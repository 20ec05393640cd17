#pragma once

#include <string>
#include <string_view>

namespace seedbed {

/// The text of a file in kernels/, with everything that it includes written in, once each. Drivers cannot see the
/// embedded files, and a cache key over this text covers the includes too.
std::string assembleKernelSource(std::string_view file);

} // namespace seedbed
