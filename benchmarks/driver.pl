% Runs a program of programs/, each of which defines work(-Answer) and rounds(-Count).

%! benchmark(-Answer)
%  Answer is what the program gives after all its rounds.
benchmark(Answer) :-
    rounds(Rounds),
    (   between(2, Rounds, _),
        \+ \+ work(_),
        fail
    ;   work(Answer)
    ),
    !.
