#include "ui/state/geometry_alone.h"

#include "compute/input/events/file_events.h"

namespace seedbed::ui {

std::shared_ptr<const Dataset> withEventToShow(std::shared_ptr<const Dataset> data) {
    if (!data->events.empty() || data->format != "geometry")
        return data;
    auto shown = std::make_shared<Dataset>(*data);
    const Column none = std::vector<float>();
    holdEvents(*shown, {{.hits = withRowsAsHitIds({{"x", none}, {"y", none}, {"z", none}}),
                         .layerStarts = std::vector<std::uint32_t>(data->layout.size() + 1)}});
    shown->warnings.emplace_back("This is a geometry without hits, so its modules are shown on an empty event. To use "
                                 "it with hits, open those, then name it in the Input panel.");
    return shown;
}

} // namespace seedbed::ui
