#include "compute/base/device/lock_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace seedbed {

LockFile::LockFile(const std::filesystem::path& path) {
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    m_descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    while (flock(m_descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
}

LockFile::~LockFile() {
    // Closing alone would leave the lock with any child that has been forked since.
    flock(m_descriptor, LOCK_UN);
    close(m_descriptor);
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
