% Following the book: what is known from this position needs no working out.
%
% book_move/4 lists the known moves, from the repertoire (openings/repertoire.pl and a user's own
% lines), from a table given with --openings, and from a Polyglot book given with --book. A book
% can be wrong, so its moves are searched like any others.

:- discontiguous suggest/5.

% A book that the user has chosen outweighs the repertoire.
% @reason Move is in the opening book.
suggest(Position, Move, book_move, positional, Gain) :-
    book_move(Position, Move, polyglot, Rank),
    Gain is max(210, 260 - 10 * Rank).

suggest(Position, Move, opening_line, positional, Gain) :-
    known_move(Position, Move, Rank, Gain),
    opening_line(Position, Move, Rank, _Name, _Side, _Plan).

%! known_move(+Position, ?Move, -Rank, -Gain)
%  Move is choice number Rank here. A table names bad lines as well as good, so only its
%  best-trodden moves count, and only where the repertoire is silent.
known_move(Position, Move, Rank, Gain) :-
    book_move(Position, Move, repertoire, Rank),
    (   Rank == 1
    ->  Gain = 100
    ;   Gain is max(50, 90 - 10 * Rank)
    ).
known_move(Position, Move, Rank, Gain) :-
    book_move(Position, Move, table, Rank),
    Rank =< 3,
    \+ book_move(Position, _Other, repertoire, _),
    Gain is 70 - 20 * Rank.

%! opening_line(+Position, +Move, +Rank, -Name, -Side, -Plan)
%  Move belongs to the Name.

% @reason Move leads to the Name, where Side plans to Plan.
opening_line(Position, Move, _Rank, Name, Side, Plan) :-
    opening_after(Position, Move, new(Name), plan(Side, Plan)).
% @reason Move leads to the Name.
opening_line(Position, Move, _Rank, Name, _Side, _Plan) :-
    opening_after(Position, Move, new(Name), none).
% @reason Move is the main line of the Name, where Side plans to Plan.
opening_line(Position, Move, 1, Name, Side, Plan) :-
    opening_after(Position, Move, same(Name), plan(Side, Plan)).
% @reason Move is a known move in the Name.
opening_line(Position, Move, Rank, Name, _Side, _Plan) :-
    opening_after(Position, Move, same(Name), Aim),
    once(( Rank > 1 ; Aim == none )).
% @reason Move starts a known line.
opening_line(Position, Move, _Rank, _Name, _Side, _Plan) :-
    \+ opening_after(Position, Move, _Opening, _Aim).

%! opening_after(+Position, +Move, ?Opening, ?Aim)
%  After Move the opening is Opening, and the side that played it has Aim.
opening_after(Position, Move, Opening, Aim) :-
    after(Position, Move, Next),
    opening_name(Next, _Eco, Name),
    (   opening_name(Position, _, Name)
    ->  Opening = same(Name)
    ;   Opening = new(Name)
    ),
    turn(Position, Side),
    (   opening_plan(Next, Side, Plan)
    ->  Aim = plan(Side, Plan)
    ;   Aim = none
    ).
