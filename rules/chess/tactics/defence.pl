% Defence: saving a piece that the opponent threatens to win, the king included.
%
% There are four ways to do it: move the piece, take its attacker, step between
% the two, or guard the piece so that taking it no longer pays. The fifth is not to
% defend at all, but to strike first.

:- discontiguous suggest/5.

% A rescue counts for a little less than it saves, as it hands over the initiative.
suggest(Position, Move, save_piece, saves(Piece), Gain) :-
    in_danger(Position, Piece, Attacker, Loss),
    nets(Position, Move, Net),
    Net > -Loss,
    \+ mating(Net),
    once(save_piece(Position, Move, Piece, Attacker, _Helper)),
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

% Threats of mate, of a new queen and of a fork are met in the same ways.
suggest(Position, Move, defensive_move, Claim, Gain) :-
    gravest_threat(Position, Threat),
    Threat = threat(_Blow, Idea, Loss),
    memberchk(Idea, [mate_in_1, mate_in_2, promotion, fork]),
    Loss >= 200,
    parries(Position, Move, Threat),
    once(defensive_move(Position, Move, Threat, _Piece, _Danger, _Object)),
    (   mating(Loss)
    ->  ours(Position, piece(Side, king, Square)),
        Claim = saves(piece(Side, king, Square))
    ;   Claim = positional
    ),
    Gain is min(Loss, 1000) * 3 // 4.

%! parries(+Position, ?Move, +Threat)
%  Move leaves nothing of Threat, and costs less than it would.
parries(Position, Move, threat(Blow, _Idea, Loss)) :-
    nets(Position, Move, Net),
    Net > -min(Loss, 5000),
    \+ checks(Position, Move),
    after(Position, Move, Next),
    (   mating(Loss)
    ->  true
    ;   Net >= 0,
        \+ still_works(Next, Blow)
    ).

%! still_works(+Position, +Blow)
%  Blow still queens or forks.
still_works(Position, Blow) :-
    lands_safely(Position, Blow, Piece, Next),
    (   promotes(Position, Blow, queen)
    ;   attacks_both(Next, Piece, _First, _Second, _Gain)
    ).

%! defensive_move(+Position, +Move, +Threat, -Piece, -Danger, -Object)
%  Piece meets the threat of Danger.

% @reason Piece takes Object, which ends the threat of Danger.
defensive_move(Position, Move, Threat, Piece, Danger, Object) :-
    danger(Position, Move, Threat, Piece, Danger),
    captures(Position, Move, Object).
% @reason Piece steps away from the threat of Danger.
defensive_move(Position, Move, Threat, Piece, Danger, Piece) :-
    danger(Position, Move, Threat, Piece, Danger),
    (   Threat = threat(_, fork, _)
    ->  threat(Position, Threat, _Forker, Targets),
        memberchk(Piece, Targets)
    ;   Threat \= threat(_, promotion, _),
        Piece = piece(_, king, _)
    ).
% @reason Piece blocks the way of Object, which threatened Danger.
defensive_move(Position, Move, Threat, Piece, Danger, Object) :-
    danger(Position, Move, Threat, Piece, Danger),
    Threat = threat(Blow, _, _),
    after_pass(Position, Passed),
    mover(Passed, Blow, Object),
    moves(Passed, Blow, _Kind, _From, Square),
    after(Position, Move, Next),
    \+ moves(Next, Blow, _, _, _),
    \+ controls(Next, Object, Square),
    \+ pinned(Next, Object, _Pinner, piece(_, king, _)).
% @reason Piece guards Square against the threat of Danger.
defensive_move(Position, Move, Threat, Piece, Danger, Square) :-
    danger(Position, Move, Threat, Piece, Danger),
    Threat = threat(Blow, _, _),
    after_pass(Position, Passed),
    moves(Passed, Blow, _Kind, _From, Square),
    lands(Position, Move, Guard, Next),
    controls(Next, Guard, Square).
% @reason Piece makes room for the king, against the threat of Danger.
defensive_move(Position, Move, Threat, Piece, Danger, King) :-
    danger(Position, Move, Threat, Piece, Danger),
    Threat = threat(_, _, Loss),
    mating(Loss),
    King = piece(_, king, _),
    guards(Position, King, Piece).
% @reason Piece meets the threat of Danger.
defensive_move(Position, Move, Threat, Piece, Danger, Piece) :-
    danger(Position, Move, Threat, Piece, Danger).

%! danger(+Position, +Move, +Threat, -Piece, -Danger)
%  Piece moves while Danger is threatened.
danger(Position, Move, threat(Blow, _Idea, _Loss), Piece, later([pass], Blow)) :-
    mover(Position, Move, Piece).

suggest(Position, Move, counterattack, positional, 10) :-
    counterattack(Position, Move, _Piece, _Danger).

%! counterattack(+Position, ?Move, -Piece, -Danger)
%  Danger is threatened, but Piece strikes first, with check.
counterattack(Position, Move, Piece, Danger) :-
    combination(Position, Move, _Gain),
    checks(Position, Move),
    gravest_threat(Position, Threat),
    Threat = threat(_Blow, _Idea, Loss),
    Loss >= 200,
    danger(Position, Move, Threat, Piece, Danger).

% In check every legal move saves the king, and the cautions weed out those that lose
% something. Of the rest, the best leaves the opponent fewest further checks.
suggest(Position, Move, escape_check, positional, Gain) :-
    in_check(Position),
    escape_check(Position, Move, _Piece, _Checker),
    after(Position, Move, Next),
    aggregate_all(count, (checks(Next, Again), safe(Next, Again)), Checks),
    Gain is max(10, 40 - 10 * Checks).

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
