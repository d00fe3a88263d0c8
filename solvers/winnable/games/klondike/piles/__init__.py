"""The Klondike engine that keeps which card lies on which, and what each move costs."""
