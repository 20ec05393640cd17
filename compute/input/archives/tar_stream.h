#pragma once

#include "compute/base/core/open_file.h"

#include <memory>

namespace seedbed {

/// The bytes of a tar file from its start on, with its compression undone. Damage is an InputError.
class TarStream {
public:
    /// Chooses by the file's first bytes. The file must outlive the stream.
    static std::unique_ptr<TarStream> open(const OpenFile& file);

    TarStream() = default;
    TarStream& operator=(const TarStream&) = delete;
    virtual ~TarStream() = default;

    /// These return how far they came, which is less than asked only at the end.
    std::size_t read(std::span<char> buffer);
    std::uint64_t skip(std::uint64_t count);

    std::uint64_t position() const { return m_position; }
    /// How much of the file has been used to come this far.
    virtual std::uint64_t packedPosition() const = 0;
    /// A second stream at the same position, or null if the compression does not allow one.
    virtual std::unique_ptr<TarStream> fork() const = 0;

protected:
    TarStream(const TarStream&) = default;

private:
    /// Any number of bytes that is not 0, unless the stream has ended.
    virtual std::size_t readSome(std::span<char> buffer) = 0;
    virtual std::uint64_t pass(std::uint64_t count);

    std::uint64_t m_position = 0;
};

} // namespace seedbed
