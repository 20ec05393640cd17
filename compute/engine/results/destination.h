#pragma once

#include "compute/base/core/files.h"
#include "compute/engine/results/write_guard.h"

namespace seedbed {

/// What a single file holds. A Report is a PDF that this program made.
enum class OutputKind { Trace, Histograms, Table, Study, Cuts, Png, Svg, Pdf, Report };

/// A file that the user named, and that may be written: it is no input, would not become one, and is new, empty or an
/// earlier file of its kind. Make it before the work, so that a refusal costs nothing.
class Destination {
public:
    /// Throws InputError.
    Destination(std::filesystem::path path, OutputKind kind, const WriteGuard& guard);

    const std::filesystem::path& path() const { return m_path; }

    /// The file appears whole or not at all. Throws InputError if one of another kind has come there meanwhile.
    void write(std::string_view bytes) const;
    void write(const std::function<void(const ByteSink&)>& produce) const;

private:
    void requireSameKind() const;

    std::filesystem::path m_path;
    OutputKind m_kind;
};

} // namespace seedbed
