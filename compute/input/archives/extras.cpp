#include "compute/input/archives/extras.h"

#include "compute/base/core/text.h"

#include <dlfcn.h>

#include <cstdlib>

namespace seedbed {

std::filesystem::path fileOfThisCode() {
    static const char marker = 0;
    Dl_info found{};
    const bool inLibrary =
        dladdr(&marker, &found) != 0 && std::string_view(found.dli_fname).find("libseedbed.") != std::string_view::npos;
    return inLibrary ? found.dli_fname : "/proc/self/exe";
}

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

std::string extrasInstaller() {
    constexpr int deepestBelowPrefix = 3; // as in lib/x86_64-linux-gnu/libseedbed.so
    std::error_code absent;
    std::filesystem::path prefix = std::filesystem::canonical(fileOfThisCode(), absent);
    for (int depth = 0; depth < deepestBelowPrefix && prefix.has_relative_path(); ++depth) {
        prefix = prefix.parent_path();
        if (const auto script = prefix / "share/seedbed/readers/install"; is_regular_file(script, absent))
            return shellQuoted(script.string());
    }
    return "./dev extras in Seedbed's source folder";
}

} // namespace seedbed
