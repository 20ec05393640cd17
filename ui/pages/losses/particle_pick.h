#pragma once

#include "compute/analysis/explain/loss.h"
#include "ui/state/preview_input.h"

#include <optional>
#include <utility>

namespace seedbed::ui {

/// The particle whose story a view of losses tells.
class ParticlePick {
public:
    const std::optional<ParticleKey>& particle() const { return m_picked; }
    void set(ParticleKey particle) { m_picked = particle; }
    void clear() { m_picked = m_framed = std::nullopt; }

    /// From another view, which may be ahead of this one by an event.
    void ask(ParticleKey particle) { m_asked = particle; }
    /// Picks the particle that was asked for, if this is its event. Returns whether it did.
    bool answerFor(const PreviewInput& shown) {
        if (!m_asked || !shown.data || m_asked->event != shown.data->events[shown.event].number)
            return false;
        m_picked = std::exchange(m_asked, std::nullopt);
        return true;
    }

    /// True once for each new particle, so that a story told again leaves the zoom and the lists to the user.
    bool needsFraming(ParticleKey particle) { return std::exchange(m_framed, particle) != particle; }

private:
    std::optional<ParticleKey> m_asked;
    std::optional<ParticleKey> m_picked;
    std::optional<ParticleKey> m_framed;
};

} // namespace seedbed::ui
