"""The passes, by subject. Each is a function from a `ParsedProgram` to its `Mistake`s."""
