% Naive reverse of a list of thirty: deterministic calls and list building.

rounds(45000).
size(30).

work(Size, Reversed) :-
    range(1, Size, List),
    nrev(List, Reversed).

nrev([], []).
nrev([Head|Tail], Reversed) :-
    nrev(Tail, Rest),
    app(Rest, [Head], Reversed).

app([], List, List).
app([Head|Tail], List, [Head|Rest]) :-
    app(Tail, List, Rest).

range(High, High, [High]) :- !.
range(Low, High, [Low|Rest]) :-
    Next is Low + 1,
    range(Next, High, Rest).
