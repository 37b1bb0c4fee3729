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
    findall(Stake-Target, prong(Next, Piece, Target, Stake), Prongs),
    sort(0, @>=, Prongs, [_-First, _-Second|_]),
    First \= piece(_, pawn, _),
    hits_home(Position, Move, [First, Second]).

%! prong(+Position, +Piece, -Target, -Stake)
%  Piece attacks Target, which is worth Stake and cannot be left where it is.
prong(Position, Piece, Target, Stake) :-
    stake(Position, Piece, Target, Gain),
    Gain > 0,
    Target = piece(_, Kind, _),
    worth(Kind, Stake).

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
