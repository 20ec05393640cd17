#pragma once

#include <cstdint>
#include <filesystem>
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

    OpenFile(OpenFile&& other) noexcept;
    OpenFile& operator=(OpenFile&&) = delete;
    ~OpenFile();

    /// For messages.
    const std::string& name() const { return m_name; }
    void append(std::string_view bytes) const;
    /// Fewer bytes at the end of the file. Threads may read at once.
    std::string read(std::uint64_t offset, std::size_t size) const;
    /// A network file system may report a full disk only now.
    void close();

    /// Takes an exclusive lock that lasts while the file is open. False if someone else has it, or none can be had.
    bool tryLock() const;

private:
    OpenFile(int descriptor, std::string name) : m_descriptor(descriptor), m_name(std::move(name)) {}

    int m_descriptor;
    std::string m_name;
};

} // namespace seedbed
