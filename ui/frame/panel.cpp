#include "ui/frame/panel.h"

#include "ui/state/workbench.h"

namespace seedbed::ui {

Panel::Panel(Workbench& bench, const QString& title, const std::vector<Stage>& stages)
    : QDockWidget(title), m_form(new Form(bench.document(), stages)) {
    setObjectName(title);
    setFeatures(DockWidgetClosable);
    setWidget(m_form);
    const auto validate = [this, &bench] {
        if (!isHidden())
            m_form->showProblems(bench.problems(Job::Grid, Stage::Select));
    };
    connect(&bench, &Workbench::changed, this, validate);
    connect(this, &Panel::visibilityChanged, this, validate);
}

} // namespace seedbed::ui
