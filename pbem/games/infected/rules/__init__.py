"""The rules, a topic a module. Each changes the state and tells of it."""
