"""What the checks of actions, lifecycle and planners share."""
