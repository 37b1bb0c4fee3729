% A piece is worth what it does. A bishop behind its own fixed pawns does little, a knight that
% cannot be driven off does much, and two bishops on an open board cover everything.
%
% So trade the bad piece or free it, keep the good one, and when nothing presses, improve the worst.
% exchanges.pl tells of the trades that leave one side with the better minor pieces.

:- discontiguous explain/5, criticise/5.

%! is_bad_bishop(+Position, ?Bishop)
%  Bishop is bad: it looks at its own centre pawns, which are fixed on its colour.
is_bad_bishop(Position, Bishop) :-
    Bishop = piece(Side, bishop, Square),
    stands(Position, Bishop),
    own_rank(Side, Square, Rank),
    Rank =< 3,
    is_wrong_colour(Position, Bishop),
    once(( in_its_way(Position, Bishop, Post), centrality(Post, Steps), Steps >= 4 )),
    \+ ( controls(Position, Bishop, Far), own_rank(Side, Far, Reach), Reach >= 6 ).

% is_wrong_colour(+Position, +Bishop)
%  Most pawns of its side stand on the colour of Bishop: two in the centre, one of them blocked.
is_wrong_colour(Position, piece(Side, bishop, Square)) :-
    findall(Post, ( stands(Position, piece(Side, pawn, Post)), same_shade(Post, Square) ), Posts),
    length(Posts, Count),
    piece_count(Position, piece(Side, pawn, _), Pawns),
    Count * 2 >= Pawns,
    findall(Post,
            ( member(Post, Posts),
              centrality(Post, Steps),
              Steps >= 4,
              \+ own_rank(Side, Post, 2)
            ),
            Central),
    Central = [_, _|_],
    opponent(Side, Other),
    once(( member(Fixed, Central),
           file(Fixed, File), memberchk(File, [d, e]),
           in_front(piece(Side, pawn, Fixed), Stop),
           stands(Position, piece(Other, pawn, Stop))
         )).

% in_its_way(+Position, +Bishop, ?Post)
%  A pawn of its own side stands on Post, ahead of Bishop on one of its diagonals.
in_its_way(Position, Bishop, Post) :-
    Bishop = piece(Side, bishop, Square),
    Pawn = piece(Side, pawn, Post),
    ( guards(Position, Bishop, Pawn) ; lined_up(Position, Bishop, piece(Side, _, _), Pawn) ),
    own_rank(Side, Square, Rank),
    own_rank(Side, Post, Ahead),
    Ahead > Rank.

%! shade(+Square, ?Shade)
%  Square is Shade. That is dark or light.
shade(Square, Shade) :-
    ( same_shade(Square, a1) -> Shade = dark ; Shade = light ).

explain(Position, Move, bad_bishop, Claim, Weight) :-
    turn(Position, Side),
    Bishop = piece(Side, bishop, Square),
    is_bad_bishop(Position, Bishop),
    shade(Square, Shade),
    once(relieves_bishop(Position, Move, Bishop, Shade, Claim, Weight)),
    has_free_hand(Position, Move).

%! relieves_bishop(+Position, +Move, +Bishop, +Shade, -Claim, -Weight)
%  Move does something for Bishop, which is bad.

% @reason The bad bishop, hemmed in by its own pawns on Shade squares, is traded for Victim.
relieves_bishop(Position, Move, Bishop, Shade, trades(Victim), 90) :-
    trades_pieces(Position, Move, Bishop, Victim).
% @reason It plays to trade off the bad bishop, which its own pawns on Shade squares hem in: Line.
relieves_bishop(Position, Move, Bishop, Shade, prepares(bad_bishop), 90) :-
    traded_off(Position, Move, Bishop, Plies),
    once(( mover(Position, Move, Bishop) ; opens_diagonal(Position, Move, Bishop) )),
    line_to(Position, Move, Plies, Moves),
    Line = line(Moves).
% @reason The bad bishop gets out in front of its own pawns, which stand on Shade squares.
relieves_bishop(Position, Move, Bishop, Shade, prepares(bad_bishop), 82) :-
    mover(Position, Move, Bishop),
    stays_on_board(Position, Move, Moved, Next),
    is_outside(Next, Moved),
    keeps_its_post(Position, Move).
% @reason The bad bishop is heading for Goal, outside the chain of its own pawns.
relieves_bishop(Position, Move, Bishop, _Shade, heads_for(Goal), 84) :-
    mover(Position, Move, Bishop),
    stays_on_board(Position, Move, Moved, _Next),
    once(( member(Ply, [3, 5, 7]), step(Position, Move, Ply, Moved, Freed, none) )),
    reached(Position, Move, Ply, Later),
    is_outside(Later, Freed),
    Freed = piece(_, _, Goal),
    \+ controls(Position, Bishop, Goal).
% @reason The pawn gets out of the way of Bishop, which its own pawns were shutting in.
relieves_bishop(Position, Move, Bishop, _Shade, prepares(bad_bishop), 80) :-
    moves(Position, Move, pawn, From, _To),
    in_its_way(Position, Bishop, From),
    opens_diagonal(Position, Move, Bishop),
    reached(Position, Move, 4, Later),
    \+ ( is_bad_bishop(Later, Still), is_same_bishop(Bishop, Still) ).

% is_outside(+Position, +Bishop)
%  Bishop has reached its fourth rank, and no pawn of its own is in its way.
is_outside(Position, piece(Side, bishop, Square)) :-
    own_rank(Side, Square, Rank),
    Rank >= 4,
    \+ in_its_way(Position, piece(Side, bishop, Square), _Post).

% is_same_bishop(+Bishop, +Moved)
%  Moved is Bishop, on whatever square.
is_same_bishop(piece(Side, bishop, From), piece(Side, bishop, To)) :-
    same_shade(From, To).

% opens_diagonal(+Position, +Move, +Bishop)
%  Move is by a pawn, and gives Bishop two more squares at least.
opens_diagonal(Position, Move, Bishop) :-
    moves(Position, Move, pawn, From, _To),
    controls(Position, Bishop, From),
    after(Position, Move, Next),
    scope(Position, Bishop, Before),
    scope(Next, Bishop, After),
    After >= Before + 2.

% traded_off(+Position, +Move, +Piece, -Plies)
%  Within Plies, seven at most, the line of Move trades Piece for a knight or a bishop.
%  A knight that hunts it down later on was no part of the plan.
traded_off(Position, Move, Piece, Plies) :-
    falls(Position, Move, Piece, Ply),
    step(Position, Move, Ply, piece(_, Taker, _), piece(_, _, Square), _Lost),
    ( Offset = -1 ; Offset = 1, ( Taker == bishop ; Ply == 2 ) ),
    Other is Ply + Offset,
    step(Position, Move, Other, _Ours, _Moved, piece(_, Kind, Square)),
    light_piece(Kind),
    Plies is max(Ply, Other),
    Plies =< 7.

% @reason The pawn shuts in Bishop: it is a bad bishop now, behind its own pawns on Shade squares.
criticise(Position, Move, bad_bishop, shuts_in(Bishop), 85) :-
    moves(Position, Move, pawn, _From, Post),
    lands(Position, Move, piece(Side, pawn, Post), Next),
    Bishop = piece(Side, bishop, Square),
    is_bad_bishop(Next, Bishop),
    in_its_way(Next, Bishop, Post),
    \+ is_bad_bishop(Position, Bishop),
    upshot(Position, Move, level),
    reached(Position, Move, 6, Later),
    once(( is_bad_bishop(Later, Still), is_same_bishop(Bishop, Still) )),
    shade(Square, Shade).

% knight_against_bad_bishop(+Position, +Side, -Shade)
%  Side has only a bad bishop, on Shade squares, against a knight.
knight_against_bad_bishop(Position, Side, Shade) :-
    minor_pieces(Position, Side, [Bishop]),
    Bishop = piece(_, bishop, Square),
    opponent(Side, Other),
    minor_pieces(Position, Other, [piece(_, knight, _)]),
    is_bad_bishop(Position, Bishop),
    shade(Square, Shade).

% minor_pieces(+Position, +Side, ?Pieces)
%  Pieces are the knights and bishops of Side.
minor_pieces(Position, Side, Pieces) :-
    findall(piece(Side, Kind, Square),
            ( light_piece(Kind), stands(Position, piece(Side, Kind, Square)) ),
            Pieces).

% has_bishop_pair(+Position, +Side)
%  Side has both bishops, and the opponent has not.
has_bishop_pair(Position, Side) :-
    piece_count(Position, piece(Side, bishop, _), 2),
    opponent(Side, Other),
    piece_count(Position, piece(Other, bishop, _), Count),
    Count < 2.

% is_open_position(+Position)
%  At most two pawns are left on the d- and e-files, and neither blocks the other.
is_open_position(Position) :-
    findall(Pawn,
            ( Pawn = piece(_, pawn, Square), stands(Position, Pawn), \+ on_wing(Square, _) ),
            Pawns),
    Pawns \= [_, _, _|_],
    \+ ( member(Pawn, Pawns), in_front(Pawn, Stop), memberchk(piece(_, pawn, Stop), Pawns) ).

explain(Position, Move, bishop_pair, Claim, Weight) :-
    turn(Position, Side),
    piece_count(Position, piece(Side, bishop, _), 2),
    once(for_the_bishops(Position, Move, Side, Claim, Weight)),
    has_free_hand(Position, Move).

%! for_the_bishops(+Position, +Move, +Side, -Claim, -Weight)
%  Move plays for the pair of bishops.

% @reason The knight goes after Bishop, to gain the pair of bishops.
for_the_bishops(Position, Move, Side, aims_at(Bishop), 84) :-
    moves(Position, Move, knight, _From, _To),
    stays_on_board(Position, Move, Knight, Next),
    Bishop = piece(Other, bishop, _),
    attacks(Next, Knight, Bishop),
    piece_count(Position, piece(Other, bishop, _), 2),
    once(( member(Ply, [3, 5]),
           step(Position, Move, Ply, Knight, _Moved, piece(Other, bishop, _))
        )),
    falls(Position, Move, Bishop, Ply),
    After is Ply + 1,
    reached(Position, Move, After, Later),
    has_bishop_pair(Later, Side).
% @reason The pawn opens the position, which suits Side's pair of bishops.
for_the_bishops(Position, Move, Side, aims_at(centre), 82) :-
    has_bishop_pair(Position, Side),
    \+ is_open_position(Position),
    trades_pawns(Position, Move),
    reached(Position, Move, 4, Later),
    is_open_position(Later),
    has_bishop_pair(Later, Side).

% @reason Piece was doing little, and is traded for Victim, the opponent's best-placed piece.
explain(Position, Move, good_trade, trades(Victim), 88) :-
    trades_pieces(Position, Move, Piece, Victim),
    is_well_placed(Position, Victim),
    is_passive(Position, Piece),
    has_free_hand(Position, Move).

% @reason It gives up a good piece for a poor one: Piece was well placed, and Victim was doing little.
criticise(Position, Move, bad_trade, trades(Victim), 82) :-
    trades_pieces(Position, Move, Piece, Victim),
    is_well_placed(Position, Piece),
    is_passive(Position, Victim),
    has_free_hand(Position, Move).

% @reason It trades Piece for Victim, a bad bishop that its own pawns were hemming in.
criticise(Position, Move, bad_trade, trades(Victim), 87) :-
    trades_pieces(Position, Move, Piece, Victim),
    is_bad_bishop(Position, Victim),
    \+ is_bad_bishop(Position, Piece),
    has_free_hand(Position, Move).

% is_passive(+Position, +Piece)
%  Piece is a bad bishop, a knight on the edge of its own half, or a bishop stuck at the back.
is_passive(Position, Piece) :-
    Piece = piece(Side, Kind, Square),
    light_piece(Kind),
    place(Side, Square, Column, Rank),
    once((   is_bad_bishop(Position, Piece)
         ;   Kind == knight, ( Rank == 1 ; memberchk(Column, [1, 8]), Rank =< 4 )
         ;   Kind == bishop, Rank == 1, scope(Position, Piece, Squares), Squares =< 2
         )).

% @reason Piece was Side's worst-placed minor piece, and is brought into play on Goal.
explain(Position, Move, worst_piece, heads_for(Goal), 79) :-
    \+ game_stage(Position, opening),
    mover(Position, Move, Piece),
    is_passive(Position, Piece),
    \+ undeveloped(Position, Piece),
    Piece = piece(Side, _, _),
    scope(Position, Piece, Few),
    minor_pieces(Position, Side, [First, Second|Rest]),
    forall(( member(Fellow, [First, Second|Rest]), Fellow \== Piece ),
           ( \+ undeveloped(Position, Fellow),
             \+ ( is_passive(Position, Fellow), scope(Position, Fellow, Fewer), Fewer =< Few )
           )),
    stays_on_board(Position, Move, Moved, Next),
    (   member(Ply, [3, 5]), step(Position, Move, Ply, Moved, Placed, none)
    ->  reached(Position, Move, Ply, Later)
    ;   Placed-Later = Moved-Next
    ),
    scope(Later, Placed, Many),
    Many >= Few + 2,
    \+ is_passive(Later, Placed),
    Placed = piece(_, _, Goal),
    own_rank(Side, Goal, Rank),
    Rank >= 3,
    has_free_hand(Position, Move).
