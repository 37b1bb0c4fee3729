% The geometry of king and pawn against king: the square of the pawn, its key squares and
% the opposition. King and Enemy are the squares of the two kings, and the side that has the
% pawn is to move. Nothing here plays a move: it is all counting.

%! moves_to_queen(+Pawn, -Moves)
%  Pawn is Moves moves from queening.
moves_to_queen(piece(Side, pawn, Square), Moves) :-
    own_rank(Side, Square, Rank),
    Moves is min(5, 8 - Rank).

%! ahead_of(+Pawn, +Files, +Ranks, -Square)
%  Square is Files files to the east of Pawn, and Ranks ranks ahead.
ahead_of(piece(Side, pawn, From), Files, Ranks, Square) :-
    square(From, Column, Rank),
    forwards(Side, Step),
    ToColumn is Column + Files,
    ToRank is Rank + Ranks * Step,
    once(square(Square, ToColumn, ToRank)).

%! ranks_ahead(+Pawn, +Square, ?Ranks)
%  Square is Ranks ranks ahead of Pawn.
ranks_ahead(piece(Side, pawn, From), Square, Ranks) :-
    own_rank(Side, From, PawnRank),
    own_rank(Side, Square, Rank),
    Ranks is Rank - PawnRank.

%! faces(+Pawn, ?Square, +Enemy)
%  A king on Square has Enemy two squares ahead, as Pawn goes.
faces(piece(Side, pawn, _), Square, Enemy) :-
    ahead_of(piece(Side, pawn, Enemy), 0, -2, Square).

%! cornered(+Pawn, +Enemy, +Ranks)
%  Enemy is in the corner Ranks ranks ahead of a knight's Pawn, where stalemate is near.
cornered(Pawn, Enemy, Ranks) :-
    centrality(Enemy, 0),
    member(Files, [-1, 1]),
    ahead_of(Pawn, Files, Ranks, Enemy).

%! outruns(+Pawn, +King, +Enemy)
%  Pawn, with the move, queens before Enemy gets there, and King is not in its way.
outruns(piece(Side, pawn, Square), King, Enemy) :-
    own_rank(Side, Square, Rank),
    Ranks is 8 - Rank,
    ahead_of(piece(Side, pawn, Square), 0, Ranks, Queening),
    distance(Enemy, Queening, Steps),
    Steps > min(5, Ranks),
    \+ ( apart(King, Queening, 0, Short), Short < Ranks ).

%! key_square(+Pawn, -Key)
%  A king on Key sees Pawn home. That is two ranks ahead of it, and from the fifth rank
%  on one rank ahead too. A rook's pawn has only the last two squares of the next file.
key_square(piece(Side, pawn, Square), Key) :-
    square(Square, Column, _),
    own_rank(Side, Square, Rank),
    (   memberchk(Column-Files, [1-1, 8-(-1)])
    ->  member(KeyRank, [7, 8]),
        Ranks is KeyRank - Rank
    ;   member(Files, [-1, 0, 1]),
        between(0, 2, Ranks),
        ( Ranks =:= 2 ; Ranks =:= 1, Rank >= 5 ; Ranks =:= 0, Rank =:= 7, Files =\= 0 )
    ),
    ahead_of(piece(Side, pawn, Square), Files, Ranks, Key).

%! wins_by(+Pawn, +King, +Enemy, -Steps)
%  Pawn is sure to queen, once King has made Steps moves.

% The pawn cannot be caught.
wins_by(Pawn, King, Enemy, 0) :-
    outruns(Pawn, King, Enemy).
% The lone king is behind, and ours guards the pawn's next square.
wins_by(Pawn, King, Enemy, 0) :-
    \+ rook_pawn(Pawn),
    ranks_ahead(Pawn, Enemy, Theirs),
    ranks_ahead(Pawn, King, Ours),
    Theirs =< 0,
    Ours >= 0,
    ahead_of(Pawn, 0, 1, Next),
    distance(King, Next, 1).
% From the sixth rank the pawn advances without check, and squeezes the lone king out.
wins_by(Pawn, King, Enemy, 0) :-
    moves_to_queen(Pawn, 2),
    \+ rook_pawn(Pawn),
    ahead_of(Pawn, 0, 2, Enemy),
    member(Files, [-1, 1]),
    ahead_of(Pawn, Files, 0, King).
% Our king is far ahead, and the pawn runs to its shelter.
wins_by(piece(Side, pawn, Square), King, Enemy, 0) :-
    own_rank(Side, King, Rank),
    own_rank(Side, Enemy, EnemyRank),
    Rank >= 6,
    EnemyRank < Rank,
    apart(Square, King, Files, _),
    ( Files =:= 1 ; Files =:= 0, Rank =:= 8, \+ at_the_edge(Square) ),
    ranks_ahead(piece(Side, pawn, Square), King, Ahead),
    Open is Ahead - 2,
    Open >= 0,
    ahead_of(piece(Side, pawn, Square), 0, Open, LastOpen),
    ( own_rank(Side, Square, 2), Open > 1 -> Moves is Open - 1 ; Moves = Open ),
    distance(Enemy, LastOpen, Steps),
    Steps > Moves.
% Our king wins the race for a key square.
wins_by(Pawn, King, Enemy, Steps) :-
    key_race(Pawn, King, Enemy, Steps).
% Our king takes the opposition ahead of the pawn, or level with it on the sixth rank.
wins_by(Pawn, King, Enemy, 2) :-
    \+ rook_pawn(Pawn),
    faces(Pawn, Post, Enemy),
    distance(King, Post, 1),
    ranks_ahead(Pawn, Post, Ranks),
    Pawn = piece(_, pawn, Square),
    apart(Square, Post, Files, _),
    (   Ranks =:= 1, Files =< 1
    ;   Ranks =:= 0, between(1, 2, Files), moves_to_queen(Pawn, 2)
    ).

%! shortest_win(+Pawn, +King, +Enemy, -Steps)
%  King needs Steps moves to make sure of Pawn. If it is no further from Pawn than Enemy
%  is, the key squares that Pawn will have after its next step count too.
shortest_win(Pawn, King, Enemy, Steps) :-
    Pawn = piece(Side, pawn, Square),
    findall(Moves,
            (   wins_by(Pawn, King, Enemy, Moves)
            ;   \+ moves_to_queen(Pawn, 1),
                within_reach(Square, King, Enemy),
                ahead_of(Pawn, 0, 1, Further),
                key_race(piece(Side, pawn, Further), King, Enemy, Moves)
            ),
            Ways),
    min_list(Ways, Steps).

%! rook_pawn(+Pawn)
%  Pawn is on a rook's file.
rook_pawn(piece(_, pawn, Square)) :-
    at_the_edge(Square).

%! key_race(+Pawn, +King, +Enemy, -Steps)
%  King gets to a key square in Steps moves, and Enemy can neither bar it nor win Pawn.
key_race(Pawn, King, Enemy, Steps) :-
    looks_after(Pawn, King, Enemy),
    \+ ( cornered(Pawn, Enemy, 2), \+ key_square(Pawn, King) ),
    Pawn = piece(_, pawn, Square),
    key_square(Pawn, Key),
    within_reach(Square, Key, Enemy),
    way_round(Pawn, King, Key, Steps),
    distance(Enemy, Key, Theirs),
    Steps < Theirs.

%! looks_after(+Pawn, +King, +Enemy)
%  King, with the move, is in time to guard Pawn from Enemy.
looks_after(piece(_, pawn, Square), King, Enemy) :-
    distance(King, Square, Ours),
    distance(Enemy, Square, Theirs),
    Ours =< Theirs + 1.

%! way_round(+Pawn, +King, +Key, ?Steps)
%  King needs Steps moves to Key: one more than usual if Pawn blocks the diagonal to it.
way_round(piece(_, pawn, Square), King, Key, Steps) :-
    apart(King, Key, Files, Ranks),
    (   Files =:= Ranks,
        apart(King, Square, Near, Near),
        apart(Square, Key, Far, Far),
        Near + Far =:= Files
    ->  Steps is Files + 1
    ;   Steps is max(Files, Ranks)
    ).

%! lag(+Pawn, +King, +Enemy, -Lag)
%  Lag says whether King is too late to guard Pawn, and then by how many moves it trails
%  Enemy to its best key square, and how many files away that is.
lag(Pawn, King, Enemy, Late-Least) :-
    ( looks_after(Pawn, King, Enemy) -> Late = 0 ; Late = 1 ),
    findall(Behind-Files,
            ( key_square(Pawn, Key),
              way_round(Pawn, King, Key, Ours),
              distance(Enemy, Key, Theirs),
              Behind is Ours - Theirs,
              apart(King, Key, Files, _)
            ),
            Lags),
    min_member(Least, Lags).
