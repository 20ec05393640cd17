#include "compute/stages/seeding/banded_triplets.h"

#include "compute/stages/grid/radial_bands.h"

namespace seedbed {

template <class Backend>
FoundSeeds<Backend> findTripletsInBands(Backend& backend, const Grid<Backend>& grid, const TripletCuts& cuts,
                                        const std::stop_token& stop) {
    const BandedGrid<Backend> banded = inRadialBands(backend, grid);
    FoundSeeds<Backend> found = findTriplets(backend, banded.grid, cuts, stop);

    std::vector<Seed> seeds = backend.download(found.seeds);
    for (Seed& seed : seeds)
        for (std::uint32_t* row : {&seed.bottom, &seed.middle, &seed.top})
            *row = banded.rows[*row];
    found.seeds = backend.upload(seeds);

    const auto putBack = [&](auto& counts) {
        const auto byBand = backend.download(counts);
        auto byLayer = byBand;
        for (std::size_t row = 0; row < banded.rows.size(); ++row)
            byLayer[banded.rows[row]] = byBand[row];
        counts = backend.upload(byLayer);
    };
    putBack(found.middles.isMiddle);
    putBack(found.middles.bottomPairs);
    putBack(found.middles.topPairs);
    putBack(found.middles.triplets);
    return found;
}

template FoundSeeds<Host> findTripletsInBands(Host&, const Grid<Host>&, const TripletCuts&, const std::stop_token&);
template FoundSeeds<Stream> findTripletsInBands(Stream&, const Grid<Stream>&, const TripletCuts&,
                                                const std::stop_token&);

} // namespace seedbed
