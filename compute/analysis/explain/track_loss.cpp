#include "compute/analysis/explain/track_loss.h"

#include "compute/analysis/explain/explain.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

std::string cellOf(const PassEdit& edit) {
    return std::string(edit.setting->key.substr(edit.setting->key.find('.') + 1));
}

std::string departureText(const TrackLoss& loss) {
    const Loss& cause = loss.cause;
    const std::string where = loss.layer ? fmt::format(" in layer {}", *loss.layer) : "";
    const std::string hit = fmt::format("hit {}, with χ² {:.3g},", loss.hitId.value_or(0), loss.chi2.value_or(0));
    if (cause.reason == reasons::wrongHit)
        return fmt::format("Following left it{}: its {} lost to a hit that is not its own.", where, hit);
    if (cause.reason == reasons::unlikelyHit)
        return fmt::format("Following left it{}: going on without a hit was likelier than its {} in a crowd.", where,
                           hit);
    if (cause.reason == reasons::foreignHits)
        return fmt::format("Its track took too many hits that are not its own, such as {}{}.", hit, where);
    if (cause.reason == reasons::noPath)
        return fmt::format("Its track ended{}, since its helix did not reach its next hit, or the beam.", where);
    if (cause.reason == reasons::notReached)
        return "Its track never came to most of its hits, as with a looper's later turns.";
    if (cause.reason == reasons::betterTwin)
        return "Its seed would have given a track, but a better one ended on the same hit, and tracks.drop_twins is "
               "on.";
    if (cause.setting == &settings::maxHoles)
        return fmt::format("Following gave up{}, after more holes in a row than {} = {}.", where, cause.reason,
                           cause.limit.value_or(0));
    return fmt::format("Following left it{}: its {} is beyond what {} = {} allows.", where, hit, cause.reason,
                       cause.limit.value_or(0));
}

std::string whatHappened(const TrackLoss& loss) {
    const Loss& cause = loss.cause;
    switch (loss.step) {
    case LostAt::Hits:
        if (cause.reason == reasons::unrecorded)
            return "It had hits enough for a track, but sensors that are off or inefficient lost some.";
        return cause.reason == reasons::filtered ? "It had hits enough for a track until input.where left some out."
                                                 : "It has hits in fewer layers than a track needs.";
    case LostAt::Seeding:
        return cause.setting == &settings::maxFreeHits
                   ? fmt::format("It left the event out, which has more free hits than {} = {}.", cause.reason,
                                 cause.limit.value_or(0))
                   : "It has no seed. " + toText(cause);
    case LostAt::Following:
        return departureText(loss);
    case LostAt::Quality:
        return fmt::format("It was followed, but its track has only {}, and {} = {}.", cause.value.value_or(0),
                           cause.reason, cause.limit.value_or(0));
    case LostAt::Conflict:
        break;
    }
    const std::uint32_t winner = loss.takenBy.value_or(0);
    return loss.hitsTaken > 0
               ? fmt::format("Track {} took {} of its hits.", winner, loss.hitsTaken)
               : fmt::format("Its track had a hit that is not its own, and lost that to track {}.", winner);
}

/// Passes can only ask for more than this setting, so it is lowered, and each pass says what it had.
void lowerFloor(Study& study, const PassEdit& edit) {
    const std::string_view key = edit.setting->key;
    const Value lowered = valueFor(*edit.setting, edit.value);
    const Value& floor = study.value(key);
    if (edit.value >= (edit.setting->type == ValueType::Integer ? static_cast<double>(std::get<std::int64_t>(floor))
                                                                : std::get<double>(floor)))
        return;
    SettingRows rows = study[settings::trackPasses];
    for (std::size_t i = 0; const Pass& pass : planPasses(study))
        rows.edit()[i++][cellOf(edit)] = toToml(pass.study.value(key));
    study.set(settings::trackPasses, rows).setValue(key, lowered);
}

/// Whole numbers, of which some rows have none.
class OptionalColumn {
public:
    explicit OptionalColumn(std::size_t size) : m_values(size), m_missing(size, 1) {}

    void set(std::size_t row, std::optional<std::uint32_t> value, std::uint32_t offset = 0) {
        m_values[row] = value ? *value + offset : 0;
        m_missing[row] = !value;
    }
    Column column() const { return Column(m_values).withMissing(m_missing); }

private:
    std::vector<std::uint32_t> m_values;
    std::vector<std::uint8_t> m_missing;
};

std::vector<Loss> causesOf(std::span<const TrackLoss> losses) {
    std::vector<Loss> causes(losses.size());
    std::ranges::transform(losses, causes.begin(), &TrackLoss::cause);
    return causes;
}

} // namespace

std::string_view nameOf(LostAt step) {
    return std::array{"hits", "seeding", "following", "quality", "conflict"}.at(static_cast<std::size_t>(step));
}

std::string toText(const TrackLoss& loss) {
    std::string text = whatHappened(loss);
    if (loss.pass)
        text = fmt::format("In pass {}: {}", *loss.pass + 1, text);
    if (!loss.remedy.empty())
        return fmt::format("{} To recover it, set in {}.", text, toText(loss.remedy));
    return loss.step == LostAt::Hits ? text : text + " No looser pass was found to recover it.";
}

std::string toText(std::span<const PassEdit> remedy) {
    std::vector<std::string> cells;
    for (const PassEdit& edit : remedy)
        cells.push_back(fmt::format("{} = {}", cellOf(edit), edit.value));
    return remedy.empty() ? "" : fmt::format("pass {}: {}", remedy.front().pass + 1, joined(cells));
}

Study withRemedy(Study study, std::span<const PassEdit> remedy) {
    for (const PassEdit& edit : remedy) {
        if (edit.setting == &settings::minLayers || edit.setting == &settings::minQuality)
            lowerFloor(study, edit);
        SettingRows rows = study[settings::trackPasses];
        rows.edit().at(edit.pass)[cellOf(edit)] = toToml(valueFor(*edit.setting, edit.value));
        study.set(settings::trackPasses, rows);
    }
    return study;
}

std::vector<ReasonCount> countReasons(std::span<const TrackLoss> losses) {
    return countReasons(causesOf(losses));
}

Table withReasons(const Table& particles, std::span<const TrackLoss> losses) {
    const auto events = particles["event"].values<std::uint64_t>(),
               ids = particles["particle_id"].values<std::uint64_t>();
    std::vector<std::string> steps(ids.size()), remedies(ids.size());
    OptionalColumn passes(ids.size()), layers(ids.size()), takers(ids.size());
    std::vector<float> chi2(ids.size(), NAN);
    auto loss = losses.begin();
    for (std::size_t row = 0; row < ids.size() && loss != losses.end(); ++row) {
        if (loss->cause.particle != ParticleKey{events[row], ids[row]})
            continue;
        steps[row] = nameOf(loss->step);
        passes.set(row, loss->pass, 1);
        layers.set(row, loss->layer);
        chi2[row] = loss->chi2.value_or(NAN);
        takers.set(row, loss->takenBy);
        remedies[row] = toText(loss->remedy);
        ++loss;
    }
    Table table = withReasons(particles, causesOf(losses));
    table.set("lost_at", Column::text(steps));
    table.set("lost_in_pass", passes.column());
    table.set("lost_in_layer", layers.column());
    table.set("lost_chi2", std::move(chi2));
    table.set("taken_by", takers.column());
    table.set("remedy", Column::text(remedies));
    return table;
}

} // namespace seedbed
