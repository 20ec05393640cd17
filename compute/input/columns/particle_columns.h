#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/tables/table_file.h"

#include <map>

namespace seedbed {

/// What a row of a table is.
enum class RowKind { Particle, Hit };

/// The columns that give particles' momenta, vertices and charges, under any of their usual names and in any unit.
class ParticleColumns {
public:
    ParticleColumns(std::span<const std::string> names, RowKind rows);

    /// Those of real numbers.
    std::vector<std::string> names() const;
    /// Those that may hold PDG codes, the best first; none if a column gives the charge.
    const std::vector<std::string>& codeNames() const { return m_codes; }
    bool givesMomenta() const;
    bool givesVertices() const { return m_columns.contains("vx") || m_columns.contains("vz"); }
    /// The one of `px` and `py` that is absent, if the other is there.
    std::optional<std::string> missingComponent() const;
    /// The columns with fractions whose names say nothing of what they are.
    std::vector<std::string> unexplainedIn(const Table& rows) const;

    /// Truth::particles' columns, from rows with a `particle_id` that are one particle each. Throws InputError if an
    /// angle is in degrees and its name does not say so.
    Table describe(const Table& rows, const std::string& file, const Study& study) const;
    /// The same from rows that are hits. A particle's momentum is that of its fastest hit, since it only loses energy.
    /// Angles, vertices and charges count only if each particle's hits agree on them.
    Table describeFromHits(const Table& rows, const std::string& file, const Study& study) const;

private:
    struct Found {
        std::string column;
        std::optional<double> unit; ///< in GeV, mm or radians, if the name gives it
    };

    Table inUsualUnits(const Table& rows, const Study& study) const;
    void requireRadians(const Table& particles, const std::string& file) const;

    std::vector<std::string> m_codes;
    std::map<std::string, Found> m_columns; ///< by their plain names, such as "px"
};

/// A column that only the result of a fit has, such as chi2.
std::optional<std::string> findFitColumn(const TableHeader& header);

} // namespace seedbed
