#include "ui/shell/panel.h"

#include "compute/base/core/text.h"
#include "compute/base/expression/expression.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/input/geometry/geometry.h"
#include "compute/input/geometry/modules.h"
#include "compute/input/simulate/settings.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/grid/tables.h"
#include "compute/stages/misalign/settings.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/truth/evidence_problems.h"
#include "ui/forms/expression_editor.h"
#include "ui/forms/rows_editor.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>

namespace seedbed::ui {
namespace {

/// The names in the table that the expressions of a stage are about.
QStringList wordsFor(StageId stage, Workbench& bench) {
    const std::shared_ptr<const Dataset>& data = bench.source().data();
    const Schema hits = data ? labelledHitsSchema(data->schema) : Schema();
    QStringList words;
    for (const std::string& name : namesIn(scopeOf(stage == stages::misalign ? modulesSchema() : hits, bench.study())))
        words.push_back(toQt(quotedName(name)));
    for (const std::string& name : functionNames())
        words.push_back(toQt(name) + "(");
    return words;
}

RowsGuide guideToSensors() {
    const QString ids = "One id or several. An empty cell picks all.";
    return {.cells = {{"volume_id", "Volumes", ids},
                      {"layer_id", "Layers", ids},
                      {"module_id", "Modules", ids},
                      {"efficiency", "Efficiency", "The share of their hits that they record. 0 is off."}}};
}

EditorFactory panelEditors(Workbench& bench) {
    return [&bench](Document& document, const SettingInfo& info) -> Editor* {
        if (&info == &settings::inputSensors)
            return new RowsEditor(document, info, guideToSensors());
        if (info.role != TextRole::Expression || info.stage == stages::input)
            return nullptr;
        const bool family = info.isFamily();
        return new ExpressionEditor(
            document, info, [&bench, &info] { return wordsFor(info.stage, bench); },
            {family ? "name = expression" : "all"}, family ? std::numeric_limits<std::size_t>::max() : 1);
    };
}

/// A unit that the truth belies stops only the search for seeds, but is mended here.
std::vector<Problem> problemsForPanels(Workbench& bench) {
    std::vector<Problem> problems = bench.problems(jobs::grid);
    if (const std::shared_ptr<const Dataset>& data = bench.source().data())
        std::ranges::move(findEvidenceProblems(bench.study(), data->evidence), std::back_inserter(problems));
    return problems;
}

std::string describeGeometry(const Dataset& data) {
    if (!data.geometry)
        return "This data has no geometry, so it can only be moved as a whole. The Input panel takes a geometry file.";
    const Geometry& geometry = *data.geometry;
    std::string text = counted(geometry.moduleCount(), "module") + " in " + counted(geometry.layers.size(), "layer") +
                       ", from " + std::filesystem::path(geometry.source).filename().string() + ".";
    if (const std::size_t others = geometry.otherShapeCount())
        text += " Drawn as points, since their shape is not modelled: " + withCommas(others) + ".";
    return text + "\nHits off their module: " + withCommas(data.hitsOffModule) + ".";
}

bool isNominal(const Study& study) {
    return std::ranges::none_of(study.changes(),
                                [](const auto& change) { return findSetting(change.first).stage == stages::misalign; });
}

Study withNominalDetector(Study study) {
    for (const SettingInfo* info : allSettings())
        if (info->stage == stages::misalign)
            study.setValue(info->key, info->defaultValue);
    return study;
}

/// The top of the Detector panel: which geometry is in use, how well the hits fit it, and a way back to nominal.
QWidget* makeDetectorHeader(Workbench& bench) {
    QLabel* geometry = noteLabel("geometry");
    setInk(*geometry, Ink::Muted);
    QPushButton* reset = named("nominal", new QPushButton("Back to nominal"));
    reset->setToolTip("Return every setting of this panel to its default.");
    auto* header = new QWidget;
    tightColumnIn(header, {geometry, reset});
    const auto follow = [&bench, geometry, reset] {
        const std::shared_ptr<const Dataset>& opened = bench.source().data();
        geometry->setText(opened ? toQt(describeGeometry(*opened)) : bench.whyNotReady());
        reset->setEnabled(!isNominal(bench.study()));
    };
    QObject::connect(reset, &QPushButton::clicked, header,
                     [&bench] { bench.document().replace(withNominalDetector(bench.study())); });
    QObject::connect(&bench, &Workbench::changed, header, follow);
    follow();
    return header;
}

} // namespace

Panel::Panel(Workbench& bench, const QString& title, const Stages& stages)
    : QDockWidget(title), m_form(new Form(bench.document(), stages, panelEditors(bench))) {
    setObjectName(title);
    setFeatures(DockWidgetClosable);
    setWidget(m_form);
    connect(toggleViewAction(), &QAction::triggered, this, [this](bool shown) {
        const QWidgetList inside = m_form->findChildren<QWidget*>();
        const auto first =
            std::ranges::find_if(inside, [](QWidget* one) { return dynamic_cast<Editor*>(one) && one->isVisible(); });
        if (shown && first != inside.end())
            (*first)->setFocus();
    });
    const auto validate = [this, &bench] {
        if (!isHidden())
            m_form->showProblems(problemsForPanels(bench));
    };
    connect(&bench, &Workbench::changed, this, validate);
    connect(this, &Panel::visibilityChanged, this, validate);
}

std::vector<Panel*> makePanels(Workbench& bench) {
    auto* input =
        new Panel(bench, "Input", {stages::input, stages::select, stages::outsideSeeds, stages::outsideTracks});
    input->form().setRelevance([](const SettingInfo& info, const Study& study) {
        const std::vector<std::string> paths = study[settings::inputPaths];
        const InputKind kind = !paths.empty() && isExample(paths.front()) ? InputKind::Example : InputKind::Files;
        const bool needsDesignPage = &info == &settings::exampleLayers;
        return info.onlyFor.value_or(kind) == kind && !needsDesignPage;
    });
    auto* detector = new Panel(bench, "Detector", {stages::misalign});
    detector->form().addHeader(makeDetectorHeader(bench));
    return {input, detector, new Panel(bench, "Device", {stages::run})};
}

} // namespace seedbed::ui
