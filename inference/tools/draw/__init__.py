"""Pictures and pages: of relations, of what uses what, and the means to show an explanation."""
