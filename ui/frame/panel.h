#pragma once

#include "ui/forms/form.h"

#include <QDockWidget>

namespace seedbed::ui {

class Workbench;

/// A dock with the settings of stages that come before every page.
class Panel : public QDockWidget {
public:
    Panel(Workbench& bench, const QString& title, const std::vector<Stage>& stages);

    Form& form() const { return *m_form; }

private:
    Form* m_form;
};

} // namespace seedbed::ui
