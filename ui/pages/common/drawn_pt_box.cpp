#include "ui/pages/common/drawn_pt_box.h"

#include "compute/base/settings/setting.h"
#include "ui/kit/basics/plain_text.h"

namespace seedbed::ui {
namespace {

const SettingInfo drawnPt{.label = "Least pT drawn",
                          .unit = "GeV",
                          .slider = Slider{0.1, 10, true},
                          .type = ValueType::Real,
                          .optional = true};

} // namespace

DrawnPtBox::DrawnPtBox(const QString& help) : NumberBox(drawnPt) {
    setObjectName("drawnPt");
    setToolTip(plainTip(help + " It changes no result."));
    setMaximumWidth(16 * fontMetrics().height());
}

std::optional<double> DrawnPtBox::leastPt() const {
    bool isNumber = false;
    const double pt = text().toDouble(&isNumber);
    return isNumber ? std::optional(pt) : std::nullopt;
}

} // namespace seedbed::ui
