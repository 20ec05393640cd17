#include "compute/base/core/files.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <random>

namespace seedbed {
namespace {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

std::string digitsOf(XXH128_hash_t hash) {
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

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

InputError unreadableFile(const std::filesystem::path& path) {
    const std::string cause = lastSystemError();
    return {{path.string()}, fmt::format("cannot be read ({})", cause), "Check the path and its permissions"};
}

Error unwritableFile(const std::filesystem::path& path) {
    const std::string cause = lastSystemError();
    return {Failure::Run,
            fmt::format("{}: cannot be written ({}). Check the folder, its permissions and the free space.",
                        path.string(), cause)};
}

InputError otherFormat(const Place& place, std::string_view kind, std::string_view found, std::int64_t known) {
    return {place, fmt::format("this {} has format {}, and this Seedbed reads format {}", kind, found, known),
            "Open it with the Seedbed that wrote it, or a newer one"};
}

std::string readFile(const std::filesystem::path& path) {
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file)
        throw unreadableFile(path);
    std::error_code noSize;
    const std::uintmax_t expected = std::filesystem::file_size(path, noSize);
    // One byte more than expected shows the end without a second pass. Pipes have no size and grow.
    std::string bytes(noSize ? 1 << 16 : expected + 1, '\0');
    std::size_t size = 0;
    while ((size += std::fread(bytes.data() + size, 1, bytes.size() - size, file.get())) == bytes.size())
        bytes.resize(2 * size);
    if (std::ferror(file.get()))
        throw unreadableFile(path);
    bytes.resize(size);
    return bytes;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
    writeFile(path, [&](const ByteSink& write) { write(bytes); });
}

void writeFile(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& produce) {
    const auto require = [&](bool done) {
        if (!done)
            throw unwritableFile(path);
    };
    // Renaming onto a link, a pipe or /dev/stdout would replace it, so those are written through.
    std::error_code ignored;
    const auto status = std::filesystem::symlink_status(path, ignored);
    const bool direct = std::filesystem::exists(status) && !std::filesystem::is_regular_file(status);
    const std::filesystem::path target = direct ? path : scratchNameBeside(path);
    try {
        File file(std::fopen(target.c_str(), "wb"));
        require(file != nullptr);
        produce([&](std::string_view piece) {
            require(piece.empty() || std::fwrite(piece.data(), piece.size(), 1, file.get()) == 1);
        });
        require(std::fclose(file.release()) == 0);
        require(direct || std::rename(target.c_str(), path.c_str()) == 0);
    } catch (...) {
        if (!direct)
            std::filesystem::remove(target, ignored);
        throw;
    }
}

std::filesystem::path scratchNameBeside(const std::filesystem::path& path) {
    std::random_device random;
    return path.parent_path() / fmt::format(".partial-{:08x}{:08x}", random(), random());
}

bool isResultFolder(const std::filesystem::path& folder) {
    std::error_code absent;
    return exists(folder / summaryFileName, absent) && exists(folder / studyFileName, absent);
}

std::string checksum(std::string_view bytes) {
    return digitsOf(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string checksum(const std::function<void(const ByteSink&)>& produce) {
    XXH3_state_t state{};
    XXH3_128bits_reset(&state);
    produce([&](std::string_view piece) { XXH3_128bits_update(&state, piece.data(), piece.size()); });
    return digitsOf(XXH3_128bits_digest(&state));
}

std::filesystem::path cacheFolder() {
    // The XDG specification calls a relative path invalid. It would put a cache in every working folder.
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache == '/')
        return std::filesystem::path(cache) / "seedbed";
    if (const char* home = std::getenv("HOME"); home && *home == '/')
        return std::filesystem::path(home) / ".cache" / "seedbed";
    return {};
}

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
