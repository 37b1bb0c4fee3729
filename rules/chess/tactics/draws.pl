% Draws: the side that is losing looks for one, and the side that is winning avoids it.
%
% A certain draw wins back whatever one is behind, so that is its gain.

:- discontiguous suggest/5, caution/4.

%! wants_draw(+Position, -Deficit)
%  The side to move is at least two pawns down, and has no mate.
wants_draw(Position, Deficit) :-
    material_lead(Position, Lead),
    Deficit is -Lead,
    Deficit >= 200,
    \+ forces_mate(Position, _Move, _Moves).

% The count cannot see a repetition through, so this is worth less than a rook.
suggest(Position, Move, perpetual_check, draws, 450) :-
    wants_draw(Position, _Deficit),
    perpetual_check(Position, Move, _Piece, _King).

%! perpetual_check(+Position, ?Move, -Piece, -King)
%  Piece plays for perpetual check: King can only step to and fro.
perpetual_check(Position, Move, Piece, King) :-
    checks(Position, Move),
    lands_safely(Position, Move, Piece, Next),
    their_king(Position, King),
    attacks(Next, Piece, King),
    forall(moves(Next, Reply, _Kind, _From, _To), is_driven_back(Next, Reply, Piece, King)).

%! is_driven_back(+Position, +Reply, +Piece, +King)
%  King runs with Reply, and a second check from Piece sends it back.
is_driven_back(Position, Reply, Piece, piece(_, king, Home)) :-
    moves(Position, Reply, king, _From, _To),
    after(Position, Reply, Then),
    checks(Then, Check),
    mover(Then, Check, Piece),
    \+ captures(Then, Check, _Victim),
    after(Then, Check, Last),
    move_count(Last, 1),
    moves(Last, _Back, king, _Refuge, Home).

% The piece is meant to be lost, so the gain makes up for it too.
suggest(Position, Move, stalemate_trick, draws, Gain) :-
    wants_draw(Position, Deficit),
    stalemate_trick(Position, Move, piece(_, Kind, _), _Line),
    worth(Kind, Worth),
    Gain is Deficit + Worth.

%! stalemate_trick(+Position, ?Move, -Piece, -Line)
%  Piece offers itself with check, and taking it is stalemate: Line.
stalemate_trick(Position, Move, Piece, line([Move, Capture])) :-
    checks(Position, Move),
    lands(Position, Move, Piece, Next),
    captures(Next, Capture, Piece),
    forall(captures(Next, Any, Piece), stalemates(Next, Any)).

% @reason The position comes up for the third time, and a draw can be claimed.
suggest(Position, Move, repetition, draws, Deficit) :-
    wants_draw(Position, Deficit),
    repeats(Position, Move, Times),
    Times >= 2.

% @reason Move is stalemate, which is only a draw.
caution(Position, Move, stalemates, Cost) :-
    stalemates(Position, Move),
    material_lead(Position, Lead),
    Lead > 0,
    Cost is 1000 + Lead.

% @reason Move repeats the position, and the side that is ahead should not head for a draw.
caution(Position, Move, repeats_position, Cost) :-
    repeats(Position, Move, Times),
    material_lead(Position, Lead),
    Lead >= 200,
    (   Times >= 2
    ->  Cost = Lead
    ;   Cost = 30
    ).

%! stalemates(+Position, ?Move)
%  Move leaves the opponent without a move, and not in check.
stalemates(Position, Move) :-
    after(Position, Move, Next),
    stalemate(Next).

%! repeats(+Position, ?Move, -Times)
%  Move leads to a position that the game has seen Times times.
repeats(Position, Move, Times) :-
    clock(Position, Plies),
    Plies >= 3,
    after(Position, Move, Next),
    seen_before(Next, Times),
    Times > 0.
