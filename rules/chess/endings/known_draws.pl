% Endings that the books call drawn, whatever the material says, and the lone king's defence.
%
% In such an ending most moves are as good as each other, and what a player needs to hear is the
% name of the ending and what keeps it drawn. A name is given only where its conditions are met.

:- discontiguous suggest/5, explain/5.

idea(Idea) :-
    member(Idea, [wrong_bishop, known_draw, lone_king]).

explain(Position, Move, Idea, positional, 1000) :-
    piece_count(Position, _Any, Men),
    Men =< 6,
    after(Position, Move, Next),
    once(book_draw(Idea, Next)),
    \+ profits(Next, _Capture, _Victim, _Gain),
    upshot(Position, Move, Upshot),
    \+ memberchk(Upshot, [mates(_), mated(_), loses(_, _)]),
    ( Upshot = wins(_, _) -> captures(Position, Move, _Taken) ; true ).

%! book_draw(?Idea, +Position)
%  Position is a draw that is in the books.

% @reason This is the wrong bishop for a rook's pawn: it does not control Corner, so the king cannot
%  be driven out of that corner, and it is a draw.
book_draw(wrong_bishop, Position) :-
    wrong_bishop(Position, Side, Corner),
    stands(Position, piece(Side, king, King)),
    distance(King, Corner, Steps),
    Steps =< 1.
% @reason Against a rook's or bishop's pawn on the seventh rank the queen only draws, as her king
%  is too far away: the defending king goes into the corner and plays for stalemate.
book_draw(known_draw, Position) :-
    holds_off_queen(Position, _Pawn).
% @reason The pawn cannot be won: against a rook's or bishop's pawn on the seventh rank the queen
%  only draws, by stalemate in the corner, while her king is so far away.
book_draw(known_draw, Position) :-
    besieged(Position, Pawn),
    ours(Position, Pawn),
    once(( after(Position, _Reply, Next), holds_off_queen(Next, Pawn) )).
% @reason Rook against bishop is a known draw. If the king is driven back, it should make for a
%  corner that its bishop does not control.
book_draw(known_draw, Position) :-
    against_rook(Position, bishop, King, Bishop),
    (   \+ at_the_edge(King)
    ;   member(Corner, [a1, a8, h1, h8]),
        \+ same_shade(Corner, Bishop),
        walk(King, Corner, Steps),
        Steps =< 1
    ).
% @reason Rook against knight is a known draw, as long as the knight stays by its king and out of
%  the corners.
book_draw(known_draw, Position) :-
    against_rook(Position, knight, King, Knight),
    distance(King, Knight, Steps),
    Steps =< 2,
    \+ at_the_edge(King),
    centrality(Knight, Inland),
    Inland >= 3.
% @reason With a Kind each and no pawns, this is a known draw.
book_draw(known_draw, Position) :-
    member(Kind, [queen, rook]),
    armies(Position, [Kind], [Kind]),
    \+ ( stands(Position, piece(_, king, King)), at_the_edge(King) ).

%! against_rook(+Position, +Kind, -King, -Square)
%  A king on King and a Kind on Square are alone against king and rook.
against_rook(Position, Kind, King, Square) :-
    once(( armies(Position, [rook], [Kind]) ; armies(Position, [Kind], [rook]) )),
    stands(Position, piece(Side, Kind, Square)),
    stands(Position, piece(Side, king, King)).

%! wrong_bishop(+Position, -Side, -Corner)
%  The lone king of Side faces only a bishop and rook's pawns, which queen on Corner. That is not
%  of the bishop's colour.
wrong_bishop(Position, Side, Corner) :-
    material(Position, Side, 0),
    opponent(Side, Other),
    piece_count(Position, piece(Other, pawn, _), Pawns),
    Worth is 300 + 100 * Pawns,
    material(Position, Other, Worth),
    stands(Position, piece(Other, bishop, Bishop)),
    findall(File, ( stands(Position, piece(Other, pawn, Square)), file(Square, File) ), Files),
    sort(Files, [Only]),
    memberchk(Only, [a, h]),
    once(( file(Corner, Only), own_rank(Other, Corner, 8) )),
    \+ same_shade(Corner, Bishop).

% The lone king

suggest(Position, Move, Idea, positional, 100) :-
    turn(Position, Side),
    material(Position, Side, 0),
    refuge(Idea, Position, Move).

explain(Position, Move, Idea, positional, 100) :-
    turn(Position, Side),
    material(Position, Side, 0),
    refuge(Idea, Position, Move),
    ( Idea == wrong_bishop -> prospect(Position, Move, draw) ; true ).

%! refuge(?Idea, +Position, ?Move)
%  Move takes the lone king towards where it is safest.

% @reason The king makes for Corner. The bishop is the wrong one, and does not control that
%  square, so it is a draw if the king gets there.
refuge(wrong_bishop, Position, Move) :-
    wrong_bishop(Position, _Side, Corner),
    least_walk(Position, Corner, Move),
    moves(Position, Move, king, From, To),
    ( nearer(To, From, Corner) ; distance(To, Corner, 1) ).
% @reason The king makes for Corner: bishop and knight can force mate only in a corner of the
%  bishop's colour.
refuge(lone_king, Position, Move) :-
    armies(Position, [], [bishop, knight]),
    theirs(Position, piece(_, bishop, Bishop)),
    \+ ( flight(Position, Inland), \+ at_the_edge(Inland) ),
    moves(Position, Move, king, From, To),
    member(Corner, [a1, a8, h1, h8]),
    \+ same_shade(Corner, Bishop),
    nearer(To, From, Corner),
    walk(To, Corner, Steps),
    Steps =< 3.
% @reason The lone king keeps as near the centre as it can, since mate is forced on the edge.
refuge(lone_king, Position, Move) :-
    once(( member(Army, [[queen], [rook], [bishop, bishop], [bishop, knight]]),
           armies(Position, [], Army)
         )),
    moves(Position, Move, king, _From, To),
    \+ at_the_edge(To),
    \+ ( flight(Position, Other), inwards(To, Other, Steps), Steps > 0 ).

%! least_walk(+Position, +Goal, ?Move)
%  No move brings the king nearer to Goal than Move.
least_walk(Position, Goal, Move) :-
    moves(Position, Move, king, _From, To),
    \+ ( flight(Position, Other), nearer(Other, To, Goal) ).
