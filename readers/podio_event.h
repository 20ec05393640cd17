#pragma once

#include "readers/podio_file.h"

namespace seedbed::readers {

/// One entry's tracker hits and truth, as edm4hep_stream.h describes them.
struct PodioEvent {
    struct Header {
        std::uint64_t number = 0;
        std::uint64_t run = 0;
    };

    struct Hit {
        std::uint32_t collection = 0;
        float x = 0, y = 0, z = 0;
        std::uint64_t cellId = 0;
        float time = 0, edep = 0;
        float varR = 0, varZ = 0;
        edm4hep::Maker maker = edm4hep::Maker::Unknown;
        std::uint64_t particle = 0;
    };

    struct Origin {
        std::uint32_t hit = 0;
        std::uint32_t sim = 0;
    };

    struct Particle {
        std::uint64_t id = 0;
        float px = 0, py = 0, pz = 0;
        float vx = 0, vy = 0, vz = 0;
        float q = 0;
    };

    std::vector<Header> header; ///< one, or none
    std::vector<Hit> hits;
    std::vector<Origin> origins;
    std::vector<Particle> particles; ///< those with hits, and the generator's stable charged ones
};

PodioEvent readPodioEvent(Entries& events, std::uint64_t entry, const PodioLayout& layout,
                          const PodioMetadata& metadata);

} // namespace seedbed::readers
