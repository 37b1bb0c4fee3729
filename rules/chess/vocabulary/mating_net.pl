% The words for describing a mate: who stands where around the king, and what
% keeps it from each of its squares. Mated is the final position.

%! mating_piece(+Mated, ?Kind, -Piece)
%  Piece is a Kind of the side that mates.
%  @working
mating_piece(Mated, Kind, piece(Side, Kind, Square)) :-
    theirs(Mated, piece(Side, Kind, Square)).

%! heavy_piece(+Piece)
%  Piece is a queen or a rook.
heavy_piece(piece(_, queen, _)).
heavy_piece(piece(_, rook, _)).

%! rook_in_contact(+Mated, +Rook, +King, +Kind, -Guard)
%  Rook stands next to King, guarded by Guard.
rook_in_contact(Mated, Rook, King, Kind, Guard) :-
    Rook = piece(_, rook, _),
    pieces_apart(King, Rook, 1, 0),
    Guard = piece(_, Kind, _),
    guards(Mated, Guard, Rook).

%! two_bishops(+Mated, +Bishop, +King, -Other, ?Diagonals)
%  Bishop and Other mate King alone, on Diagonals diagonals.
two_bishops(Mated, Bishop, King, Other, Diagonals) :-
    Bishop = piece(_, bishop, _),
    only_helper(Mated, Bishop, King, Other),
    Other = piece(_, bishop, _),
    piece_offset(King, Bishop, Files, Ranks),
    piece_offset(King, Other, OtherFiles, OtherRanks),
    (   Files * Ranks * OtherFiles * OtherRanks < 0
    ->  Diagonals = crossing
    ;   Diagonals = parallel
    ).

%! hems_in(+Mated, +Checker, +King, -Helper)
%  Helper covers a square that King could otherwise flee to.
hems_in(Mated, Checker, King, Helper) :-
    way_out(Mated, Checker, King, Square),
    mating_piece(Mated, _Kind, Helper),
    controls(Mated, Helper, Square).

%! only_helper(+Mated, +Checker, +King, -Helper)
%  Checker and Helper need nobody else to take all the squares of King.
only_helper(Mated, Checker, King, Helper) :-
    hems_in(Mated, Checker, King, Helper),
    forall(way_out(Mated, Checker, King, Square), controls(Mated, Helper, Square)).

%! way_out(+Mated, +Checker, +King, -Square)
%  Neither Checker nor a man of its own keeps King from Square.
way_out(Mated, Checker, King, Square) :-
    king_step(King, Files, Ranks, Square),
    \+ own_man(Mated, King, Square),
    \+ controls(Mated, Checker, Square),
    \+ ( Checker \= piece(_, knight, _),
         piece_offset(Checker, King, FarFiles, FarRanks),
         Files =:= sign(FarFiles),
         Ranks =:= sign(FarRanks)
       ).

%! own_man(+Mated, +King, +Square)
%  One of the men of King stands on Square.
own_man(Mated, piece(Side, king, _), Square) :-
    stands(Mated, piece(Side, _Kind, Square)).

%! own_man_at(+Mated, +King, +Files, +Ranks)
%  One of the men of King stands Files files and Ranks ranks from it.
own_man_at(Mated, King, Files, Ranks) :-
    Across is Files,
    Up is Ranks,
    king_step(King, Across, Up, Square),
    own_man(Mated, King, Square).

%! king_step(+Piece, ?Files, ?Ranks, -Square)
%  Square is next to Piece, Files files and Ranks ranks away.
king_step(piece(_, _, Centre), Files, Ranks, Square) :-
    square(Centre, Column, Rank),
    between(-1, 1, Files),
    between(-1, 1, Ranks),
    Files-Ranks \== 0-0,
    NextColumn is Column + Files,
    NextRank is Rank + Ranks,
    square(Square, NextColumn, NextRank).

%! piece_offset(+From, +To, ?Files, ?Ranks)
%  To stands Files files to the right of From, and Ranks ranks above it.
piece_offset(piece(_, _, From), piece(_, _, To), Files, Ranks) :-
    square(From, Column, Rank),
    square(To, ToColumn, ToRank),
    Files is ToColumn - Column,
    Ranks is ToRank - Rank.

%! pieces_apart(+First, +Second, ?Long, ?Short)
%  First and Second are Long squares apart one way, and Short the other.
pieces_apart(First, Second, Long, Short) :-
    piece_offset(First, Second, Files, Ranks),
    Long is max(abs(Files), abs(Ranks)),
    Short is min(abs(Files), abs(Ranks)).

%! on_edge(+Piece, ?Files, ?Ranks)
%  Piece is on an edge, from which a step of Files files and Ranks ranks leads in.
on_edge(piece(_, _, Square), 1, 0) :- file(Square, a).
on_edge(piece(_, _, Square), -1, 0) :- file(Square, h).
on_edge(piece(_, _, Square), 0, 1) :- rank(Square, 1).
on_edge(piece(_, _, Square), 0, -1) :- rank(Square, 8).

%! steps_in(+King, +Piece, +Files, +Ranks, ?Steps)
%  Piece stands Steps lines further in than King.
steps_in(King, Piece, Files, Ranks, Steps) :-
    piece_offset(King, Piece, Across, Up),
    Steps is Across * Files + Up * Ranks.

%! in_corner(+Piece)
%  Piece is in a corner.
in_corner(piece(_, _, Square)) :-
    centrality(Square, 0).
