"""What a viewer is shown and told: scene nodes, a HUD and cues. Small, declarative and serialisable."""
