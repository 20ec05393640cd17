#pragma once

#include <QWidget>

namespace seedbed::ui {

class StudyKeeper;
class Workbench;

/// Failures, data warnings and advice about devices.
class Notices : public QWidget {
public:
    Notices(Workbench& bench, const StudyKeeper& keeper);
};

} // namespace seedbed::ui
