% Runs a program of programs/. Each defines rounds(-Count) and work(-Answer). One that can be given
% more data defines work(+Size, -Answer) and size(-Size) instead.

%! benchmark(-Answer)
%  Answer is what the program gives after all its rounds.
benchmark(Answer) :-
    rounds(Rounds),
    (   between(2, Rounds, _),
        \+ \+ once_through(_),
        fail
    ;   once_through(Answer)
    ),
    !.

once_through(Answer) :-
    (   current_predicate(size/1)
    ->  Sizing =.. [size, Size],
        Sizing,
        Working =.. [work, Size, Answer]
    ;   Working =.. [work, Answer]
    ),
    Working.
