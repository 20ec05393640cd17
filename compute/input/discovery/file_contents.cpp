#include "compute/input/discovery/file_contents.h"

#include "compute/input/columns/filled_role.h"
#include "compute/input/columns/measurements.h"
#include "compute/input/columns/particle_columns.h"
#include "compute/input/experiments/open_table.h"

namespace seedbed {
namespace {

/// Null for a file that cannot be read. Whoever reads it in earnest says why.
std::unique_ptr<TableFile> glanceAt(const std::filesystem::path& path, const Study& study) try {
    constexpr std::size_t rowsToSee = 16;
    std::error_code insideArchive;
    return is_other(path, insideArchive) ? nullptr : openTable(path, study, rowsToSee); // a pipe gives its bytes once
} catch (const InputError&) {
    return nullptr;
}

bool fills(std::string_view role, const TableFile& file, const Study& study) {
    return fillRoleIfItFits(hitRole(role), file, study).isFilled();
}

bool hasPositions(const TableFile& file, const Study& study) {
    return fills("x", file, study) && fills("y", file, study) && fills("z", file, study);
}

} // namespace

bool holdsHitsAfterAll(const NamedFile& file, const FolderListing& folder, const Study& study) {
    // These tables are known, and may be many.
    if (file.name.isJson || file.name.isColliderMl || file.name.ending == "calo_hits" ||
        !folder.find(SideRole::SimHits, file).empty() ||
        (file.name.format != FileFormat::Text && (file.name.has(SideRole::Particles) || file.name.ending.empty())))
        return false;
    const std::unique_ptr<TableFile> table = glanceAt(file.path, study);
    return table && hasPositions(*table, study);
}

std::optional<SideRole> roleByColumns(const std::filesystem::path& path, const Study& study) {
    const std::unique_ptr<TableFile> table = glanceAt(path, study);
    if (!table || hasPositions(*table, study) || !fills("particle_id", *table, study) || findFitColumn(table->header()))
        return std::nullopt;
    if (fills("hit_id", *table, study))
        return SideRole::Truth;
    if (ParticleColumns(table->header().names, RowKind::Particle).givesMomenta())
        return SideRole::Particles;
    return std::nullopt;
}

bool measurementsCanBePlaced(std::span<const std::filesystem::path> files, const FolderListing& folder, bool hasModules,
                             const Study& study) {
    for (const std::filesystem::path& path : files) {
        const NamedFile file{path};
        const bool losesTruth = file.name.format == FileFormat::Text && !folder.find(SideRole::SimHits, file).empty() &&
                                folder.find(SideRole::SimHitMap, file).empty();
        const std::unique_ptr<TableFile> table = losesTruth ? nullptr : glanceAt(path, study);
        if (!table || !holdsActsMeasurements(*table))
            return false;
        if (hasModules && table->format() == "CSV")
            return true;
        if (const std::optional<bool> hasThem = hasGlobalPositions(*table))
            return *hasThem;
    }
    return false;
}

} // namespace seedbed
