#pragma once

#include "compute/analysis/sweep/regions_stage.h"
#include "compute/stages/fit/fit_stage.h"
#include "compute/stages/hits/simulation_stage.h"
#include "compute/stages/track_truth/track_truth_stage.h"

namespace seedbed {

/// What a sweep judges its points by.
struct Product {
    std::string_view noun;
    std::string_view name; ///< for `--of`; also the metric that counts them
    Job job;
    Stages timed;
    // The keys of its rates.
    std::string_view efficiency;
    std::string_view fakeRate;
    std::string_view duplicateRate;
    TableId particles; ///< says which targets it `found`
};

namespace products {
inline const Product seeds{"seed",
                           "seeds",
                           jobs::booklet.with(stages::regions).with(stages::simulation),
                           {stages::grid, stages::seeding, stages::sorting},
                           "efficiency",
                           "fake_rate",
                           "duplicate_rate",
                           tables::particles};
inline const Product tracks{"track",
                            "tracks",
                            jobs::tracks.with(stages::trackRegions).with(stages::simulation),
                            {stages::grid, stages::following, stages::fitting},
                            "track_efficiency",
                            "track_fake_rate",
                            "track_duplicate_rate",
                            tables::trackParticles};
} // namespace products

} // namespace seedbed
