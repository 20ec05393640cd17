#pragma once

#include "compute/input/geometry/modules.h"
#include "compute/stages/misalign/move_hits.h"
#include "tests/compute/input/loading/loading.h"

namespace seedbed::test {

inline const std::string geometryHeader =
    "volume_id,layer_id,module_id,cx,cy,cz,rot_xu,rot_xv,rot_xw,rot_yu,rot_yv,rot_yw,"
    "rot_zu,rot_zv,rot_zw,module_minhu,module_maxhu,module_hv\n";

/// Two barrel modules that face +x and +y, and a trapezoid on a disc.
inline const std::string threeModules = geometryHeader + "1,1,1,100,0,0,0,0,1,1,0,0,0,1,0,10,10,300\n"
                                                         "1,1,5,0,100,0,-1,0,0,0,0,1,0,1,0,10,10,300\n"
                                                         "2,1,1,0,50,500,1,0,0,0,1,0,0,0,1,5,15,20\n";

inline Dataset hitsOnThreeModules() {
    return loadFiles(
        {{"detectors.csv", threeModules},
         {"hits.csv",
          "x,y,z,volume_id,layer_id,module_id\n100,0,0,1,1,1\n100,4,-200,1,1,1\n-0,100,7,1,1,5\n3,60,500,2,1,1\n"}});
}

template <class Backend>
Table movedOn(Backend& backend, const Dataset& data, const Study& study,
              std::optional<EventRange> events = std::nullopt) {
    const Hits<Backend> hits = uploadHits(backend, data, events.value_or(EventRange{0, data.events.size()}));
    return download(backend, moveHits(backend, hits, uploadDetector(backend, data),
                                      uploadMisalignment(backend, planMisalignment(study, data)))
                                 .table);
}

inline Table movedHits(const Dataset& data, Edits edits) {
    Host host;
    return movedOn(host, data, studyWith(edits));
}

template <class Backend>
std::vector<std::uint32_t> modulesOn(Backend& backend, const Dataset& data) {
    return backend.download(
        findModules(backend, uploadHits(backend, data, {0, data.events.size()}), uploadDetector(backend, data)));
}

inline Dataset withoutModuleIds(Dataset data) {
    editEvents(data, [&](Event& event) {
        Table hits;
        for (const auto& [name, column] : event.hits.columns())
            if (name != "module_id")
                hits.set(name, column);
        event.hits = hits;
    });
    return data;
}

} // namespace seedbed::test
