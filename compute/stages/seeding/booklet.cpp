#include "compute/stages/seeding/booklet.h"

#include "compute/stages/blocks/settings.h"
#include "compute/stages/seeding/banded_triplets.h"
#include "compute/stages/seeding/booklet_tables.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/links.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplets.h"

#include <numeric>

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

template <class Backend>
Booklet<Backend> makeBooklet(Backend& backend, const Grid<Backend>& grid, const FoundSeeds<Backend>& found,
                             const Study& study) {
    RowRange rows;
    rows.first = study[settings::bookletFirstRow].value_or(rows.first);
    rows.last = study[settings::bookletLastRow].value_or(rows.last);
    Booklet<Backend> booklet{sortSeeds(backend, grid.hits, found.seeds, rows),
                             blockRules(study, grid.hits.segments.layerCount)};
    booklet.schedule =
        dealBlocks(backend, booklet.sorted.residentRowStarts, grid.hits.segments.eventCount(), booklet.rules);
    booklet.nextInChain = found.nextInChain;
    booklet.fieldTesla = fieldOf(study);
    return booklet;
}

template <class Backend>
TruthMatch matchTruth(Backend& backend, const Grid<Backend>& grid, const Booklet<Backend>& booklet,
                      const TruthIndex& index, const Study& study) {
    SeedsToMatch seeds;
    if (std::ranges::any_of(index, [](const auto& event) { return event.has_value(); }))
        seeds = {backend.download(booklet.sorted.seeds), hitColumn(backend, grid.hits, "hit_id")};
    for (std::size_t event = 0; event <= index.size(); ++event)
        seeds.eventStarts.push_back(booklet.sorted.rowStarts[event * booklet.rules.rowCount]);
    return matchTruth(index, seeds, truthCuts(study));
}

template <class Backend>
BookletFigures bookletFigures(const FoundSeeds<Backend>& found, const TruthMatch& match, const Dataset& data) {
    return {.pairs = std::reduce(found.pairs.begin(), found.pairs.end()),
            .triplets = std::reduce(found.triplets.begin(), found.triplets.end()),
            .seeds = match.isTrue.size(),
            .truth = hasTruth(data) ? std::optional(match.figures) : std::nullopt};
}

template FoundSeeds<Host> findSeeds(Host&, const Grid<Host>&, const Dataset&, const Study&, const std::stop_token&);
template Booklet<Host> makeBooklet(Host&, const Grid<Host>&, const FoundSeeds<Host>&, const Study&);
template TruthMatch matchTruth(Host&, const Grid<Host>&, const Booklet<Host>&, const TruthIndex&, const Study&);
template BookletFigures bookletFigures(const FoundSeeds<Host>&, const TruthMatch&, const Dataset&);

template FoundSeeds<Stream> findSeeds(Stream&, const Grid<Stream>&, const Dataset&, const Study&,
                                      const std::stop_token&);
template Booklet<Stream> makeBooklet(Stream&, const Grid<Stream>&, const FoundSeeds<Stream>&, const Study&);
template TruthMatch matchTruth(Stream&, const Grid<Stream>&, const Booklet<Stream>&, const TruthIndex&, const Study&);
template BookletFigures bookletFigures(const FoundSeeds<Stream>&, const TruthMatch&, const Dataset&);

} // namespace seedbed
