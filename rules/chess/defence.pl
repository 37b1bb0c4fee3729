% Defence: saving a piece that the opponent threatens to win, the king included.
%
% There are four ways to do it: move the piece, take its attacker, step between
% the two, or guard the piece so that taking it no longer pays.

:- discontiguous suggest/5.

% A rescue counts for a little less than it saves, as it hands over the initiative.
suggest(Position, Move, save_piece, saves(Piece), Gain) :-
    in_danger(Position, Piece, Attacker, Loss),
    save_piece(Position, Move, Piece, Attacker, _Helper),
    Gain is Loss * 3 // 4.

%! in_danger(+Position, ?Piece, -Attacker, -Loss)
%  Attacker threatens to win Piece.
in_danger(Position, piece(Side, Kind, Square), Attacker, Loss) :-
    turn(Position, Side),
    stake(Position, Attacker, piece(Side, Kind, Square), Loss),
    Loss > 0,
    Kind \== king.

%! save_piece(+Position, ?Move, +Piece, +Attacker, -Helper)
%  Move saves Piece from Attacker.

% @reason Piece is traded off before it can be lost.
save_piece(Position, Move, Piece, _Attacker, Piece) :-
    mover(Position, Move, Piece),
    captures(Position, Move, _Victim),
    exchange(Position, Move, 0).
% @reason Piece moves away from the threat of Attacker.
save_piece(Position, Move, Piece, Attacker, Piece) :-
    mover(Position, Move, Piece),
    safe(Position, Move),
    \+ captures(Position, Move, Attacker).
% @reason Helper removes Attacker, which threatened Piece.
save_piece(Position, Move, Piece, Attacker, Helper) :-
    captures(Position, Move, Attacker),
    covers(Position, Move, Piece, Helper, _Next).
% @reason Piece takes its attacker, Attacker.
save_piece(Position, Move, Piece, Attacker, Piece) :-
    captures(Position, Move, Attacker),
    mover(Position, Move, Piece),
    safe(Position, Move).
% @reason Helper shields Piece from Attacker.
save_piece(Position, Move, Piece, Attacker, Helper) :-
    covers(Position, Move, Piece, Helper, Next),
    lined_up(Next, Attacker, Helper, Piece).
% @reason Helper guards Piece against Attacker.
save_piece(Position, Move, Piece, Attacker, Helper) :-
    covers(Position, Move, Piece, Helper, Next),
    attacks(Next, Attacker, Piece),
    guards(Next, Helper, Piece).

%! covers(+Position, ?Move, +Piece, -Helper, -Next)
%  Once Helper has moved, nothing threatens Piece where it stands.
covers(Position, Move, Piece, Helper, Next) :-
    lands_safely(Position, Move, Helper, Next),
    stands(Next, Piece),
    \+ threatens(Next, _Attacker, Piece).

% In check every legal move saves the king, so this only says how.
suggest(Position, Move, escape_check, positional, 10) :-
    in_check(Position),
    escape_check(Position, Move, _Piece, _Checker).

%! escape_check(+Position, ?Move, -Piece, -Checker)
%  Piece answers the check from Checker.

% @reason Piece ends the check by taking Checker.
escape_check(Position, Move, Piece, Checker) :-
    checker(Position, Checker),
    captures(Position, Move, Checker),
    mover(Position, Move, Piece).
% @reason Piece steps out of check from Checker.
escape_check(Position, Move, Piece, Checker) :-
    checker(Position, Checker),
    Piece = piece(_, king, _),
    mover(Position, Move, Piece),
    \+ captures(Position, Move, Checker).
% @reason Piece blocks the check from Checker.
escape_check(Position, Move, Piece, Checker) :-
    checker(Position, Checker),
    mover(Position, Move, Piece),
    Piece \= piece(_, king, _),
    \+ captures(Position, Move, Checker).

%! checker(+Position, -Checker)
%  Checker gives check.
checker(Position, Checker) :-
    turn(Position, Side),
    attacks(Position, Checker, piece(Side, king, _)).
