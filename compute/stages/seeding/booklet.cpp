#include "compute/stages/seeding/booklet.h"

#include "compute/stages/seeding/banded_triplets.h"
#include "compute/stages/seeding/links.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplets.h"

namespace seedbed {

template <class Backend>
FoundSeeds<Backend> findSeeds(Backend& backend, const Grid<Backend>& grid, const Dataset& data, const Study& study,
                              const std::stop_token& stop) {
    if (study[settings::bookletMethod] == Method::Links)
        return findLinks(backend, grid, planLinks(study, data.layout), stop);
    if (grid.hits.segments.layerCount > mostLayersSearched)
        return findTripletsInBands(backend, grid, deriveTripletCuts(study), stop);
    return findTriplets(backend, grid, deriveTripletCuts(study), stop);
}

template FoundSeeds<Host> findSeeds(Host&, const Grid<Host>&, const Dataset&, const Study&, const std::stop_token&);
template FoundSeeds<Stream> findSeeds(Stream&, const Grid<Stream>&, const Dataset&, const Study&,
                                      const std::stop_token&);

} // namespace seedbed
