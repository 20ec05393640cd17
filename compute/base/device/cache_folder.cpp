#include "compute/base/device/cache_folder.h"

#include "compute/base/core/files.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>

namespace seedbed {
namespace {

/// Several times what PoCL writes for all the kernels.
constexpr std::uint64_t leastFreeBytes = 64 << 20;
constexpr std::size_t probeBytes = 256 << 10;

bool takesCompiledCode(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    struct statvfs disk{};
    if (statvfs(folder.c_str(), &disk) != 0 || (disk.f_flag & ST_NOEXEC) != 0 ||
        std::uint64_t{disk.f_bavail} * disk.f_frsize < leastFreeBytes)
        return false;
    // Only a write shows a quota that is used up.
    const std::filesystem::path probe = scratchNameBeside(folder / "probe");
    std::ofstream file(probe);
    std::filesystem::remove(probe, ignored);
    file << std::string(probeBytes, '.');
    file.close();
    return !file.fail();
}

/// The folder will hold code that is run, so it must be one that nobody else could have prepared.
bool makePrivateFolder(const std::filesystem::path& folder) {
    mkdir(folder.c_str(), S_IRWXU);
    struct stat status{};
    return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

} // namespace

std::filesystem::path usableCacheFolder(const std::filesystem::path& wanted, std::string_view name) {
    if (!wanted.empty() && takesCompiledCode(wanted))
        return wanted;
    for (const char* temporary : std::array<const char*, 3>{std::getenv("TMPDIR"), "/tmp", "/dev/shm"}) {
        if (!temporary || *temporary != '/')
            continue;
        const auto own = std::filesystem::path(temporary) / fmt::format("seedbed-{}", geteuid());
        if (makePrivateFolder(own) && takesCompiledCode(own / name))
            return own / name;
    }
    return {};
}

} // namespace seedbed
