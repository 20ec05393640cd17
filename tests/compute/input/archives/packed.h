#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <string>
#include <vector>

namespace seedbed::test {

using PackedFiles = std::vector<std::pair<std::string, std::string>>;

/// An archive of the kind that the ending names. An ending such as ".gz" alone packs one file's bytes.
inline std::string packedAs(std::string_view ending, const PackedFiles& files, const char* options = "") {
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
    const bool isBare = !ending.starts_with(".t");
    archive_write_set_format_by_name(writer.get(), ending == ".zip" ? "zip" : isBare ? "raw" : "gnutar");
    for (const auto& [end, filter] : {std::pair{"gz", "gzip"}, {"zst", "zstd"}, {"xz", "xz"}, {"bz2", "bzip2"}})
        if (ending.ends_with(end))
            archive_write_add_filter_by_name(writer.get(), filter);
    archive_write_set_options(writer.get(), options);
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    std::string packed;
    const auto append = [](archive*, void* text, const void* bytes, std::size_t count) -> la_ssize_t {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
        return count;
    };
    archive_write_open(writer.get(), &packed, nullptr, append, nullptr);
    for (const auto& [name, bytes] : files) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), bytes.size());
        archive_write_header(writer.get(), entry.get());
        archive_write_data(writer.get(), bytes.data(), bytes.size());
    }
    archive_write_close(writer.get());
    return packed;
}

} // namespace seedbed::test
