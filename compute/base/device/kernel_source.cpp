#include "compute/base/device/kernel_source.h"

#include "compute/base/core/embedded.h"

#include <fmt/core.h>

#include <set>
#include <stdexcept>

namespace seedbed {
namespace {

void appendKernelFile(std::string& source, std::string_view path, std::set<std::string_view>& seen) {
    const auto file = kernelFiles().find(path);
    if (file == kernelFiles().end())
        throw std::logic_error(fmt::format("{} is not among the embedded kernels", path));
    if (!seen.insert(file->first).second)
        return;
    constexpr std::string_view include = "#include \"";
    source += fmt::format("#line 1 \"{}\"\n", path);
    std::string_view rest = file->second;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (line.starts_with(include)) {
            appendKernelFile(source, line.substr(include.size(), line.find('"', include.size()) - include.size()),
                             seen);
            source += fmt::format("#line {} \"{}\"", number + 1, path);
        } else if (line != "#pragma once") {
            source += line;
        }
        source += '\n';
    }
}

} // namespace

std::string assembleKernelSource(std::string_view file) {
    std::string source;
    std::set<std::string_view> seen;
    appendKernelFile(source, "kernels/base/core/portable.h", seen);
    appendKernelFile(source, fmt::format("kernels/{}", file), seen);
    return source;
}

} // namespace seedbed
