#include "compute/analysis/explain/track_loss.h"

#include "compute/analysis/explain/explain.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/rounding.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/tracks/cell_name.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"

#include <fmt/core.h>

#include <cctype>
#include <cmath>

namespace seedbed {
namespace {

std::string cellOf(const PassEdit& edit) {
    return std::string(cellNameOf(*edit.setting));
}

std::string deadEndText(Unreached unreached, std::uint32_t layer) {
    switch (unreached) {
    case Unreached::NextLayer:
        return fmt::format("its helix did not get to layer {} on the way out.", layer);
    case Unreached::HitOfSeed:
        return fmt::format("its helix did not get to layer {}, and so not through the hits of its own seed.", layer);
    case Unreached::HitOfWayOut:
        return fmt::format("its helix did not get back to layer {} on the way in.", layer);
    case Unreached::Perigee:
        break;
    }
    return fmt::format("its helix did not get from layer {} to the beam on the way in.", layer);
}

std::string departureText(const TrackLoss& loss) {
    const Loss& cause = loss.cause;
    const std::uint32_t layer = loss.layer.value_or(0);
    const std::string hit = fmt::format("hit {} in layer {}, with χ² {},", loss.hitId.value_or(0), layer,
                                        withDigits(3, loss.chi2.value_or(0)));
    if (cause.reason == reasons::wrongHit)
        return fmt::format("its {} lost to a hit that is not its own.", hit);
    if (cause.reason == reasons::unlikelyHit)
        return fmt::format("its {} lay in a crowd, where going on without a hit was likelier.", hit);
    if (cause.reason == reasons::foreignHits)
        return fmt::format("its track took {} and too many others that are not its own.", hit);
    if (cause.reason == reasons::noPath)
        return deadEndText(loss.unreached, layer);
    if (cause.reason == reasons::diverged)
        return fmt::format("the Kalman filter diverged on its track: hit {} in layer {} had no finite χ².",
                           loss.hitId.value_or(0), layer);
    if (cause.reason == reasons::notReached)
        return "its track never came to most of its hits, as with a looper's later turns.";
    if (cause.reason == reasons::betterTwin)
        return fmt::format("its seed would have given a track, but a better one ended on the same hit, and {} is on.",
                           quotedLabel(settings::dropTwins));
    const std::string limit = limitText(*cause.setting, cause.limit.value_or(0));
    return cause.setting == &settings::maxHoles
               ? fmt::format("following gave up in layer {}, after more holes than {}.", layer, limit)
               : fmt::format("its {} is beyond {}.", hit, limit);
}

/// It starts in lower case, to follow "In pass 2, ".
std::string whatHappened(const TrackLoss& loss) {
    const Loss& cause = loss.cause;
    const auto limit = [&] { return limitText(*cause.setting, cause.limit.value_or(0)); };
    const std::uint32_t track = loss.takenBy.value_or(0);
    switch (loss.step) {
    case LostAt::Hits:
        if (cause.reason == reasons::unrecorded)
            return "it had hits enough for a track, but sensors that are off or inefficient lost some.";
        return cause.reason == reasons::filtered ? "it had hits enough for a track until the hit filter left some out."
                                                 : "it has hits in fewer layers than a track needs.";
    case LostAt::Seeding:
        return cause.setting == &settings::maxFreeHits
                   ? fmt::format("the event was left out, since it has more than {}.", limit())
                   : "it has no seed. " + toText(cause);
    case LostAt::Following:
        return departureText(loss);
    case LostAt::Quality:
        return cause.setting == &settings::minLayers
                   ? fmt::format("it was followed through fewer layers than {}.", limit())
                   : fmt::format("its track was given a quality of {}, below {}.",
                                 amountText(*cause.setting, cause.value.value_or(0)), limit());
    case LostAt::Conflict:
        if (!loss.hadCandidate)
            return fmt::format("track {} took {} of its hits, and later passes made no track of the rest.", track,
                               loss.hitsTaken);
        return loss.hitsTaken > 0
                   ? fmt::format(
                         "its track was dropped whole, since track {} has a better quality and took {} of its hits.",
                         track, loss.hitsTaken)
                   : fmt::format("its track had a hit that is not its own, and lost that to track {}.", track);
    case LostAt::Matching:
        break;
    }
    return fmt::format("it became track {}, which has {} of its hits and no other that is labelled. That is too few to "
                       "be judged, so the track is in no rate, and the particle counts as lost.",
                       track, loss.hitsTaken);
}

/// Where the story has not named the track already.
std::string takerText(const TrackLoss& loss) {
    if (!loss.takenBy || loss.step == LostAt::Conflict || loss.step == LostAt::Matching)
        return {};
    return fmt::format(" Track {} ended up with {} of its hits.", *loss.takenBy, loss.hitsTaken);
}

std::string otherTakersText(const TrackLoss& loss) {
    if (loss.hitsOnOtherTracks == 0)
        return {};
    return fmt::format(" Other tracks have {}{} of its hits.", loss.hitsOnOtherTracks,
                       loss.takenBy && loss.hitsTaken > 0 ? " more" : "");
}

/// Else a remedy in another pass than the story's would come from nowhere.
std::string otherPassText(const TrackLoss& loss) {
    if (loss.step != LostAt::Conflict || loss.remedy.empty() || loss.remedy.front().pass == loss.pass)
        return {};
    return fmt::format(" The cuts of pass {} were too tight for it.", loss.remedy.front().pass + 1);
}

std::string remedyText(const TrackLoss& loss) {
    if (!loss.remedy.empty())
        return " The remedy to try is " + changesText(loss.remedy) + ".";
    if (loss.step == LostAt::Hits || loss.step == LostAt::Matching)
        return {};
    return " Loosening the cuts that it met, one pass at a time, does not recover it.";
}

/// Lowers the setting that no pass can go below, and the edit's pass alone with it.
void lowerFloor(Study& study, const PassEdit& edit) {
    const SettingInfo& cut = *edit.setting;
    const std::vector<Pass> before = planPasses(study);
    const std::vector<Pass> after = planPasses(study.setValue(cut.key, valueFor(cut, edit.value)));
    SettingRows rows = study[settings::trackPasses];
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (i == edit.pass)
            rows.edit()[i].erase(cellOf(edit));
        else if (limitOf(cut, after[i].study) != limitOf(cut, before[i].study))
            rows.edit()[i][cellOf(edit)] = toToml(before[i].study.value(cut.key));
    if (rows != study[settings::trackPasses])
        study.set(settings::trackPasses, rows);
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

} // namespace

std::string_view nameOf(LostAt step) {
    return std::array{"hits", "seeding", "following", "quality", "conflict", "matching"}.at(
        static_cast<std::size_t>(step));
}

std::string causeText(const TrackLoss& loss) {
    std::string text = whatHappened(loss);
    if (loss.pass)
        text = fmt::format("In pass {}, {}", *loss.pass + 1, text);
    text.front() = static_cast<char>(std::toupper(text.front()));
    return text + takerText(loss) + otherTakersText(loss) + otherPassText(loss);
}

std::string changesText(std::span<const PassEdit> remedy) {
    const auto change = [](const PassEdit& edit) {
        return fmt::format("{} {}→ {}", quotedLabel(*edit.setting),
                           edit.before ? amountText(*edit.setting, *edit.before) + " " : "",
                           amountText(*edit.setting, edit.value));
    };
    return fmt::format("{} in pass {}", joined(mapped(remedy, change), " and "), remedy.front().pass + 1);
}

std::string toText(const TrackLoss& loss) {
    return causeText(loss) + remedyText(loss);
}

std::string toText(std::span<const PassEdit> remedy) {
    const auto cell = [](const PassEdit& edit) { return fmt::format("{} = {}", cellOf(edit), edit.value); };
    return remedy.empty() ? "" : fmt::format("pass {}: {}", remedy.front().pass + 1, joined(mapped(remedy, cell)));
}

Study withRemedy(Study study, std::span<const PassEdit> remedy) {
    for (const PassEdit& edit : remedy) {
        const bool isFloor = edit.setting == &settings::minLayers || edit.setting == &settings::minQuality;
        if (isFloor && edit.value < limitOf(*edit.setting, study)) {
            lowerFloor(study, edit);
            continue;
        }
        SettingRows rows = study[settings::trackPasses];
        rows.edit().at(edit.pass)[cellOf(edit)] = toToml(valueFor(*edit.setting, edit.value));
        study.set(settings::trackPasses, rows);
    }
    return study;
}

std::vector<ReasonCount> countReasons(std::span<const TrackLoss> losses) {
    return countReasons(mapped(losses, &TrackLoss::cause));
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
    Table table = withReasons(particles, mapped(losses, &TrackLoss::cause));
    table.set("lost_at", Column::text(steps));
    table.set("lost_in_pass", passes.column());
    table.set("lost_in_layer", layers.column());
    table.set("lost_chi2", std::move(chi2));
    table.set("taken_by", takers.column());
    table.set("remedy", Column::text(remedies));
    return table;
}

} // namespace seedbed
