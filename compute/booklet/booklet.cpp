#include "compute/booklet/booklet.h"

#include "compute/booklet/banded_triplets.h"
#include "compute/booklet/block_settings.h"
#include "compute/booklet/booklet_tables.h"
#include "compute/booklet/field.h"
#include "compute/booklet/links.h"
#include "compute/booklet/settings.h"
#include "compute/booklet/triplets.h"

#include <numeric>

namespace seedbed {

template <class On>
FoundSeeds<On> findSeeds(On& on, const Grid<On>& grid, const Dataset& data, const Study& study,
                         const std::stop_token& stop) {
    if (study[settings::bookletMethod] == Method::Links)
        return findLinks(on, grid, planLinks(study, data.layout), stop);
    if (grid.hits.segments.layerCount > mostLayersSearched)
        return findTripletsInBands(on, grid, deriveTripletCuts(study), stop);
    return findTriplets(on, grid, deriveTripletCuts(study), stop);
}

template <class On>
Booklet<On> makeBooklet(On& on, const Grid<On>& grid, const FoundSeeds<On>& found, const Study& study) {
    RowRange rows;
    rows.first = study[settings::bookletFirstRow].value_or(rows.first);
    rows.last = study[settings::bookletLastRow].value_or(rows.last);
    Booklet<On> booklet{sortSeeds(on, grid.hits, found.seeds, rows), blockRules(study, grid.hits.segments.layerCount)};
    booklet.schedule = dealBlocks(on, booklet.sorted.residentRowStarts, grid.hits.segments.eventCount(), booklet.rules);
    booklet.nextInChain = found.nextInChain;
    booklet.fieldTesla = fieldOf(study);
    return booklet;
}

template <class On>
TruthMatch matchTruth(On& on, const Grid<On>& grid, const Booklet<On>& booklet, const TruthIndex& index,
                      const Study& study) {
    SeedsToMatch seeds;
    if (std::ranges::any_of(index, [](const auto& event) { return event.has_value(); }))
        seeds = {on.download(booklet.sorted.seeds), hitColumn(on, grid.hits, "hit_id")};
    for (std::size_t event = 0; event <= index.size(); ++event)
        seeds.eventStarts.push_back(booklet.sorted.rowStarts[event * booklet.rules.rowCount]);
    return matchTruth(index, seeds, truthCuts(study));
}

template <class On>
BookletFigures bookletFigures(const FoundSeeds<On>& found, const TruthMatch& match, const Dataset& data) {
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
