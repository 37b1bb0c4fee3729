"""A player's own games, explained: what each bad move missed or allowed."""
