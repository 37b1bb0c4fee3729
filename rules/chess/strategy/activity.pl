% When nothing can be won, make a piece better: give it a post, more squares, or a target.

:- discontiguous suggest/5.

suggest(Position, Move, outpost, positional, Gain) :-
    outpost(Position, Move, piece(_, Kind, _), _Square),
    (   Kind == knight
    ->  Gain = 35
    ;   Gain = 20
    ).

%! outpost(+Position, ?Move, -Piece, -Square)
%  Piece takes the outpost on Square, where a pawn guards it and no pawn can drive it away.
outpost(Position, Move, piece(Side, Kind, From), Square) :-
    light_piece(Kind),
    quiet_move(Position, Move, piece(Side, Kind, From), piece(Side, Kind, Square), _Next),
    strong_square(Position, Side, Square),
    \+ strong_square(Position, Side, From).

suggest(Position, Move, manoeuvre, positional, 20) :-
    manoeuvre(Position, Move, _Square).

%! manoeuvre(+Position, ?Move, -Square)
%  The knight heads for the outpost on Square.
manoeuvre(Position, Move, Square) :-
    quiet_move(Position, Move, piece(Side, knight, From), Knight, Next),
    \+ strong_square(Position, Side, From),
    could_go(Next, Knight, Square, 0),
    strong_square(Position, Side, Square),
    \+ stands(Next, piece(_, _, Square)).

suggest(Position, Move, centralisation, positional, Gain) :-
    centralisation(Position, Move, _Piece, _Square, Steps),
    Gain is 10 + 5 * min(Steps, 3).

%! centralisation(+Position, ?Move, -Piece, -Square, -Steps)
%  Piece takes up a more central post on Square.
centralisation(Position, Move, piece(Side, Kind, From), Square, Steps) :-
    \+ game_stage(Position, opening),
    piece_move(Position, Move, piece(Side, Kind, From), piece(Side, Kind, Square), _Next),
    centrality(Square, Central),
    Central >= 4,
    inwards(From, Square, Steps),
    Steps > 0.

% The fewer squares a piece has, the more each new one matters.
suggest(Position, Move, activity, positional, Gain) :-
    activity(Position, Move, Piece, Before, After),
    (   game_stage(Position, opening)
    ->  \+ undeveloped(Position, Piece), Gain = 4
    ;   Gain is 5 + 20 * (After - Before) // After
    ).

%! activity(+Position, ?Move, -Piece, -Before, -After)
%  Piece becomes more active.

% @reason Piece had hardly a move, and now has After squares.
activity(Position, Move, Piece, Before, After) :-
    wider_scope(Position, Move, Piece, Before, After),
    Before =< 2.
% @reason Piece becomes more active, with After squares instead of Before.
activity(Position, Move, Piece, Before, After) :-
    wider_scope(Position, Move, Piece, Before, After),
    Before > 2.

suggest(Position, Move, blockade, positional, 20) :-
    blockade(Position, Move, _Piece, _Pawn).

%! blockade(+Position, ?Move, -Piece, -Pawn)
%  Piece blockades Pawn, which is passed.
blockade(Position, Move, piece(Side, Kind, Square), Pawn) :-
    passed(Position, Pawn),
    theirs(Position, Pawn),
    in_front(Pawn, Square),
    quiet_move(Position, Move, _Piece, piece(Side, Kind, Square), _Next).

% The opponent moves next, so a piece is credited with a small share of what it aims at.
suggest(Position, Move, pressure, positional, Gain) :-
    pressure(Position, Move, _Piece, _Target, Stake),
    (   game_stage(Position, opening)
    ->  Gain is 5 + min(Stake, 300) // 20
    ;   Gain is 15 + min(Stake, 300) // 20
    ).

%! pressure(+Position, ?Move, -Piece, -Target, -Stake)
%  Piece turns on Target.

% @reason Piece attacks Target.
pressure(Position, Move, Piece, Target, Stake) :-
    new_target(Position, Move, Piece, Target, Stake),
    Stake > 0.
% @reason Piece puts pressure on Target, which no pawn guards.
pressure(Position, Move, Piece, Target, 0) :-
    \+ game_stage(Position, opening),
    Target = piece(Other, pawn, _),
    new_target(Position, Move, Piece, Target, Stake),
    Stake =< 0,
    \+ guards(Position, piece(Other, pawn, _), Target).

%! new_target(+Position, ?Move, -Piece, -Target, -Stake)
%  Piece bears on Target, which it did not before, and would gain Stake by taking it.
new_target(Position, Move, Moved, piece(Other, Kind, Square), Stake) :-
    piece_move(Position, Move, Piece, Moved, Next),
    stake(Next, Moved, piece(Other, Kind, Square), Stake),
    Kind \== king,
    Moved \= piece(_, Kind, _),
    \+ attacks(Position, Piece, piece(Other, Kind, Square)),
    \+ checks(Position, Move).

% An attack that is still a move away is discounted again.
suggest(Position, Move, prepares_attack, positional, Gain) :-
    prepares_attack(Position, Move, _Piece, piece(_, Kind, _), _Square),
    worth(Kind, Worth),
    Gain is 5 + min(Worth, 500) // 50.

%! prepares_attack(+Position, ?Move, -Piece, -Target, -Square)
%  Piece prepares to attack Target from Square.
prepares_attack(Position, Move, Piece, Target, Square) :-
    \+ game_stage(Position, opening),
    Piece = piece(_, knight, _),
    quiet_move(Position, Move, Piece, Moved, Next),
    findall(Prey-Post, ( knight_prey(Position, Prey), leap_towards(Moved, Prey, Post) ), Plans),
    member(Target-Square, Plans),
    could_go(Next, Moved, Square, 0),
    \+ stands(Next, piece(_, _, Square)),
    \+ attacks(Position, Piece, Target).

%! knight_prey(+Position, -Prey)
%  Prey is worth a knight's attack: it is a rook or a queen, or a pawn without a guard.
:- table knight_prey/2.
knight_prey(Position, piece(Other, Kind, Square)) :-
    theirs(Position, piece(Other, Kind, Square)),
    (   Kind == pawn
    ->  \+ guards(Position, _Guard, piece(Other, Kind, Square))
    ;   memberchk(Kind, [rook, queen])
    ).

%! leap_towards(+Knight, +Prey, -Post)
%  Post is a knight's move from both Knight and Prey.
leap_towards(piece(_, _, From), piece(_, _, Goal), Post) :-
    same_shade(From, Goal),
    square(From, Column, Rank),
    square(Goal, GoalColumn, GoalRank),
    member(Across/Up, [1/2, 2/1, 2/(-1), 1/(-2), -1/(-2), -2/(-1), -2/1, -1/2]),
    PostColumn is Column + Across,
    PostRank is Rank + Up,
    abs((PostColumn - GoalColumn) * (PostRank - GoalRank)) =:= 2,
    square(Post, PostColumn, PostRank).
