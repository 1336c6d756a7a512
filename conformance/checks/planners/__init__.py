"""Overseer, Foundry, Governor and blueprints."""
