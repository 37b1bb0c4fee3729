% Marks: how a review grades the moves of a game.
%
% The search gives each position one score, and these rules say what the scores
% mean. They count in points of winning chance, from 0 to 100, for the side that
% moves: a pawn is worth nine points in a level game, and next to none in a won one.
% A move is marked for the points that it loses, and praised if it was both needed
% and hard to see.

%! least_loss(?Mark, ?Points)
%  A move that loses Points or more is a Mark. The gravest comes first.
least_loss(blunder, 15).
least_loss(mistake, 10).
least_loss(inaccuracy, 5).

%! move_mark(+Position, +Move, +Lost, +Chance, -Mark)
%  Move, which loses Lost points and leaves Chance, is a Mark.
move_mark(Position, Move, Lost, Chance, Mark) :-
    once(( least_loss(Mark, Points), Lost >= Points )),
    \+ excused(Position, Move, Chance, Mark).

%! excused(+Position, +Move, +Chance, +Mark)
%  Move is no Mark, whatever the scores say. Theory knows an opening better than a
%  short search does. In a small ending that stays won, by three pawns or more, the
%  scores only tell how soon the search saw the end.
excused(Position, Move, _Chance, inaccuracy) :-
    book_move(Position, Move, _Book, _Weight).
excused(Position, _Move, Chance, _Mark) :-
    Chance >= 75,
    piece_count(Position, piece(_, _, _), Men),
    Men =< 7.

%! game_phase(+Position, -Phase)
%  The game is in its Phase. The endgame begins when the pieces of both sides, pawns
%  and kings apart, are worth 26 pawns or less.
game_phase(Position, Phase) :-
    aggregate_all(sum(Worth), officer_worth(Position, Worth), Force),
    move_number(Position, Number),
    (   Force =< 2600
    ->  Phase = endgame
    ;   Number =< 12
    ->  Phase = opening
    ;   Phase = middlegame
    ).

%! officer_worth(+Position, -Worth)
%  A knight, bishop, rook or queen on the board is worth Worth.
officer_worth(Position, Worth) :-
    member(Kind, [knight, bishop, rook, queen]),
    stands(Position, piece(_, Kind, _)),
    worth(Kind, Worth).

%! hard_move(+Position, +Move, +Chance, +NextBest, -Praise)
%  Move, the best there is, earns Praise. It leaves Chance, and no other move leaves
%  more than NextBest. A sacrifice is sound if it is clearly best and leaves its side
%  no worse off. An only move must at least keep the game alive, where any other
%  would be a blunder that does not win anyway.
hard_move(Position, Move, Chance, NextBest, sacrifice) :-
    least_loss(inaccuracy, Points),
    Chance - NextBest >= Points,
    Chance >= 50,
    offers_material(Position, Move),
    \+ routine_move(Position, Move).
hard_move(Position, Move, Chance, NextBest, only_move) :-
    least_loss(blunder, Points),
    Chance - NextBest >= Points,
    Chance >= 40,
    NextBest < 70,
    \+ routine_move(Position, Move),
    \+ obvious_move(Position, Move).

%! offers_material(+Position, +Move)
%  The piece that makes Move can be taken, at a loss of more than a pawn.
offers_material(Position, Move) :-
    exchange(Position, Move, Gain),
    Gain < -100,
    lands(Position, Move, Piece, Next),
    once(profits(Next, _Reply, Piece, _Profit)).

%! routine_move(+Position, +Move)
%  Move takes no finding: it is theory, it answers a check, or it takes back.
routine_move(Position, Move) :-
    book_move(Position, Move, _Book, _Weight).
routine_move(Position, _Move) :-
    in_check(Position).
routine_move(Position, Move) :-
    played(Position, 1, _Last, _From, Square),
    captures(Position, Move, piece(_, _, Square)).

%! obvious_move(+Position, +Move)
%  Move is among the first that anyone looks at: it mates, queens, takes something
%  at no risk, moves a piece that is under threat, or meets a threat in plain view.
obvious_move(Position, Move) :-
    checkmates(Position, Move).
obvious_move(Position, Move) :-
    promotes(Position, Move, queen).
obvious_move(Position, Move) :-
    captures(Position, Move, _Victim),
    safe(Position, Move).
obvious_move(Position, Move) :-
    mover(Position, Move, Piece),
    threatens(Position, _Attacker, Piece).
obvious_move(Position, Move) :-
    threat(Position, Threat),
    after(Position, Move, Next),
    \+ checkmates(Next, Threat),
    \+ profits(Next, Threat, _Victim, _Gain),
    \+ in_check(Next).
