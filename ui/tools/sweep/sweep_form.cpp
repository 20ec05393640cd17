#include "ui/tools/sweep/sweep_form.h"

#include "compute/analysis/sweep/varied.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/truth/truth_index.h"
#include "ui/kit/basics/theme.h"

#include <QFormLayout>
#include <QPushButton>

namespace seedbed::ui {
namespace {

constexpr std::size_t usualSweptEvents = 4;

QSpinBox* countBox(const char* name, int least, int most, int value, const QString& help) {
    QSpinBox* box = named(name, new QSpinBox);
    box->setRange(least, most);
    box->setValue(value);
    box->setToolTip(plainTip(help));
    return box;
}

/// The settings that matter most to the study's method, first to last.
std::vector<std::string_view> likelyKeys(const Study& study) {
    using namespace settings;
    if (study[bookletMethod] == Method::Links)
        return {linkPhi.key, linkKink.key, linkReach.key, rowGap.key};
    return {minPt.key, impactMax.key, sigmaScattering.key, deltaRMin.key, deltaRMax.key, seedsPerMiddle.key};
}

/// A tune takes any value between the ends, so it has no use for a count.
std::string rangeTextOf(const SweepAxis& axis) {
    if (!axis.span)
        return joined(mapped(axis.values, [](const Value& value) { return toToml(value); }), ",");
    return toToml(axis.span->from) + ":" + toToml(axis.span->to) + (axis.span->logarithmic ? ":log" : "");
}

} // namespace

SweepForm::SweepForm(Workbench& bench)
    : m_bench(bench),
      m_draws(countBox("draws", 1, mostPlottedPoints, 100, "How many points to draw.")),
      m_seed(countBox("seed", 0, 1'000'000, 1, "The same seed draws the same points.")),
      m_events(countBox("events", 1, 1'000'000, 1, "Every point runs on so many events, from the first.")),
      m_heldOut(
          countBox("heldOut", 0, 1'000'000, 0,
                   "The best points are scored again on so many of the next events, which the sweep does not use.")) {
    m_of->addItems({"seeds", "tracks"});
    m_of->setToolTip(plainTip("Whose efficiency and fakes decide the best points."));
    m_random->setToolTip(plainTip("Draw points from anywhere in the ranges, instead of trying every combination."));
    m_draws->setAccessibleName("Random points");
    m_verdict->setWordWrap(true);
    QPushButton* add = named("add", new QPushButton("&Add a setting"));
    auto* varied = new QVBoxLayout(m_varied);
    varied->setContentsMargins({});
    varied->addWidget(headingLabel("Vary"));
    varied->addLayout(m_rowColumn);
    varied->addWidget(add);
    auto* form = new QFormLayout(this);
    form->addRow(headingLabel("Goal"));
    form->addRow(m_goal);
    form->addRow(m_varied);
    form->addRow("&Judge by", m_of);
    form->addRow(m_random, m_draws);
    form->addRow("Random see&d", m_seed);
    form->addRow("&Events to use", m_events);
    form->addRow("Events to &hold out", m_heldOut);
    form->addRow(m_verdict);

    connect(add, &QPushButton::clicked, this, &SweepForm::addUnusedSetting);
    connect(m_goal, &GoalForm::edited, this, &SweepForm::check);
    connect(m_of, &QComboBox::currentIndexChanged, this, &SweepForm::check);
    connect(m_random, &QCheckBox::toggled, this, &SweepForm::check);
    for (const QSpinBox* box : {m_draws, m_seed, m_events, m_heldOut})
        connect(box, &QSpinBox::valueChanged, this, &SweepForm::check);
    connect(&bench, &Workbench::changed, this, [this] {
        if (isVisible()) // or a closed window would plan its sweep again at every edit
            followData();
    });
    addUnusedSetting();
    addUnusedSetting();
    followData();
}

void SweepForm::addUnusedSetting() {
    const std::vector<std::string_view> keys = likelyKeys(m_bench.study());
    const auto unused = std::ranges::find_if(keys, [this](std::string_view key) {
        return std::ranges::none_of(m_rows, [&](const AxisRow* row) { return row->key() == key; });
    });
    addSetting(unused == keys.end() ? settings::gridPhiBins.key : *unused);
}

void SweepForm::offerOnly(std::string_view key) {
    qDeleteAll(std::exchange(m_rows, {}));
    addSetting(key);
    judgeBy(products::tracks);
}

void SweepForm::judgeBy(const Product& of) {
    m_of->setCurrentText(toQt(of.name));
}

void SweepForm::addSetting(std::string_view key) {
    auto* row = new AxisRow(m_bench.document(), key);
    m_rows.push_back(row);
    m_rowColumn->addWidget(row);
    if (isVisible())
        row->setFocus();
    connect(row, &AxisRow::edited, this, &SweepForm::check);
    connect(row, &AxisRow::removalWanted, this, [this, row] {
        std::erase(m_rows, row);
        row->hide();
        row->deleteLater();
        check();
    });
    check();
}

void SweepForm::followData() {
    for (AxisRow* row : m_rows)
        row->listLayerValues();
    const std::shared_ptr<const Dataset> input = m_bench.source().data();
    if (input && input->events.size() != m_eventCount) {
        m_eventCount = input->events.size();
        const std::size_t swept = std::min(usualSweptEvents, (m_eventCount + 1) / 2);
        m_events->setValue(static_cast<int>(swept));
        m_heldOut->setValue(hasTruth(*input) ? static_cast<int>(std::min(swept, m_eventCount - swept)) : 0);
    }
    check();
}

SweepRequest SweepForm::makeSample() const {
    const auto swept = static_cast<std::size_t>(m_events->value());
    const std::size_t used = swept + m_heldOut->value();
    SweepRequest made{.study = m_bench.study(),
                      .data = m_bench.source().data(),
                      .events = {0, swept},
                      .holdout = {swept, used},
                      .of = &judgedBy()};
    if (used > made.data->events.size())
        throw InputError("The input has only " + counted(made.data->events.size(), "event"), "Use or hold out fewer");
    return made;
}

TuneRequest SweepForm::makeTuneRequest(std::span<const SweepAxis> axes) const {
    TuneRequest made{.sample = makeSample(),
                     .goal = *m_goal->goal(),
                     .trials = m_goal->trials(),
                     .randomSeed = static_cast<std::uint64_t>(m_seed->value()),
                     .holdsOut = m_events->value() == 1 || m_heldOut->value() > 0};
    if (axes.empty() && !m_goal->choosesRanges())
        throw InputError("Nothing is varied", "Add a setting, or vary all the cuts");
    for (const SweepAxis& axis : axes)
        made.varied.emplace_back(axis.key, rangeTextOf(axis));
    requireTunable(made);
    return made;
}

SweepRequest SweepForm::makeRequest(std::span<const SweepAxis> axes) const {
    SweepRequest made = makeSample();
    made.plan = m_random->isChecked() ? planRandom(axes, m_draws->value(), m_seed->value()) : planCombinations(axes);
    if (made.plan.points.size() > mostPlottedPoints)
        throw InputError("This is " + counted(made.plan.points.size(), "point") + ", and the window plots " +
                             withCommas(mostPlottedPoints),
                         "Draw random points, or use `seedbed sweep`");
    requireSweepable(made);
    return made;
}

void SweepForm::check() {
    m_goal->setProduct(judgedBy());
    m_varied->setVisible(!m_goal->choosesRanges());
    m_random->setVisible(!isTuning());
    m_draws->setVisible(!isTuning());
    m_draws->setEnabled(m_random->isChecked());
    m_seed->setEnabled(m_random->isChecked() || isTuning());
    const std::span<AxisRow* const> rows = std::span(m_rows).first(m_goal->choosesRanges() ? 0 : m_rows.size());
    std::vector<SweepAxis> axes;
    for (AxisRow* row : rows)
        if (std::optional<SweepAxis> axis = row->read())
            axes.push_back(std::move(*axis));
    const auto needsTracks = [](const SweepAxis& axis) {
        return !products::seeds.job.stages().contains(findSetting(holderOf(axis.key)).stage);
    };
    if (m_of->currentIndex() == 0 && std::ranges::any_of(axes, needsTracks))
        return m_of->setCurrentIndex(1); // which checks again
    m_request.reset();
    m_tuneRequest.reset();
    QString verdict = axes.size() < rows.size() ? "Mend the setting above." : m_bench.whyNoFullRun();
    try {
        if (verdict.isEmpty() && isTuning()) {
            m_tuneRequest = makeTuneRequest(axes);
            verdict = toQt(counted(trials(), "trial") + " on " + counted(m_events->value(), "event") + ".");
        } else if (verdict.isEmpty()) {
            m_request = makeRequest(axes);
            verdict = toQt(counted(m_request->plan.points.size(), "point") + " on " +
                           counted(m_request->sweptCount(), "event") + ". " + joined(m_request->plan.warnings, " "));
        }
    } catch (const Error& error) {
        verdict = QString::fromUtf8(error.what());
    }
    say(*m_verdict, verdict.trimmed(), m_request || m_tuneRequest ? Ink::Muted : Ink::Bad);
    emit changed();
}

} // namespace seedbed::ui
