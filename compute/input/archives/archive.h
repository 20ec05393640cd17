#pragma once

#include "compute/base/core/error.h"
#include "compute/base/core/open_file.h"

#include <map>
#include <memory>

namespace seedbed {

/// A zip or tar file whose members have been listed. Threads may read them at once, in any order and more than once.
class Archive {
public:
    struct Member {
        std::uint64_t position = 0; ///< its meaning is the format's own
        std::uint64_t size = 0;
    };
    /// The files, by paths such as "train/hits.csv". Folders are implied.
    using Members = std::map<std::string, Member>;

    Archive() = default;
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    virtual const Members& members() const = 0;
    /// `place` names the member in errors.
    virtual std::string read(const Member& member, const Place& place) const = 0;
    /// The memory that it may come to keep between reads.
    virtual std::uint64_t mostBytesKept() const { return 0; }
    /// Why it will be slow to read, if it will.
    virtual std::string warning() const { return {}; }
};

/// These throw InputError if the archive is damaged or past a limit.
std::unique_ptr<Archive> openZip(const OpenFile& file);
/// Where its compression allows no jumps, members are fetched `batchBytes` at a time.
std::unique_ptr<Archive> openTar(OpenFile file, std::uint64_t batchBytes);

/// A stored name as Archive::Members has it: relative, with one "/" between its parts.
std::string memberPath(std::string_view stored);

InputError damagedArchive(const Place& place, std::string_view detail);

} // namespace seedbed
