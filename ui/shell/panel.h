#pragma once

#include "ui/forms/form.h"
#include "ui/state/workbench.h"

#include <QDockWidget>

namespace seedbed::ui {

/// A dock with the settings of stages that come before every page.
class Panel : public QDockWidget {
public:
    Panel(Workbench& bench, const QString& title, const Stages& stages);

    Form& form() const { return *m_form; }

private:
    Form* m_form;
};

/// Input, Detector and Device. The caller takes them over.
std::vector<Panel*> makePanels(Workbench& bench);

} // namespace seedbed::ui
