"""Tables, solutions and plots, for terminals and notebooks."""
