#include "ui/shell/detector_header.h"

#include "compute/base/core/text.h"
#include "compute/input/geometry/geometry.h"
#include "compute/stages/misalign/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/state/workbench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace seedbed::ui {
namespace {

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

Study withNominalDetector(Study study) {
    for (const SettingInfo* info : allSettings())
        if (info->stage == stages::misalign)
            study.setValue(info->key, info->defaultValue);
    return study;
}

} // namespace

DetectorHeader::DetectorHeader(Workbench& bench)
    : m_bench(bench), m_geometry(noteLabel("geometry")), m_reset(new QPushButton("Back to nominal")) {
    setInk(*m_geometry, Ink::Muted);
    m_reset->setObjectName("nominal");
    m_reset->setToolTip("Return every setting of this panel to its default.");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_geometry);
    column->addWidget(m_reset);
    connect(m_reset, &QPushButton::clicked, this,
            [&bench] { bench.document().replace(withNominalDetector(bench.study())); });
    connect(&bench, &Workbench::changed, this, &DetectorHeader::follow);
    follow();
}

void DetectorHeader::follow() {
    const std::shared_ptr<const Dataset>& opened = m_bench.source().data();
    m_geometry->setText(opened ? toQt(describeGeometry(*opened)) : m_bench.whyNotReady());
    m_reset->setEnabled(withNominalDetector(m_bench.study()) != m_bench.study());
}

} // namespace seedbed::ui
