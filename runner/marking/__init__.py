"""Reading an answer for the checks of a scenario: its numbers, its names, and whether it says no."""
