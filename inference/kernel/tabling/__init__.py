"""Tables, by SLG resolution."""
