#include "compute/io/descriptor.h"

#include "compute/core/error.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace seedbed {

Descriptor::Descriptor(const std::filesystem::path& path) : m_number(-1), m_name(path.string()) {
    m_number = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    require(m_number >= 0);
}

Descriptor::Descriptor(int number, std::string name) : m_number(number), m_name(std::move(name)) {
    require(m_number >= 0);
}

Descriptor Descriptor::holding(std::string_view bytes, std::string name) {
    Descriptor file(memfd_create("seedbed", MFD_CLOEXEC), std::move(name));
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = pwrite(file.m_number, bytes.data() + done, bytes.size() - done, done);
        file.require(count > 0);
        done += count;
    }
    return file;
}

Descriptor::Descriptor(Descriptor&& other) noexcept
    : m_number(std::exchange(other.m_number, -1)), m_name(std::move(other.m_name)) {}

Descriptor::~Descriptor() {
    if (m_number >= 0)
        close(m_number);
}

std::uint64_t Descriptor::size() const {
    struct stat status{};
    require(fstat(m_number, &status) == 0);
    return status.st_size;
}

std::size_t Descriptor::read(std::uint64_t offset, std::span<char> buffer) const {
    std::size_t done = 0;
    while (done < buffer.size()) {
        const ssize_t count = pread(m_number, buffer.data() + done, buffer.size() - done, offset + done);
        require(count >= 0);
        if (count == 0)
            break;
        done += count;
    }
    return done;
}

std::string Descriptor::start(std::size_t count) const {
    std::string bytes(count, '\0');
    bytes.resize(read(0, bytes));
    return bytes;
}

void Descriptor::require(bool done) const {
    if (!done)
        throw InputError({m_name}, fmt::format("cannot be read ({})", std::generic_category().message(errno)),
                         "Check the path and its permissions");
}

} // namespace seedbed
