:- disable(opening_line).
