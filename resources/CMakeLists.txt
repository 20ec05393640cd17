seedbed_embed(seedbed_presets presetFiles presets/*.toml)
seedbed_embed(seedbed_examples exampleFiles examples/*.toml)
