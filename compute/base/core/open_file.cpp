#include "compute/base/core/open_file.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace seedbed {

OpenFile OpenFile::forReading(const std::filesystem::path& path) {
    std::string name = path.string();
    return adopt(::open(path.c_str(), O_RDONLY | O_CLOEXEC), std::move(name));
}

OpenFile OpenFile::forLocking(const std::filesystem::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDWR | O_CLOEXEC); // NFS locks only what may be written
    if (descriptor < 0)
        throw unwritableFile(path);
    return {descriptor, path.string()};
}

OpenFile OpenFile::create(const std::filesystem::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        throw unwritableFile(path);
    return {descriptor, path.string()};
}

OpenFile OpenFile::scratch() {
    std::error_code ignored;
    std::filesystem::path folder = cacheFolder();
    std::filesystem::create_directories(folder, ignored);
    if (access(folder.c_str(), W_OK) != 0)
        folder = std::filesystem::temp_directory_path(ignored);
    const std::filesystem::path path = scratchNameBeside(folder / "table");
    OpenFile file = create(path);
    std::filesystem::remove(path, ignored);
    file.m_name = "A scratch file in " + folder.string();
    return file;
}

OpenFile OpenFile::holding(std::string_view bytes, std::string name) {
    OpenFile file = adopt(memfd_create("seedbed", MFD_CLOEXEC), std::move(name));
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = pwrite(file.m_descriptor, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
        if (count <= 0)
            throw unreadableFile(file.m_name);
        done += count;
    }
    return file;
}

OpenFile OpenFile::adopt(int descriptor, std::string name) {
    if (descriptor < 0)
        throw unreadableFile(name);
    return {descriptor, std::move(name)};
}

OpenFile::OpenFile(OpenFile&& other) noexcept
    : m_descriptor(std::exchange(other.m_descriptor, -1)), m_name(std::move(other.m_name)) {}

OpenFile::~OpenFile() {
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

std::uint64_t OpenFile::size() const {
    struct stat status{};
    if (fstat(m_descriptor, &status) != 0)
        throw unreadableFile(m_name);
    return status.st_size;
}

void OpenFile::append(std::string_view bytes) const {
    while (!bytes.empty()) {
        if (const ssize_t written = ::write(m_descriptor, bytes.data(), bytes.size()); written >= 0)
            bytes.remove_prefix(written);
        else if (errno != EINTR)
            throw unwritableFile(m_name);
    }
}

std::string OpenFile::read(std::uint64_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    bytes.resize(read(offset, std::span(bytes)));
    return bytes;
}

std::size_t OpenFile::read(std::uint64_t offset, std::span<char> buffer) const {
    std::size_t done = 0;
    while (done < buffer.size()) {
        const ssize_t got = pread(m_descriptor, &buffer[done], buffer.size() - done, static_cast<off_t>(offset + done));
        if (got == 0)
            break;
        if (got > 0)
            done += got;
        else if (errno != EINTR)
            throw unreadableFile(m_name);
    }
    return done;
}

void OpenFile::readThrough(const ByteSink& sink, std::uint64_t offset) const {
    std::string piece(1 << 18, '\0');
    for (std::size_t count = 0; (count = read(offset, std::span(piece))) > 0; offset += count)
        sink({piece.data(), count});
}

void OpenFile::close() {
    if (::close(std::exchange(m_descriptor, -1)) != 0)
        throw unwritableFile(m_name);
}

bool OpenFile::tryLock() const {
    return flock(m_descriptor, LOCK_EX | LOCK_NB) == 0;
}

void OpenFile::waitForLock() const {
    flock(m_descriptor, LOCK_EX);
}

LockFile::LockFile(const std::filesystem::path& path) {
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    m_descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    while (flock(m_descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
}

LockFile::~LockFile() {
    // Closing alone would leave the lock with any child that has been forked since.
    flock(m_descriptor, LOCK_UN);
    ::close(m_descriptor);
}

std::size_t LockFile::count() const {
    struct stat status{};
    return fstat(m_descriptor, &status) == 0 ? status.st_size : 0;
}

void LockFile::setCount(std::size_t count) const {
    // A driver can take the whole machine down with it, so the count must reach the disk.
    if (ftruncate(m_descriptor, static_cast<off_t>(count)) == 0)
        fdatasync(m_descriptor);
}

} // namespace seedbed
