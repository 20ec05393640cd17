#pragma once

#include "ui/forms/controls.h"

#include <optional>

namespace seedbed::ui {

/// The least pT that an event display draws. It only thins out the picture, so it is no setting of the study.
class DrawnPtBox : public NumberBox {
public:
    explicit DrawnPtBox(const QString& help);

    /// Nothing for "auto".
    std::optional<double> leastPt() const;
};

} // namespace seedbed::ui
