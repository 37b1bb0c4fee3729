% Rook endings: the two positions with a single pawn that every player learns, and Tarrasch's rule.
%
% If the defending king is cut off from the pawn, the attacker reaches Lucena's position and wins
% by building a bridge. If it stands in front of the pawn, the defender draws by Philidor's method.
% Ranks are counted from the side that has the pawn.

idea(Idea) :-
    member(Idea, [lucena, philidor]).

suggest(Position, Move, Idea, textbook, 200) :-
    piece_count(Position, _Any, 5),
    textbook_move(Idea, Position, Move).

%! textbook_move(?Idea, +Position, ?Move)
%  Move is the textbook's, with rook and pawn against rook.

% @reason This is the Lucena position. First a check drives their king a file further from the
%  pawn, and then the rook builds a bridge on the fourth rank.
textbook_move(lucena, Position, Move) :-
    lucena(Position, Side, Pawn, 8, Rook),
    kings(Position, _King, Enemy),
    apart(Pawn, Enemy, 2, _),
    quiet_move(Position, Move, piece(Side, rook, Rook), piece(Side, rook, To), _Next),
    apart(To, Enemy, 0, Ranks),
    Ranks >= 3,
    checks(Position, Move).
% @reason This is the Lucena position, and the rook builds a bridge: from To it will shield its
%  king from checks, once the king has stepped out of the pawn's way.
textbook_move(lucena, Position, Move) :-
    lucena(Position, Side, Pawn, 8, Rook),
    kings(Position, _King, Enemy),
    cuts_off(Rook, Pawn, Enemy),
    \+ own_rank(Side, Rook, 4),
    quiet_move(Position, Move, piece(Side, rook, Rook), piece(Side, rook, To), _Next),
    own_rank(Side, To, 4),
    cuts_off(To, Pawn, Enemy),
    apart(To, Pawn, Files, _),
    Files >= 2.
% @reason Lucena's bridge is ready, so the king steps out. It walks towards its rook, which will
%  block the checks.
textbook_move(lucena, Position, Move) :-
    lucena(Position, Side, Pawn, Rank, Rook),
    own_rank(Side, Rook, 4),
    kings(Position, King, Enemy),
    cuts_off(Rook, Pawn, Enemy),
    ( Rank =:= 8 ; in_check(Position) ),
    quiet_move(Position, Move, piece(Side, king, King), piece(Side, king, To), Next),
    own_rank(Side, To, Lower),
    Lower >= 5,
    (   Lower =:= Rank - 1
    ;   Rank-Lower == 6-6, apart(To, Pawn, 0, _)
    ),
    apart(To, Pawn, Files, _),
    Files =< 1,
    \+ profits(Next, _Capture, _Victim, _Gain).
% @reason The rook completes Lucena's bridge: it blocks the check, and the pawn will queen.
textbook_move(lucena, Position, Move) :-
    in_check(Position),
    lucena(Position, Side, Pawn, 5, Rook),
    kings(Position, _King, Enemy),
    cuts_off(Rook, Pawn, Enemy),
    quiet_move(Position, Move, piece(Side, rook, Rook), piece(Side, rook, To), Next),
    own_rank(Side, To, 4),
    \+ profits(Next, _Capture, _Victim, _Gain).
% @reason This is Philidor's defence: with the king in front of the pawn, the rook holds its third
%  rank, so that their king cannot come forward.
textbook_move(philidor, Position, Move) :-
    philidor(Position, Side, Pawn, Enemy),
    own_rank(Side, Pawn, PawnRank),
    between(4, 5, PawnRank),
    own_rank(Side, Enemy, EnemyRank),
    EnemyRank =< 5,
    rook_move(Position, Move, _From, To, Next),
    own_rank(Side, To, 6),
    \+ in_check(Next),
    \+ ( ours(Next, piece(_, rook, Rival)), own_rank(Side, Rival, 6) ).
% @reason Philidor's defence, second part: the pawn has advanced and can no longer shelter its
%  king, so the rook goes down the board to check from behind.
textbook_move(philidor, Position, Move) :-
    philidor(Position, Side, Pawn, Enemy),
    own_rank(Side, Pawn, 6),
    own_rank(Side, Enemy, EnemyRank),
    EnemyRank =< 5,
    rook_move(Position, Move, From, To, Next),
    own_rank(Side, From, 6),
    own_rank(Side, To, Rank),
    Rank =< 2,
    \+ in_check(Next).
% @reason Philidor's defence: the rook checks from behind, and their king has no shelter in front
%  of its pawn.
textbook_move(philidor, Position, Move) :-
    philidor(Position, Side, Pawn, Enemy),
    own_rank(Side, Pawn, 6),
    checks(Position, Move),
    rook_move(Position, Move, _From, To, Next),
    \+ lined_up(Next, piece(_, rook, To), piece(_, king, _), piece(_, rook, _)),
    apart(To, Enemy, 0, Ranks),
    Ranks >= 3,
    own_rank(Side, To, Rank),
    Rank =< 3.

%! lucena(+Position, -Side, -Pawn, ?Rank, -Rook)
%  Side has a pawn on Pawn, one step from queening, with its king close by on rank Rank and its
%  rook on Rook. A rook's pawn will not do, as the king has no way out on its far side.
lucena(Position, Side, Pawn, Rank, Rook) :-
    armies(Position, [rook, pawn], [rook]),
    ours(Position, piece(Side, pawn, Pawn)),
    own_rank(Side, Pawn, 7),
    \+ rook_pawn(piece(Side, pawn, Pawn)),
    kings(Position, King, Enemy),
    own_rank(Side, King, Rank),
    apart(King, Pawn, Files, _),
    ( Rank =:= 8 -> Files =:= 0 ; Files =< 1 ),
    own_rank(Side, Enemy, EnemyRank),
    EnemyRank >= 6,
    ours(Position, piece(Side, rook, Rook)).

%! cuts_off(+Rook, +Pawn, +Enemy)
%  The file of Rook keeps the king on Enemy at least three files from Pawn.
cuts_off(Rook, Pawn, Enemy) :-
    apart(Pawn, Rook, Near, _),
    apart(Rook, Enemy, Far, _),
    apart(Pawn, Enemy, Files, _),
    Files >= 3,
    Near > 0,
    Far > 0,
    Files =:= Near + Far.

%! philidor(+Position, -Side, -Pawn, -Enemy)
%  Our king stands in the way of the pawn that Side has on Pawn, whose king is close by on Enemy.
philidor(Position, Side, Pawn, Enemy) :-
    armies(Position, [rook], [rook, pawn]),
    \+ in_check(Position),
    theirs(Position, piece(Side, pawn, Pawn)),
    kings(Position, King, Enemy),
    distance(Enemy, Pawn, Steps),
    Steps =< 2,
    apart(King, Pawn, 0, _),
    own_rank(Side, King, Rank),
    Rank >= 7.

%! rook_move(+Position, ?Move, -From, -To, -Next)
%  The rook goes from From to To, and allows no trade, no mate and no skewer.
rook_move(Position, Move, From, To, Next) :-
    quiet_move(Position, Move, piece(_, rook, From), piece(_, rook, To), Next),
    \+ captures(Next, _Capture, _Victim),
    \+ checkmates(Next, _Mate),
    \+ ( checks(Next, Check),
         lands_safely(Next, Check, Rook, Then),
         lined_up(Then, Rook, piece(_, king, _), piece(_, rook, To))
       ).

% Rooks belong behind passed pawns. That is the point of a move if rook and pawn then stay there.
explain(Position, Move, rook_behind_passer, positional, 120) :-
    moves(Position, Move, rook, _From, _To),
    \+ ( member(Kind, [queen, bishop, knight]), stands(Position, piece(_, Kind, _)) ),
    rook_behind_passer(Position, Move, Pawn),
    upshot(Position, Move, level),
    keeps_its_post(Position, Move),
    tarrasch_rule(Position, Pawn).

%! tarrasch_rule(+Position, +Pawn)
%  A rook belongs behind Pawn.

% @reason The rook belongs behind its passed pawn: it guards Pawn all the way, and gains room
%  with each step that the pawn takes.
tarrasch_rule(Position, Pawn) :-
    ours(Position, Pawn).
% @reason The rook belongs behind their passed pawn: it keeps Pawn under attack however far that
%  advances.
tarrasch_rule(Position, Pawn) :-
    theirs(Position, Pawn).
