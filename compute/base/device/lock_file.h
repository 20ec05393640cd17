#pragma once

#include <cstddef>
#include <filesystem>

namespace seedbed {

/// Makes threads and processes take turns, for as long as it lives. Where the file cannot be made, nobody waits.
class LockFile {
public:
    /// Waits for its turn.
    explicit LockFile(const std::filesystem::path& path);
    LockFile(const LockFile&) = delete;
    LockFile& operator=(const LockFile&) = delete;
    ~LockFile();

    /// A number that the holders leave for each other, at first 0. It is the file's size, so no crash can damage it.
    std::size_t count() const;
    void setCount(std::size_t count) const;

private:
    int m_descriptor = -1;
};

} // namespace seedbed
