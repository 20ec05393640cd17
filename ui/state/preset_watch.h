#pragma once

#include "ui/state/document.h"

namespace seedbed {
struct Preset;
}

namespace seedbed::ui {

/// How the study stands to the built-in presets.
class PresetWatch {
public:
    /// `data` is null while none is open.
    void follow(const Document& document, const Dataset* data);

    /// Null if it follows none.
    const Preset* followed() const { return m_followed; }
    bool isAtDefaults() const { return m_atDefaults; }
    /// The one made for newly opened data, for as long as the user's own settings have kept it away; else null.
    const Preset* offered() const { return m_offered; }

private:
    std::string m_format;
    std::optional<Study> m_study; ///< that the rest is about
    const Preset* m_followed = nullptr;
    const Preset* m_offered = nullptr;
    bool m_atDefaults = true;
};

/// The study with this preset in the place of any other, and of the user's own grid and cuts.
Study switchedTo(const Preset& preset, const Study& study);

} // namespace seedbed::ui
