"""Pictures of a relation, or of which predicate uses which. `drawing` is the way in."""
