#include "compute/pipeline/pipeline.h"

#include "compute/base/core/error.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/stopwatch.h"
#include "compute/pipeline/stage.h"

#include <fmt/core.h>

#include <utility>

namespace seedbed {
namespace {

bool overlap(const Stages& one, const Stages& other) {
    return std::ranges::any_of(one, [&](StageId stage) { return other.contains(stage); });
}

} // namespace

/// A result that is being made. While it lives, it is the `innermost`.
struct Pipeline::Making {
    Making*& innermost;
    const Stage& stage;
    Stages dependsOn = upTo(stage.id);
    Making* outer = std::exchange(innermost, this);

    ~Making() { innermost = outer; }

    void read(StageId other, const Stages& itsOwn) {
        if (stage.readsTable)
            dependsOn.insert(itsOwn.begin(), itsOwn.end());
        else if (!dependsOn.contains(other))
            throw std::logic_error(
                fmt::format("the stage {} reads {}, and does not declare it", stage.id.name, other.name));
    }
};

struct Pipeline::Engine {
    std::optional<Device> device;
    std::variant<Host, Stream> backend;
    Making* making = nullptr;

    double compileMs() const {
        return std::visit([](const auto& own) { return own.compileMs(); }, backend);
    }
};

std::unique_ptr<Pipeline> Pipeline::create(const Device* device, std::optional<std::uint64_t> deviceBytes) {
    auto engine = std::make_shared<Engine>();
    if (device)
        engine->backend.emplace<Stream>(engine->device.emplace(*device), deviceBytes);
    return on(std::move(engine));
}

std::unique_ptr<Pipeline> Pipeline::on(std::shared_ptr<Engine> engine) {
    if (engine->device)
        return std::make_unique<Batch<Stream>>(std::move(engine));
    return std::make_unique<Batch<Host>>(std::move(engine));
}

void Pipeline::select(std::shared_ptr<const Dataset> data, EventRange events, const Study& study,
                      std::stop_token stop) {
    const Stages changed = data != m_data ? Stages{stages::input} : changedStages(m_study, study);
    const bool otherEvents = events != m_events;
    std::erase_if(m_kept, [&](const auto& entry) {
        return overlap(changed, entry.second.dependsOn) ||
               (otherEvents && entry.second.recipe.lifetime == Lifetime::Batch);
    });
    if (otherEvents || data != m_data) {
        m_branches.clear();
        restartTimings(); // what is left was counted with the batch that made it
    } else if (!changed.empty()) {
        m_compileMsBefore = m_engine->compileMs();
    }
    m_data = std::move(data);
    m_events = events;
    m_study = study;
    m_stop = std::move(stop);
}

Pipeline& Pipeline::branch(const std::string& name, const Study& study) {
    std::unique_ptr<Pipeline>& twig = m_branches[name];
    if (!twig)
        twig = on(m_engine);
    twig->m_trunk = this;
    twig->m_overridden = changedStages(m_study, study);
    twig->select(m_data, m_events, study, m_stop);
    return *twig;
}

const Pipeline::Kept* Pipeline::find(const void* key) const {
    if (const auto own = m_kept.find(key); own != m_kept.end())
        return &own->second;
    const Kept* shared = m_trunk ? m_trunk->find(key) : nullptr;
    return shared && !overlap(m_overridden, shared->dependsOn) ? shared : nullptr;
}

const void* Pipeline::resultOf(const Recipe& recipe, const std::function<std::shared_ptr<const void>()>& make) {
    throwIfStopped(m_stop);
    const Kept* found = find(recipe.key);
    const Kept& kept = found ? *found : makeAndKeep(recipe, make);
    if (m_engine->making)
        m_engine->making->read(recipe.stage, kept.dependsOn);
    clearVectorState();
    return kept.result.get();
}

const Pipeline::Kept& Pipeline::makeAndKeep(const Recipe& recipe,
                                            const std::function<std::shared_ptr<const void>()>& make) {
    Making making{m_engine->making, stageNamed(recipe.stage)};
    clearVectorState();
    const Stopwatch watch;
    const double countedBefore = m_engine->compileMs() + m_keptMs;
    Kept kept{.recipe = recipe, .result = make()};
    if (recipe.isTimed) {
        std::visit([](auto& backend) { backend.finish(); }, m_engine->backend);
        kept.ms = watch.elapsedMs() - (m_engine->compileMs() + m_keptMs - countedBefore);
    }
    kept.dependsOn = std::move(making.dependsOn);
    Pipeline* keeper = this;
    for (; keeper->m_trunk && !overlap(keeper->m_overridden, kept.dependsOn); keeper = keeper->m_trunk)
        keeper->m_keptMs += kept.ms;
    keeper->m_keptMs += kept.ms;
    return keeper->m_kept[recipe.key] = std::move(kept);
}

template <class Backend>
Backend& Batch<Backend>::backend() {
    return std::get<Backend>(engine().backend);
}

// A table is kept as it was made, and once more if it had to move. Its declaration lends the two keys.
template <class Wanted>
const Wanted& Pipeline::tableAs(TableId id) {
    const TableInfo& info = infoOf(id);
    const auto keep = [&](const void* key, const auto& make) -> const MadeTable& {
        const auto makeShared = [&] { return std::make_shared<const MadeTable>(make()); };
        return *static_cast<const MadeTable*>(resultOf({key, id.stage, Lifetime::Batch, false}, makeShared));
    };
    const auto made = [&]() -> const MadeTable& { return keep(&info.rows, [&] { return info.rows(*this); }); };
    if (const auto* asMade = std::get_if<Wanted>(&made()))
        return *asMade;
    return std::get<Wanted>(keep(&info.name, [&]() -> MadeTable {
        auto& stream = std::get<Stream>(m_engine->backend);
        if (const auto* onHost = std::get_if<Table>(&made()))
            return upload(stream, *onHost);
        return download(stream, std::get<DeviceTable>(made()));
    }));
}

Table Pipeline::table(TableId id) {
    return tableAs<Table>(id);
}

template <class Backend>
const typename Backend::Table& Batch<Backend>::resident(TableId id) {
    return tableAs<typename Backend::Table>(id);
}

Counts Pipeline::counts(const Stages& stages) {
    const std::vector<const Stage*> ordered = inOrder(stages);
    Stages silent;
    for (const Stage* stage : ordered)
        if (stage->silences)
            silent.merge(stage->silences(m_study));
    Counts all;
    for (const Stage* stage : ordered)
        if (stage->counts && !silent.contains(stage->id))
            all.merge(stage->counts(*this));
    return all;
}

Metrics Pipeline::metrics(const Job& job) {
    const Stages stages = job.stages();
    return {stages, counts(stages)};
}

Timings Pipeline::timings(const Stages& stages) const {
    Timings timings{{"compile", m_engine->compileMs() - m_compileMsBefore}};
    for (const auto& [key, kept] : m_kept)
        if (kept.recipe.isTimed && stages.contains(kept.recipe.stage))
            timings[std::string(stageNamed(kept.recipe.stage).timingName())] += kept.ms;
    return timings;
}

void Pipeline::restartTimings() {
    for (auto& [key, kept] : m_kept)
        kept.ms = 0;
    m_compileMsBefore = m_engine->compileMs();
}

template class Batch<Host>;
template class Batch<Stream>;

} // namespace seedbed
