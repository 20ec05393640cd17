#include "compute/stages/seeding/triplet_hits.h"

#include "compute/stages/hits/hit_numbers.h"

namespace seedbed {

TripletHits::TripletHits(const Table& hits, shared::Beam beam, const shared::TripletCuts& cuts)
    : m_beam(beam),
      m_cuts(cuts),
      m_x(hits["x"].values<float>()),
      m_y(hits["y"].values<float>()),
      m_z(hits["z"].values<float>()),
      m_varianceR(hits.find(varianceRColumn)),
      m_varianceZ(hits.find(varianceZColumn)) {}

shared::PolarHit TripletHits::polar(std::uint32_t row) const {
    return shared::polarHitOf(m_cuts, m_x[row] - m_beam.x, m_y[row] - m_beam.y, m_z[row]);
}

shared::PlanarHit TripletHits::planar(std::uint32_t row) const {
    return shared::planarHitOf(m_cuts, m_x[row] - m_beam.x, m_y[row] - m_beam.y, numberAt(m_varianceR, row),
                               numberAt(m_varianceZ, row));
}

} // namespace seedbed
