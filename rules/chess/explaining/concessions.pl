% Concessions: what a move gives up without losing anything by force.
%
% Most weak moves are of this kind. Each rule compares the move's line with the better move's.

:- discontiguous criticise/5.

criticise(Position, Move, Idea, positional, Weight) :-
    yield(Position, Move, Net),
    Net >= 0,
    once(concession(Idea, Position, Move, Weight)).

idea(Idea) :-
    member(Idea, [misses_recapture, stranded_piece, gives_up_threat, loses_time, leaves_post]).

%! concession(?Idea, +Position, +Move, -Weight)
%  Move gives something up.

% @reason It does not take back on Square.
concession(misses_recapture, Position, Move, 300) :-
    rival(Position, Move, Position, Better),
    takes_back(Position, Better),
    upshot(Position, Better, regains(_, _)),
    moves(Position, Better, _Kind, _From, Square),
    \+ moves(Position, Move, _, _, Square).
% @reason On Square, Piece is shut in after Line: it has no safe square to go to.
concession(stranded_piece, Position, Move, 250) :-
    lands(Position, Move, Piece, _Next),
    Piece = piece(Side, Kind, Square),
    \+ memberchk(Kind, [pawn, king]),
    own_rank(Side, Square, Rank),
    Rank >= 6,
    member(Ply, [2, 4]),
    reached(Position, Move, Ply, Later),
    stands(Later, Piece),
    is_trapped(Later, Piece),
    line_to(Position, Move, Ply, Moves),
    Line = line(Moves).
% @reason Piece takes the square that Other needs for its retreat.
concession(cuts_off_retreat, Position, Move, 240) :-
    lands(Position, Move, Piece, Next),
    Piece = piece(_, _, Square),
    guards(Next, Other, Piece),
    could_go(Position, Other, Square, 0),
    reached(Position, Move, 2, Then),
    under_fire(Then, Other),
    is_trapped(Then, Other).
% @reason It lets Prey get away.
concession(gives_up_threat, Position, Move, 200) :-
    rival(Position, Move, Position, Better),
    upshot(Position, Better, wins(_, _)),
    prey(Position, Better, Prey),
    theirs(Position, Prey),
    step(Position, Move, 2, Prey, _Moved, none).
% @reason It loses time, as Piece is chased away at once.
concession(loses_time, Position, Move, 60) :-
    lands(Position, Move, Piece, Next),
    Piece \= piece(_, pawn, _),
    Piece \= piece(_, king, _),
    step(Position, Move, 2, _Was, Chaser, none),
    reached(Position, Move, 2, Then),
    threatens(Then, Chaser, Piece),
    \+ under_fire(Next, Piece),
    step(Position, Move, 3, Piece, _Moved, none).
% @reason Piece gives up control of Square.
concession(leaves_post, Position, Move, 80) :-
    along(Position, Move, 2, Next, Reply),
    \+ captures(Next, Reply, _Victim),
    deserts(Position, Move, Reply, Square),
    \+ safe_anyway(Position, Reply),
    turn(Position, Side),
    own_rank(Side, Square, Rank),
    Rank =< 4,
    mover(Position, Move, Piece).

% A pawn that falls late is not lost by force, but it shows what the better move looks after.
% @reason It leaves Pawn too weak: Line takes it.
criticise(Position, Move, weak_pawn_falls, neglects(Pawn), 115) :-
    upshot(Position, Move, Upshot),
    memberchk(Upshot, [level, regains(_, _)]),
    rival(Position, Move, Position, Better),
    score(Position, Move, Score),
    score(Position, Better, Best),
    Best - Score >= 90,
    turn(Position, Side),
    Pawn = piece(Side, pawn, _),
    once(( falls(Position, Move, Pawn, Ply),
           between(4, 6, Ply),
           \+ mover(Position, Move, Pawn),
           \+ falls(Position, Better, Pawn, _),
           along(Position, Move, Ply, Before, Capture),
           profits(Before, Capture, _Victim, _Gain),
           \+ takes_back(Before, Capture),
           settled(Position, Move, Ply, _Pause, Ours),
           settled(Position, Better, Ply, _Same, Theirs),
           Ours < Theirs
         )),
    line_to(Position, Move, Ply, Moves),
    Line = line(Moves).
