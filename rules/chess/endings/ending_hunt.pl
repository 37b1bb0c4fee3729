% Winning the last pieces and pawns of a side that is far behind.
%
% This is how a plan for the lone king is adapted to a king that still has company: take
% what can be taken, stop the pawns, attack what is loose, and bring the king.

plan(hunt(Kind, Hunters), hunting_step(Kind, Hunters),
     [win_target, check_and_attack, stop_pawn, attack_target, approach]).

suggest(Position, Move, Idea, positional, Gain) :-
    planned(Position, hunt(Kind, Hunters), Idea, Move, Gain),
    hunting_step(Kind, Hunters, Idea, Position, Move, _Flaw).

%! hunting_step(+Kind, +Hunters, ?Idea, +Position, ?Move, -Flaw)
%  Move is a step towards winning their Kind, by the king or one of Hunters.

% @reason Taking the Kind brings the game nearer to an ending that is known.
hunting_step(Kind, _Hunters, win_target, Position, Move, Loss) :-
    profits(Position, Move, piece(_, Kind, _), Gain),
    after(Position, Move, Next),
    \+ stalemate(Next),
    Loss is -Gain.
% @reason The Hunter checks, and attacks the loose Kind as well.
hunting_step(Kind, Hunters, check_and_attack, Position, Move, Replies) :-
    checks(Position, Move),
    member(Hunter, Hunters),
    attacks_loose(Position, Move, Hunter, Kind, Replies).
% @reason The Hunter gets in front of the pawn, to stop it from queening.
hunting_step(pawn, Hunters, stop_pawn, Position, Move, Worth) :-
    theirs(Position, piece(Side, pawn, Square)),
    \+ ( ours(Position, piece(_, _, Block)), in_pawns_way(Side, Square, Block) ),
    member(Hunter, [king|Hunters]),
    moves(Position, Move, Hunter, _From, To),
    in_pawns_way(Side, Square, To),
    risks_nothing(Position, Move, _Next),
    worth(Hunter, Worth).
% @reason The Hunter attacks the Kind, which nothing guards.
hunting_step(Kind, Hunters, attack_target, Position, Move, Replies) :-
    member(Hunter, [king|Hunters]),
    attacks_loose(Position, Move, Hunter, Kind, Replies).
% @reason The king comes closer, to help win the Kind on Square.
hunting_step(Kind, _Hunters, approach, Position, Move, After) :-
    theirs(Position, piece(_, Kind, Square)),
    moves(Position, Move, king, From, To),
    walk(From, Square, Before),
    walk(To, Square, After),
    After < Before,
    risks_nothing(Position, Move, _Next).

%! attacks_loose(+Position, ?Move, +Hunter, +Kind, -Replies)
%  The Hunter safely attacks an unguarded Kind that was not attacked, leaving Replies replies.
attacks_loose(Position, Move, Hunter, Kind, Replies) :-
    Target = piece(_, Kind, _),
    theirs(Position, Target),
    \+ threatens(Position, _Attacker, Target),
    moves(Position, Move, Hunter, _From, _To),
    lands(Position, Move, Piece, Next),
    threatens(Next, Piece, Target),
    \+ guards(Next, _Guard, Target),
    risks_nothing(Position, Move, Next),
    move_count(Next, Replies).

%! in_pawns_way(+Side, +Pawn, +Square)
%  Square is on the way of the pawn that Side has on Pawn.
in_pawns_way(Side, Pawn, Square) :-
    square(Pawn, Column, Rank),
    square(Square, Column, Further),
    forwards(Side, Step),
    (Further - Rank) * Step > 0.

%! risks_nothing(+Position, +Move, -Next)
%  After Move they can neither win anything nor safely promote, and are not stalemated.
risks_nothing(Position, Move, Next) :-
    after(Position, Move, Next),
    \+ profits(Next, _Capture, _Victim, _Gain),
    \+ ( promotes(Next, Promotion, queen), safe(Next, Promotion) ),
    \+ stalemate(Next).
