#pragma once

#include "compute/base/table/table.h"
#include "kernels/stages/seeding/triplet_cuts.h"

namespace seedbed {

/// The columns that give each hit its own variances, where the input has them.
constexpr std::string_view varianceRColumn = "var_r";
constexpr std::string_view varianceZColumn = "var_z";

/// A table of hits in the forms that the triplet cuts take, on the host. It must outlive this.
class TripletHits {
public:
    TripletHits(const Table& hits, shared::Beam beam, const shared::TripletCuts& cuts);

    shared::PolarHit polar(std::uint32_t row) const;
    shared::PlanarHit planar(std::uint32_t row) const;

private:
    shared::Beam m_beam;
    shared::TripletCuts m_cuts;
    std::span<const float> m_x;
    std::span<const float> m_y;
    std::span<const float> m_z;
    const Column* m_varianceR;
    const Column* m_varianceZ;
};

} // namespace seedbed
