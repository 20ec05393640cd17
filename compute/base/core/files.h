#pragma once

#include "compute/base/core/error.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace seedbed {

/// For a system call that has just failed: these two word `errno`.
InputError unreadableFile(const std::filesystem::path& path);
Error unwritableFile(const std::filesystem::path& path);

/// For one of this program's own files, such as a "study", whose format number is not the one that this version reads.
InputError otherFormat(const Place& place, std::string_view kind, std::string_view found, std::int64_t known);

/// The file's bytes. Throws InputError if it cannot be read.
std::string readFile(const std::filesystem::path& path);

/// Writes beside `path` and renames, so that a reader sees the old file or the new one, never a part. It asks
/// no questions, so it is for this program's own folders. A path that the user chose goes through a Destination.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// The same for a file too large to hold: `produce` passes its pieces, in order, to the function it is given.
using ByteSink = std::function<void(std::string_view)>;
void writeFile(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& produce);

/// A name beside `path` that no other thread, process or machine will choose.
std::filesystem::path scratchNameBeside(const std::filesystem::path& path);

constexpr const char* summaryFileName = "summary.json";
constexpr const char* studyFileName = "study.toml";

/// Whether the folder holds a result of this program: both its summary and its study.
bool isResultFolder(const std::filesystem::path& folder);

/// XXH3-128 in hexadecimal, as `xxh128sum` prints it.
std::string checksum(std::string_view bytes);
/// The same for bytes that come in pieces, as for writeFile().
std::string checksum(const std::function<void(const ByteSink&)>& produce);

/// The user's cache folder for this program, which may not exist; empty if the user has no home.
std::filesystem::path cacheFolder();

/// A folder for compiled code, which exists. It is `wanted` unless that is full, read-only or forbids running code, as
/// homes on clusters can be. Then it is `name` in a temporary folder of this user's own. Empty if none will do.
std::filesystem::path usableCacheFolder(const std::filesystem::path& wanted, std::string_view name);

} // namespace seedbed
