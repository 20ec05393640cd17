#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace seedbed {

/// A file that stays open, so it can still be read after it is renamed or removed. Failures are thrown as Error.
class OpenFile {
public:
    static OpenFile forReading(const std::filesystem::path& path);
    static OpenFile forLocking(const std::filesystem::path& path);
    /// It must not exist yet.
    static OpenFile create(const std::filesystem::path& path);
    /// A file without a name, which vanishes with its process however that ends. It lies in the user's cache folder if
    /// it can, since the temporary folder is often in memory.
    static OpenFile scratch();
    /// A file that lives in memory alone.
    static OpenFile holding(std::string_view bytes, std::string name);
    /// Takes over what a system call returned, or throws what errno says if that is negative.
    static OpenFile adopt(int descriptor, std::string name);

    OpenFile(OpenFile&& other) noexcept;
    OpenFile& operator=(OpenFile&&) = delete;
    ~OpenFile();

    /// For messages.
    const std::string& name() const { return m_name; }
    int descriptor() const { return m_descriptor; }
    std::uint64_t size() const;

    void append(std::string_view bytes) const;
    /// Fewer bytes at the end of the file. Threads may read at once.
    std::string read(std::uint64_t offset, std::size_t size) const;
    /// The same into a buffer. Returns how much of it was filled.
    std::size_t read(std::uint64_t offset, std::span<char> buffer) const;
    /// Passes on all from the offset to the end, in pieces, so the file may be too large to hold.
    void readThrough(const std::function<void(std::string_view)>& sink, std::uint64_t offset = 0) const;
    /// A network file system may report a full disk only now.
    void close();

    /// Takes an exclusive lock that lasts while the file is open. False if someone else has it, or none can be had.
    bool tryLock() const;
    /// The same, but waits for whoever has it.
    void waitForLock() const;

private:
    OpenFile(int descriptor, std::string name) : m_descriptor(descriptor), m_name(std::move(name)) {}

    int m_descriptor;
    std::string m_name;
};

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
