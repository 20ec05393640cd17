#pragma once

#include "compute/base/core/open_file.h"

#include <memory>

namespace seedbed {

/// A solid format is one that can only be read from its start.
enum class Compression { None, Gzip, Solid };

/// By a file's first ten bytes.
Compression compressionOf(std::string_view start);

/// A file's bytes from its start on, with gzip, zstd, xz or bzip2 undone. Damage is an InputError.
class UnpackedStream {
public:
    /// Chooses by the file's first bytes. The file must outlive the stream.
    static std::unique_ptr<UnpackedStream> open(const OpenFile& file);

    UnpackedStream() = default;
    UnpackedStream& operator=(const UnpackedStream&) = delete;
    virtual ~UnpackedStream() = default;

    /// These return how far they came, which is less than asked only at the end.
    std::size_t read(std::span<char> buffer);
    std::uint64_t skip(std::uint64_t count);

    std::uint64_t position() const { return m_position; }
    /// How much of the file has been used to come this far.
    virtual std::uint64_t packedPosition() const = 0;
    /// A second stream at the same position, or null if the compression does not allow one.
    virtual std::unique_ptr<UnpackedStream> fork() const = 0;

protected:
    UnpackedStream(const UnpackedStream&) = default;

private:
    /// Any number of bytes that is not 0, unless the stream has ended.
    virtual std::size_t readSome(std::span<char> buffer) = 0;
    virtual std::uint64_t pass(std::uint64_t count);

    std::uint64_t m_position = 0;
};

} // namespace seedbed
