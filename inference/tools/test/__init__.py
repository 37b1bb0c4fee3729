"""Rule tests in plunit's syntax: reading them, running them and explaining their failures."""
