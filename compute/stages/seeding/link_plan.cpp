#include "compute/stages/seeding/links.h"
#include "compute/stages/seeding/settings.h"

namespace seedbed {

LinkPlan planLinks(const Study& study, const Layout& layout) {
    LinkPlan plan{.cuts = {.layerGap = static_cast<std::uint32_t>(study[settings::rowGap]),
                           .phi = static_cast<float>(study[settings::linkPhi]),
                           .reach = static_cast<float>(study[settings::linkReach]),
                           .kink = static_cast<float>(study[settings::linkKink])}};
    for (const Layer& layer : layout)
        plan.alongR.push_back(layer.axis == Axis::R);
    return plan;
}

} // namespace seedbed
