#include "compute/input/archives/extras.h"

#include <cstdlib>

namespace seedbed {

std::filesystem::path extrasFolder() {
    // The XDG specification says to ignore a relative path.
    if (const char* data = std::getenv("XDG_DATA_HOME"); data && *data == '/')
        return std::filesystem::path(data) / "seedbed/extras";
    if (const char* home = std::getenv("HOME"); home && *home)
        return std::filesystem::path(home) / ".local/share/seedbed/extras";
    return {};
}

std::filesystem::path findExtraProgram(std::string_view name) {
    std::error_code absent;
    const std::filesystem::path here = std::filesystem::read_symlink("/proc/self/exe", absent).parent_path();
    for (const std::filesystem::path& folder :
         {here, here.parent_path() / "libexec/seedbed", extrasFolder() / "libexec/seedbed"})
        if (folder.is_absolute() && std::filesystem::is_regular_file(folder / name, absent))
            return folder / name;
    return {};
}

} // namespace seedbed
