#include "compute/booklet/no_seeds.h"

#include "compute/booklet/block_settings.h"
#include "compute/booklet/settings.h"

namespace seedbed {

std::string whyNoSeeds(const BookletFigures& figures, const Study& study) {
    if (figures.seeds > 0)
        return {};
    const bool links = study[settings::bookletMethod] == Method::Links;
    const std::string start = "There are no seeds: ";
    if (figures.pairs == 0)
        return start +
               (links
                    ? "no hit has a candidate. Check booklet.row_gap, or raise booklet.link_phi or booklet.link_reach."
                    : "no two hits pass the pair cuts. Check input.unit and the limits on r and Δr, or try links.");
    if (figures.triplets == 0)
        return start + (links
                            ? "no hit found a straight enough pair. Check booklet.row_gap, or raise booklet.link_kink."
                            : "no two pairs pass the triplet cuts. Lower booklet.min_pt, or raise booklet.impact_max "
                              "or booklet.sigma_scattering.");
    if (study[settings::bookletFirstRow] || study[settings::bookletLastRow])
        return start + "none starts between booklet.first_row and booklet.last_row. Widen that range.";
    return start + "no three hits chose each other. Check booklet.row_gap, or raise booklet.link_kink.";
}

} // namespace seedbed
