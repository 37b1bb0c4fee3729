% Forks and traps: attacks that no single reply can meet.
%
% A forked side has two pieces to save and one move. A trapped piece has the move, and
% nowhere to go.

:- discontiguous suggest/5.

suggest(Position, Move, fork, Claim, Gain) :-
    fork(Position, Move, _Piece, First, Second),
    promises(Position, Move, [First, Second], Claim, Gain).

%! fork(+Position, ?Move, -Piece, -First, -Second)
%  Piece forks First and Second.
fork(Position, Move, Piece, First, Second) :-
    combination(Position, Move, _Gain),
    lands(Position, Move, Piece, Next),
    threatens(Next, Piece, First),
    threatens(Next, Piece, Second),
    outranks(First, Second),
    \+ ( threatens(Next, Piece, Third), Third \== First, outranks(Third, Second) ),
    worth_naming(Position, Move, First, Second),
    hits_home(Position, Move, [First, Second]).

% A pawn is worth naming in a fork only beside a piece, and not when a piece is being taken.
worth_naming(Position, Move, piece(_, Greater, _), piece(_, Lesser, _)) :-
    Greater \== pawn,
    \+ ( Lesser == pawn,
         captures(Position, Move, piece(_, Taken, _)),
         Taken \== pawn
       ).

suggest(Position, Move, double_attack, Claim, Gain) :-
    double_attack(Position, Move, _Piece, Target, _Square),
    promises(Position, Move, [Target], Claim, Gain).

%! double_attack(+Position, ?Move, -Piece, -Target, -Square)
%  Piece attacks Target, and mate is threatened on Square too.
double_attack(Position, Move, Piece, Target, Square) :-
    combination(Position, Move, _Gain),
    lands(Position, Move, Piece, Next),
    fresh_threat(Position, Next, Piece, Target),
    after_pass(Next, Passed),
    once(checkmates(Passed, Mate)),
    moves(Passed, Mate, _Kind, _From, Square).

suggest(Position, Move, trapped_piece, Claim, Gain) :-
    trapped_piece(Position, Move, _Attacker, Target),
    promises(Position, Move, [Target], Claim, Gain).

%! trapped_piece(+Position, ?Move, -Attacker, -Target)
%  Attacker attacks Target, which has no safe square to go to.
trapped_piece(Position, Move, Attacker, Target) :-
    combination(Position, Move, _Gain),
    after(Position, Move, Next),
    \+ in_check(Next),
    fresh_threat(Position, Next, Attacker, Target),
    Target \= piece(_, pawn, _),
    \+ pinned(Next, Target, _Pinner, _Behind),
    \+ ( mover(Next, Flight, Target),
         safe(Next, Flight)
       ).
