#include "compute/booklet/banded_triplets.h"

#include "compute/grid/radial_bands.h"

namespace seedbed {

template <class On>
FoundSeeds<On> findTripletsInBands(On& on, const Grid<On>& grid, const TripletCuts& cuts, const std::stop_token& stop) {
    const BandedGrid<On> banded = inRadialBands(on, grid);
    FoundSeeds<On> found = findTriplets(on, banded.grid, cuts, stop);

    std::vector<Seed> seeds = on.download(found.seeds);
    for (Seed& seed : seeds)
        for (std::uint32_t* row : {&seed.bottom, &seed.middle, &seed.top})
            *row = banded.rows[*row];
    found.seeds = on.upload(seeds);

    const auto putBack = [&](auto& counts) {
        const auto byBand = on.download(counts);
        auto byLayer = byBand;
        for (std::size_t row = 0; row < banded.rows.size(); ++row)
            byLayer[banded.rows[row]] = byBand[row];
        counts = on.upload(byLayer);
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
