% White space in text.

:- module(spacing, [normalize_space/2]).

%! normalize_space(+Output, +Text)
%  Text goes to Output, such as `atom(Atom)`, with single spaces between its words and none around.
normalize_space(Output, Text) :-
    '$normalized'(Text, Words),
    format(Output, '~w', [Words]).
