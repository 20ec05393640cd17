#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace seedbed {

/// An open file. Threads may read it at once. Failures are InputErrors that give its name.
class Descriptor {
public:
    explicit Descriptor(const std::filesystem::path& path);
    /// Takes over a descriptor, or throws what errno says if it is negative.
    Descriptor(int number, std::string name);
    /// A file that lives in memory alone.
    static Descriptor holding(std::string_view bytes, std::string name);
    Descriptor(Descriptor&& other) noexcept;
    Descriptor& operator=(Descriptor&&) = delete;
    ~Descriptor();

    int number() const { return m_number; }
    const std::string& name() const { return m_name; }
    std::uint64_t size() const;
    /// Fills the buffer unless the file ends first, and returns how much it read.
    std::size_t read(std::uint64_t offset, std::span<char> buffer) const;
    /// The first bytes, or as many as there are.
    std::string start(std::size_t count) const;

private:
    void require(bool done) const;

    int m_number;
    std::string m_name;
};

} // namespace seedbed
