% Claims: what a rule promises for a move, and whether the line of the move bears it out.
%
% A user's file adds a claim of its own by a clause of bears_out/3. A claim that no clause
% speaks of, such as positional, is not checked. A piece is named as it stands before the move.

%! bears_out(+Position, +Move, +Claim)
%  The line of Move bears out Claim.
:- dynamic bears_out/3.

bears_out(Position, Move, mates(Most)) :-
    mate_in(Position, Move, Moves),
    Moves > 0,
    Moves =< Most.
bears_out(Position, Move, wins(Piece)) :-
    theirs(Position, Piece),
    gains_enough(Position, Move, wins(Piece)).
bears_out(Position, Move, wins_one_of(Pieces)) :-
    once(( member(Piece, Pieces), theirs(Position, Piece) )),
    gains_enough(Position, Move, wins_one_of(Pieces)).
bears_out(Position, Move, promotes(Pawn)) :-
    ours(Position, Pawn),
    gains_enough(Position, Move, promotes(Pawn)).
bears_out(Position, Move, saves(Piece)) :-
    ours(Position, Piece),
    \+ bears_out(Position, Move, mated),
    \+ bears_out(Position, Move, loses(Piece)).
bears_out(Position, Move, loses(Piece)) :-
    falls(Position, Move, Piece, Ply),
    Ply =< 10,
    \+ upshot(Position, Move, mates(_)),
    settled(Position, Move, Ply, _Pause, Gain),
    Gain < 0.
bears_out(Position, Move, mated) :-
    mate_in(Position, Move, Moves),
    Moves < 0.
bears_out(Position, Move, draws) :-
    score(Position, Move, 0).

% claim_status(+Module, +Position, +Move, +Claim, ?Status)
%  Claim, made by a rule of Module, has Status. That is holds, fails or unchecked.
%  A line that ends in a won table position stops before its gains can be counted.
claim_status(Module, Position, Move, Claim, Status) :-
    (   \+ is_checked(Module, Claim)
    ->  Status = unchecked
    ;   ( Module:bears_out(Position, Move, Claim) ; bears_out(Position, Move, Claim) )
    ->  Status = holds
    ;   is_gain(Claim), score(Position, Move, Score), Score > 19000, \+ mate_in(Position, Move, _)
    ->  Status = unchecked
    ;   Status = fails
    ).

% is_checked(+Module, +Claim)
%  A clause of bears_out/3 speaks of claims like Claim.
is_checked(Module, Claim) :-
    nonvar(Claim),
    Claim \== positional,
    functor(Claim, Name, Arity),
    functor(Shape, Name, Arity),
    member(Owner, [chess, Module]),
    clause(Owner:bears_out(_, _, Shape), _).

% is_gain(+Claim)
%  Claim is of mate or of material.
is_gain(Claim) :-
    nonvar(Claim),
    memberchk(Claim, [mates(_), wins(_), wins_one_of(_), promotes(_)]).

% gains_enough(+Position, +Move, +Claim)
%  Move mates, or wins material as Claim says.
%  A defender who keeps the named piece by giving up two pawns' worth has still lost that.
gains_enough(Position, Move, Claim) :-
    \+ bears_out(Position, Move, mated),
    yield(Position, Move, Gain),
    (   ( Gain >= 200 ; mate_in(Position, Move, _Moves) )
    ->  true
    ;   Gain > 0,
        as_claimed(Position, Move, Claim)
    ).

% as_claimed(+Position, +Move, +Claim)
%  The piece that Claim names is taken, or promotes, in the line of Move.
as_claimed(Position, Move, wins(Piece)) :-
    falls(Position, Move, Piece, Ply),
    Ply =< 7.
as_claimed(Position, Move, wins_one_of(Pieces)) :-
    member(Piece, Pieces),
    as_claimed(Position, Move, wins(Piece)).
as_claimed(Position, Move, promotes(Pawn)) :-
    step(Position, Move, Ply, piece(Side, pawn, Square), piece(Side, Kind, _), _Victim),
    Kind \== pawn,
    Previous is Ply - 1,
    traced_back(Position, Move, Previous, piece(Side, pawn, Square), 0, Pawn).
