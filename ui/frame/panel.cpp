#include "ui/frame/panel.h"

#include "compute/io/settings.h"
#include "ui/frame/detector_header.h"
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

std::vector<Panel*> makePanels(Workbench& bench) {
    auto* input = new Panel(bench, "Input", {Stage::Input, Stage::Select});
    input->form().setRelevance([](const SettingInfo& info, const Study& study) {
        const std::vector<std::string> paths = study[settings::inputPaths];
        return !info.key.starts_with("example.") || (!paths.empty() && paths.front().starts_with("example:"));
    });
    auto* detector = new Panel(bench, "Detector", {Stage::Detector});
    detector->form().addHeader(new DetectorHeader(bench));
    return {input, detector, new Panel(bench, "Device", {Stage::Run})};
}

} // namespace seedbed::ui
