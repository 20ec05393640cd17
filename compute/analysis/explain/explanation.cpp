#include "compute/analysis/explain/explanation.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/run/report_format.h"
#include "compute/stages/tracks/settings.h"

namespace seedbed {
namespace {

/// The box in r, z and φ that holds a window.
struct WindowBounds {
    std::ranges::minmax_result<float> r, z, phi;
};

WindowBounds boundsOf(const SearchWindow& window) {
    const auto extent = [&](float WindowSlice::* low, float WindowSlice::* high) {
        return std::ranges::minmax_result<float>{std::ranges::min(window.slices, {}, low).*low,
                                                 std::ranges::max(window.slices, {}, high).*high};
    };
    return {extent(&WindowSlice::r, &WindowSlice::r), extent(&WindowSlice::zLow, &WindowSlice::zHigh),
            extent(&WindowSlice::phiLow, &WindowSlice::phiHigh)};
}

Json limitJson(const Loss& loss, std::optional<double> number) {
    if (!number)
        return {};
    return loss.setting->type == ValueType::Integer ? Json(static_cast<std::int64_t>(*number)) : Json(*number);
}

void addLossFields(Json& json, const Loss& loss) {
    json["reason"] = loss.reason;
    json["value"] = limitJson(loss, loss.value);
    json["limit"] = limitJson(loss, loss.limit);
    json["attempt"] = mapped(loss.attempt, &TrackHit::id);
    if (loss.tops)
        json["tops"] = *loss.tops;
    if (loss.weight)
        json["weight"] = *loss.weight;
    for (const auto& [hits, weight] : loss.rivals)
        json["outranked_by"].push_back(
            {{"bottom", hits[0].id}, {"middle", hits[1].id}, {"top", hits[2].id}, {"weight", weight}});
    if (loss.chooser && loss.preferred)
        json.update({{"choosing_hit", loss.chooser->id}, {"preferred_hit", loss.preferred->id}});
}

Json particleFields(const auto& story) {
    return {{"event", story.particle.event},
            {"particle_id", story.particle.id},
            {"target", story.target},
            {"found", !story.loss},
            {"reason", nullptr},
            {"value", nullptr},
            {"limit", nullptr}};
}

Json hitFields(const TrackHit& hit) {
    return {{"hit_id", hit.id}, {"layer", hit.layer}, {"x", hit.x},
            {"y", hit.y},       {"z", hit.z},         {"searched", hit.row.has_value()}};
}

void addStoryFields(Json& json, const ParticleStory& story) {
    json.update(particleFields(story));
    if (story.loss)
        addLossFields(json, *story.loss);
    json["particle_hits"] = Json::array();
    for (const TrackHit& hit : story.hits)
        json["particle_hits"].push_back(hitFields(hit));
    json["windows"] = Json::array();
    for (const SearchWindow& window : story.windows) {
        const auto [r, z, phi] = boundsOf(window);
        json["windows"].push_back({{"hit_id", window.hitId},
                                   {"side", window.isTop ? "top" : "bottom"},
                                   {"r", {r.min, r.max}},
                                   {"z", {z.min, z.max}},
                                   {"phi", {phi.min, phi.max}}});
    }
}

template <class T>
Json valueOrNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

void addStoryFields(Json& json, const TrackStory& story, const Study::Values& remedy) {
    json.update(particleFields(story));
    json["track"] = valueOrNull(story.track);
    if (const std::optional<TrackLoss>& loss = story.loss) {
        addLossFields(json, loss->cause);
        json.update({{"lost_at", nameOf(loss->step)},
                     {"lost_in_pass", loss->pass ? Json(*loss->pass + 1) : Json()},
                     {"lost_in_layer", valueOrNull(loss->layer)},
                     {"lost_hit_id", valueOrNull(loss->hitId)},
                     {"lost_chi2", valueOrNull(loss->chi2)},
                     {"taken_by", valueOrNull(loss->takenBy)},
                     {"remedy", toText(loss->remedy)},
                     {"remedy_recovers", valueOrNull(story.isRecovered)},
                     {"remedy_settings", Json::object()}});
        for (const auto& [key, value] : remedy)
            json["remedy_settings"][key] = toText(value);
    }
    json["particle_hits"] = Json::array();
    for (const auto& [hit, track] : story.hits)
        json["particle_hits"].emplace_back(hitFields(hit))["track"] = valueOrNull(track);
}

std::string particleLine(const auto& story) {
    return labelled("particle",
                    fmt::format("{} of event {}: {}, {}", story.particle.id, story.particle.event,
                                story.target ? "a target" : "no target", story.loss ? "not found" : "found"));
}

std::string hitLine(const TrackHit& hit, std::string_view note = {}) {
    return labelled(fmt::format("hit {} ", hit.id),
                    fmt::format("layer {:<4} x {:9.3f}  y {:9.3f}  z {:9.3f}{}", hit.layer, hit.x, hit.y, hit.z,
                                hit.row          ? note
                                : hit.isRecorded ? "  left out by input.where"
                                                 : "  lost by its sensor"));
}

std::string storyLines(const TrackStory& story, const Study::Values& remedy) {
    std::string text = particleLine(story);
    if (story.track)
        text += labelled("track", std::to_string(*story.track));
    if (story.loss)
        text += labelled("reason", story.loss->cause.reason) + labelled("", toText(*story.loss));
    if (story.isRecovered)
        text += labelled("", *story.isRecovered ? "A whole run with that finds it."
                                                : "A whole run with that still loses it, to new rivals.");
    for (const auto& [key, value] : remedy)
        text += labelled("to set", key == settings::trackPasses.key ? fmt::format("{}, {} (--json has the whole table)",
                                                                                  key, toText(story.loss->remedy))
                                                                    : key + "=" + toText(value));
    for (const auto& [hit, track] : story.hits)
        text += hitLine(hit, track ? fmt::format("  on track {}", *track) : "");
    return text;
}

std::string storyLines(const ParticleStory& story) {
    std::string text = particleLine(story);
    if (story.loss) {
        text += labelled("reason", story.loss->reason) + labelled("", toText(*story.loss));
        if (const std::optional<double> value = story.loss->value)
            text += labelled("to set",
                             fmt::format("{}={}", story.loss->reason, roundedLooser(*story.loss->setting, *value)));
        for (const auto& [hits, weight] : story.loss->rivals)
            text += labelled("outranked by",
                             fmt::format("hits {}, {}, {}, weight {:.4g}", hits[0].id, hits[1].id, hits[2].id, weight));
    }
    for (const TrackHit& hit : story.hits)
        text += hitLine(hit);
    for (const SearchWindow& window : story.windows) {
        const auto [r, z, phi] = boundsOf(window);
        text += labelled("window", fmt::format("{} hit {}: r {:.1f} to {:.1f}, z {:.1f} to {:.1f}, φ {:.4f} to {:.4f}",
                                               window.isTop ? "above" : "below", window.hitId, r.min, r.max, z.min,
                                               z.max, phi.min, phi.max));
    }
    return text;
}

} // namespace

void Explanation::addFields(Json& json) const {
    json["reasons"] = Json::object();
    for (const auto& [reason, count] : reasons)
        json["reasons"][std::string(reason)] = count;
    if (story)
        addStoryFields(json, *story);
    if (trackStory)
        addStoryFields(json, *trackStory, remedy);
}

std::string Explanation::lines() const {
    if (story)
        return storyLines(*story);
    if (trackStory)
        return storyLines(*trackStory, remedy);
    if (reasons.empty())
        return labelled("lost to", "nothing");
    const std::size_t width = withCommas(reasons.front().count).size();
    std::string text;
    for (const auto& [reason, count] : reasons)
        text += labelled(text.empty() ? "lost to" : "",
                         fmt::format("{:>{}}  {} ({})", withCommas(count), width, labelOfReason(reason), reason));
    return text;
}

} // namespace seedbed
