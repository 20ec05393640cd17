seedbed_embed(seedbed_presets presetFiles presets/*.toml)
