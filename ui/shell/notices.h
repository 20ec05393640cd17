#pragma once

#include "ui/state/workbench.h"
#include "ui/studies/study_keeper.h"

#include <QWidget>

namespace seedbed::ui {

/// Failures, data warnings and advice about devices.
class Notices : public QWidget {
public:
    Notices(Workbench& bench, const StudyKeeper& keeper);
};

} // namespace seedbed::ui
